package stage

import (
	"fmt"
	"runtime/debug"
	"slices"

	"github.com/wayfare/wayfare/journal"
)

// Workshop does a room's heavy work off its tick. It returns at once, calls work on any
// goroutine, and afterwards done on the room's, between two ticks.
type Workshop func(work, done func())

// Build does one slice of a change's heavy work, and reports whether that was the last.
type Build func() (whole bool, err error)

// building is a change whose commit and build run side by side.
type building struct {
	build   Build
	settle  func(journal.Receipt, error)
	settled func()

	receipt        *journal.Receipt
	working, built bool
	err            error
}

// CommitWhileBuilding is Commit for a change that has to be built too, one slice a tick.
// Settle is called exactly once: when both are done, or as soon as the commit is aborted.
// A build's error with a committed receipt means that the room cannot go on as it is.
func (s *Stage) CommitWhileBuilding(op journal.Operation, build Build, settle func(journal.Receipt, error)) {
	b := &building{build: build, settle: settle, settled: s.begin()}
	s.builds = append(s.builds, b)
	s.commit(op, func(receipt journal.Receipt) {
		b.receipt = &receipt
		s.settleBuild(b)
	})
	s.buildSlice(b)
}

func (s *Stage) buildSlice(b *building) {
	if b.working || b.built {
		return
	}
	var whole bool
	var err error
	b.working = true
	s.workshop(func() { whole, err = b.build.safely() }, func() {
		b.working, b.built, b.err = false, whole || err != nil, err
		s.settleBuild(b)
	})
}

// safely keeps a panic to the room that it belongs to.
func (build Build) safely() (whole bool, err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("panic: %v\n%s", p, debug.Stack())
		}
	}()
	return build()
}

func (s *Stage) settleBuild(b *building) {
	if i := slices.Index(s.builds, b); i >= 0 && b.receipt != nil && (b.built || !b.receipt.Committed) {
		s.builds = slices.Delete(s.builds, i, i+1)
		b.settle(*b.receipt, b.err)
		b.settled()
	}
}
