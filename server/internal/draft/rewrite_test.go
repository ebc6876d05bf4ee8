package draft

import (
	"encoding/json"
	"flag"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/tailscale/hujson"
	"pgregory.net/rapid"
)

func rewrite(text, pointer, value string) (string, error) {
	steps, err := stepsOf(pointer)
	if err != nil {
		return "", err
	}
	if value == "" {
		result, err := remove([]byte(text), steps)
		return string(result), err
	}
	result, err := set([]byte(text), steps, json.RawMessage(value))
	return string(result), err
}

func TestAnEditChangesOnlyWhatItMeans(t *testing.T) {
	for _, c := range []struct{ before, pointer, value, after string }{
		{`{"a": 1.50, /* b */ "b":2}`, "/b", `{"x":[1,2],"y":"p,\"q:"}`, `{"a": 1.50, /* b */ "b":{"x": [1, 2], "y": "p,\"q:"}}`},
		{`{"l": [{"id": "x"}, {"id": "y"}]}`, "/l/@y/v/speed", `4`, `{"l": [{"id": "x"}, {"id": "y", "v": {"speed": 4}}]}`},
		{"{\n  \"a\": 1\n}", "/l/-", `{"id":"x"}`, "{\n  \"a\": 1,\n  \"l\": [\n    {\"id\": \"x\"}\n  ]\n}"},
		{"[\r\n\t1 // one\r\n]", "/-", `2`, "[\r\n\t1, // one\r\n\t2\r\n]"},
		{"[\n  1, // one\n]", "/-", `2`, "[\n  1, // one\n  2,\n]"},
		{"[ // none\n]", "/-", `2`, "[ // none\n  2\n]"},
		{`{"a": 1, "b": 2, "c": 3}`, "/b", ``, `{"a": 1, "c": 3}`},
		{"{\"a\": 1,\n \"c\": 3}", "/c", ``, `{"a": 1}`},
		{"[\n  1,\n  // two\n  2,\n  3\n]", "/0", ``, "[\n  // two\n  2,\n  3\n]"},
		{"[\n  1, // one\n  2\n]", "/1", ``, "[\n  1 // one\n]"},
		{"[\n  1,\n]", "/0", ``, "[]"},
		{`{"a": 1} // end`, "/b/c", ``, `{"a": 1} // end`},
	} {
		if got, err := rewrite(c.before, c.pointer, c.value); got != c.after || err != nil {
			t.Errorf("%q at %s:\ngot  %q, %v\nwant %q", c.before, c.pointer, got, err, c.after)
		}
	}
}

func TestAPathThatLeadsNowhereIsNamed(t *testing.T) {
	for pointer, want := range map[string]string{"l": "allowed", "/l/3": `no entry "3"`, "/l/@z/a": `no entry "@z"`, "/l/0/a": `"a" from what is neither`, "/l/-/a": `no entry "-"`, "/\xfd/a": "not UTF-8"} {
		if _, err := rewrite(`{"l": [1]}`, pointer, "1"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", pointer, err)
		}
	}
}

func TestAnyLayoutOfAListKeepsItsCommentsAndItsMeaning(t *testing.T) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	gaps := rapid.SampledFrom([]string{"", " ", "\n", "\r\n  ", " /* note, ] */ ", " // note, ]\n"})
	rapid.Check(t, func(t *rapid.T) {
		want, text := []int{}, "["
		for i := range rapid.IntRange(0, 3).Draw(t, "length") {
			want, text = append(want, i), text+gaps.Draw(t, "before")+strconv.Itoa(i)+gaps.Draw(t, "after")+","
		}
		if rapid.Bool().Draw(t, "strict") {
			text = strings.TrimSuffix(text, ",")
		}
		text += gaps.Draw(t, "end") + "]"
		notes := strings.Count(text, "note")
		for range 3 {
			pointer, value := "/-", "9"
			if i := rapid.IntRange(-1, len(want)-1).Draw(t, "index"); i >= 0 {
				pointer, value, want = "/"+strconv.Itoa(i), "", slices.Delete(want, i, i+1)
			} else {
				want = append(want, 9)
			}
			text, _ = rewrite(text, pointer, value)
			plain, err := hujson.Standardize([]byte(text))
			var got []int
			if err != nil || json.Unmarshal(plain, &got) != nil || !reflect.DeepEqual(got, want) || strings.Count(text, "note") != notes {
				t.Fatalf("got %q, want %v with %d notes: %v", text, want, notes, err)
			}
		}
	})
}
