package stage_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/stage"
)

// A script's letters are events: a slice is (w)orked, a (t)ick passes, the commit is (c)ommitted or
// (a)borted. The change has two slices, and must settle on the last letter, and only then.
func TestAChangeSettlesOnceItIsBothCommittedAndBuilt(t *testing.T) {
	for name, c := range map[string]struct {
		script, want string
		fault        func() error
	}{
		"built first":          {script: "wtwttc", want: "true <nil>"},
		"committed first":      {script: "cttwtw", want: "true <nil>"},
		"one slice a tick":     {script: "cwwwtw", want: "true <nil>"},
		"aborted mid-slice":    {script: "wta", want: "false <nil>"},
		"a build that fails":   {script: "wtwc", want: "true no memory", fault: func() error { return errors.New("no memory") }},
		"a build that panics":  {script: "cw", want: "true panic: oops", fault: func() error { panic("oops") }},
		"failed, then aborted": {script: "wa", want: "false no memory", fault: func() error { return errors.New("no memory") }},
	} {
		var jobs []func()
		var settled []string
		slices := 0
		s := stage.New(new(log), func(work, done func()) { jobs = append(jobs, func() { work(); done() }) })
		s.CommitWhileBuilding(journal.Operation{ID: "x"}, func() (bool, error) {
			if slices++; c.fault != nil {
				return false, c.fault()
			}
			return slices == 2, nil
		}, func(receipt journal.Receipt, err error) {
			settled = append(settled, fmt.Sprint(receipt.Committed, " ", err))
		})

		for i, event := range c.script + "wtw" {
			switch {
			case event == 't':
				s.Tick()
			case event != 'w':
				s.Resolve("x", journal.Receipt{Committed: event == 'c'}, nil)
			case len(jobs) > 0:
				job := jobs[0]
				jobs = jobs[1:]
				job()
			}
			if over := i >= len(c.script)-1; s.Idle() != over || over && (len(settled) != 1 || !strings.HasPrefix(settled[0], c.want)) {
				t.Fatalf("%s: after %d events it has settled as %q", name, i+1, settled)
			}
		}
	}
}
