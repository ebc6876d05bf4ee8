package draft

import (
	"fmt"
	"strings"
	"testing"

	"github.com/wayfare/wayfare/internal/bounded"
	"github.com/wayfare/wayfare/internal/sandbox"
)

func TestAChangePastALimitIsRefusedWhole(t *testing.T) {
	d := newDesk(t, yard)
	scripts := func(from, count int) (edits []Edit) {
		for i := range count {
			edits = append(edits, Edit{File: fmt.Sprint(from+i, ".lua"), Text: "return"})
		}
		return edits
	}
	check(t, d.Change(d.Revision, "", scripts(0, maxEdits)...))
	rename, revision := Edit{Set: "/name", Value: []byte(`"Yard"`)}, d.Revision
	for want, edits := range map[string][]Edit{
		// A bracket in a string closes nothing.
		"nested too deeply": {{File: d.Name, Text: strings.Repeat(`["]",`, 1<<20)}, rename},
		"too many values":   {{File: d.Name, Text: "[" + strings.Repeat("0,", bounded.MaxValues)}, rename},
		"1048577 bytes":     {{File: "a.lua", Text: strings.Repeat(" ", sandbox.MaxSource+1)}},
		"513 files":         scripts(maxEdits, maxEdits),
		"257 edits":         scripts(0, maxEdits+1),
		"up to 32 steps":    {{Remove: strings.Repeat("/a", maxPointerSteps+1)}},
	} {
		if err := d.Change(d.Revision, "", edits...); err == nil || !strings.Contains(err.Error(), want) || d.Revision != revision {
			t.Errorf("got %v at revision %d, want %q", err, d.Revision, want)
		}
	}
}
