package page_test

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/wayfare/wayfare/ecs/rules"
	"github.com/wayfare/wayfare/netcode/browser/internal/page"
)

type logbook []string

func (l *logbook) Hold(b rules.Button, down bool) { *l = append(*l, fmt.Sprintln(b.Name(), down)) }

func (l *logbook) Tilt(a rules.Axis, value float32) { *l = append(*l, fmt.Sprintln(a.Name(), value)) }

func TestControlsAreWorkedByThePlacesThatDescribeThem(t *testing.T) {
	r := rules.New()
	r.Axis("lean", "", "KeyX")
	r.Button("boost", "ShiftLeft")
	controls := page.NewControls(r)
	want := []any{
		page.Object{"name": "boost", "axis": false, "keys": []any{page.Object{"code": "ShiftLeft", "value": 1}}},
		page.Object{"name": "lean", "axis": true, "keys": []any{page.Object{"code": "KeyX", "value": 1}}},
	}
	if diff := cmp.Diff(want, controls.Describe()); diff != "" {
		t.Error(diff)
	}
	var got logbook
	controls.Set(&got, 0, 1)
	controls.Set(&got, 1, -0.5)
	controls.Set(&got, 0, 0)
	if diff := cmp.Diff(logbook{"boost true\n", "lean -0.5\n", "boost false\n"}, got); diff != "" {
		t.Error(diff)
	}
	if none := page.NewControls(nil).Describe(); none == nil || len(none) > 0 {
		t.Errorf("with no rules there are the controls %#v", none)
	}
}
