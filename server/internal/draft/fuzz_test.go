package draft

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"github.com/tailscale/hujson"
)

// FuzzEdit keeps a text JSON, with the value where the path says, and undoes the edit to the byte. No value means to remove.
func FuzzEdit(f *testing.F) {
	f.Add(yard, "/objects/@rock/vehicle/seats/-", "[0, 1]")
	f.Add("[\n  1, // one\n  /* two */ {\"a/b\": 2},\n]", "/1/a~1b", "")
	f.Add(`{"a": 1, "b": 2} // end`, "/b", `{"x":"p,\"q:"}`)
	f.Fuzz(func(t *testing.T, before, pointer, value string) {
		after, err := rewrite(before, pointer, value)
		if err != nil {
			return
		}
		if _, err := hujson.Parse([]byte(after + "\n")); err != nil {
			t.Fatalf("it became %q: %v", after, err)
		}
		if item, _ := oneLine(json.RawMessage(value)); !strings.Contains(after, string(item)) {
			t.Errorf("%q lacks the value", after)
		}
		step := spliceOf("", []byte(before), []byte(after))
		if undone := step.inverse().apply(step.apply([]byte(before))); !bytes.Equal(undone, []byte(before)) {
			t.Errorf("undoing gives %q", undone)
		}
	})
}
