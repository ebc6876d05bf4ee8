package sandbox_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/wayfare/wayfare/internal/sandbox"
)

func TestPlainDataGoesInAndComesOut(t *testing.T) {
	t.Parallel()
	box := sandbox.New(sandbox.Config{})
	want := map[string]any{"b": []any{1.5, "x", []any{}}, "a": map[string]any{"on": true}}
	got, err := box.Plain(box.Value(want), "v")
	if diff := cmp.Diff(any(want), got); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestWhatIsNotPlainIsNamedByItsPath(t *testing.T) {
	t.Parallel()
	for source, want := range map[string]string{
		`v = {parts = {1, {at = print}}}`: "v.parts[2].at is a function, not plain data",
		`v = {0/0}`:                       "v[1] is NaN, not a finite number",
		`v = {1, x = 2}`:                  "v.x does not fit",
		`v = {1, nil, 3}`:                 "v[3] does not fit",
		`v = {}; v.v = v`:                 ".v is nested more than 32 deep, or contains itself",
		`v = ("a"):rep(60000); for i = 1, 30 do v = {v, v} end`: "is past the limit of 1048576 values",
	} {
		box := sandbox.New(sandbox.Config{})
		run(box, source)
		if _, err := box.Plain(box.L.GetGlobal("v"), "v"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", source, err)
		}
	}
}
