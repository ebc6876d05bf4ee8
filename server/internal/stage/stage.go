// Package stage is how a room makes anything last: a change is prepared, then
// committed off the tick while the old state keeps moving, then activated once,
// between two ticks. Arrivals, pickups, crossings and craters all go through it.
//
// It does no I/O of its own, and belongs to the room's goroutine.
package stage

import (
	"slices"

	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/physics"
)

const (
	// retryTicks is the pause after an attempt whose outcome is unknown.
	retryTicks = physics.TickRate / 2
	// PatienceTicks is how long a change may stay unknown before it is aborted.
	PatienceTicks = 20 * physics.TickRate

	away = "the journal does not answer"
)

// Journal is a room's ordered queue of writes. Its methods return at once; each
// is answered later by one call of [Stage.Resolve].
type Journal interface {
	Commit(op journal.Operation)
	Abort(id journal.OperationID, reason string)
}

type change struct {
	op     journal.Operation
	abort  bool
	reason string
	settle func(journal.Receipt)
	age    int
	// retryIn counts down to the next attempt, and is 0 while one is in flight.
	retryIn int
	// refused marks one that is never sent, and is aborted on the next tick.
	refused bool
}

// Stage holds a room's changes until each has its receipt.
type Stage struct {
	// Away, if set, says when the journal is known not to answer.
	Away func() bool
	// Staged, if set, hears of each change, and returns what to call once that is settled.
	Staged func() (settled func())

	journal  Journal
	workshop Workshop
	open     []*change
	builds   []*building
}

// New returns a Stage that writes to j, and builds in a workshop.
func New(j Journal, workshop Workshop) *Stage { return &Stage{journal: j, workshop: workshop} }

// Commit starts committing op. Settle is called exactly once, with the receipt:
// it activates the change or, if that was aborted, discards it.
func (s *Stage) Commit(op journal.Operation, settle func(journal.Receipt)) {
	settled := s.begin()
	s.commit(op, func(receipt journal.Receipt) {
		settle(receipt)
		settled()
	})
}

func (s *Stage) begin() (settled func()) {
	if s.Staged == nil {
		return func() {}
	}
	return s.Staged()
}

func (s *Stage) commit(op journal.Operation, settle func(journal.Receipt)) {
	c := &change{op: op, settle: settle}
	// An operation with another room's fence is that room's too, so only the journal can refuse it.
	if c.refused = len(op.Fences) < 2 && s.Refusal() != ""; c.refused {
		s.open = append(s.open, c)
		return
	}
	s.start(c)
}

// Refusal returns why nothing can be committed now, or "".
func (s *Stage) Refusal() string {
	if s.Away != nil && s.Away() {
		return away
	}
	return ""
}

// Abort tries to stop an operation that someone else may be committing. The
// first receipt wins, so the one given to settle may well be a committed one.
func (s *Stage) Abort(id journal.OperationID, reason string, settle func(journal.Receipt)) {
	s.start(&change{op: journal.Operation{ID: id}, abort: true, reason: reason, settle: settle})
}

// Resolve takes the journal's answer. An error means that the outcome is unknown.
func (s *Stage) Resolve(id journal.OperationID, receipt journal.Receipt, err error) {
	if err != nil {
		for _, c := range s.open {
			if c.op.ID == id {
				c.retryIn = retryTicks
			}
		}
		return
	}
	// Settling may stage more, so look afresh each time.
	for {
		i := slices.IndexFunc(s.open, func(c *change) bool { return c.op.ID == id })
		if i < 0 {
			return
		}
		settle := s.open[i].settle
		s.open = slices.Delete(s.open, i, i+1)
		settle(receipt)
	}
}

// Tick retries the changes whose outcome is unknown, and builds a slice more of each.
func (s *Stage) Tick() {
	s.settleRefused()
	for _, b := range s.builds {
		s.buildSlice(b)
	}
	for _, c := range s.open {
		c.age++
		if c.retryIn == 0 {
			continue
		}
		if c.retryIn--; c.retryIn == 0 {
			if !c.abort && c.age >= PatienceTicks {
				c.abort, c.reason = true, "the journal did not answer in time"
			}
			s.attempt(c)
		}
	}
}

// settleRefused leaves those that settling stages to the next tick.
func (s *Stage) settleRefused() {
	var refused []journal.OperationID
	for _, c := range s.open {
		if c.refused {
			refused = append(refused, c.op.ID)
		}
	}
	for _, id := range refused {
		s.Resolve(id, journal.Receipt{ID: id, Reason: away}, nil)
	}
}

// Idle reports whether every change has been settled.
func (s *Stage) Idle() bool { return len(s.open) == 0 && len(s.builds) == 0 }

func (s *Stage) start(c *change) {
	s.open = append(s.open, c)
	s.attempt(c)
}

func (s *Stage) attempt(c *change) {
	if c.abort {
		s.journal.Abort(c.op.ID, c.reason)
	} else {
		s.journal.Commit(c.op)
	}
}
