package room

import (
	"errors"
	"fmt"
	"slices"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/physics"
)

const (
	// maxOpen is how many of a room's changes and readings may be unanswered.
	maxOpen = 4096
	// maxSteps is how many one change has, apart from its writes to the store.
	maxSteps = 1024
	// lastCallTicks is how long a room that is settling for a move still takes them. A callback
	// cannot go along, so the move waits for each, and a busy game would put it off for ever.
	lastCallTicks = physics.TickRate
)

// ErrBusy means that a change or a reading was turned away untried, and may be made again.
var ErrBusy = errors.New("the room is busy")

// ledger holds the game's changes and readings of the store until each is answered.
type ledger struct {
	waiting []*posting
	// readings are with the journal, oldest first.
	readings []*reading
	open     int
	writing  int // Writes to the store that are being committed.
	settling int // Ticks for which the room has been leaving.
}

// posting is a change or a reading that waits its turn.
type posting struct {
	change  Change
	reading *reading
	refusal error
	done    func(error)
}

// The turns that are not an entity's, or a key's in the store.
type (
	storyTurn   struct{}
	writingTurn struct{}
	readingTurn struct{}
)

func (l *ledger) idle() bool { return l.open == 0 }

// Commit makes a change in one commit, and only then shows it. It starts on the next tick
// that finds nothing else changing what it names, and after earlier changes that name the same.
// Done, which may be nil, is called once and never from within Commit: with nil, or with why
// nothing has changed. If the room stops first it is not called, and the journal has all or nothing.
func (r *Room) Commit(c Change, done func(error)) {
	c.Writes = slices.Clone(c.Writes)
	p := &posting{change: c, done: done}
	if len(c.steps) > maxSteps {
		p.refusal = fmt.Errorf("a change has %d steps, and the limit is %d", len(c.steps), maxSteps)
	}
	if done == nil {
		p.done = r.logRefusal
	}
	r.post(p)
}

func (r *Room) logRefusal(err error) {
	if err != nil {
		r.log.Warn("a game's change was not made", "reason", err)
	}
}

func (r *Room) post(p *posting) {
	l, done := &r.ledger, p.done
	switch {
	case l.open >= maxOpen:
		p.refusal = fmt.Errorf("%w: %d changes and readings are unanswered", ErrBusy, maxOpen)
	case l.settling > lastCallTicks:
		p.refusal = fmt.Errorf("%w: it is moving to another node", ErrBusy)
	}
	// A game that asks on every tick always has a refusal waiting, so those hold nothing up.
	if p.refusal == nil {
		l.open++
		p.done = func(err error) {
			l.open--
			done(err)
		}
	}
	l.waiting = append(l.waiting, p)
}

// startPostings goes oldest first. What their callbacks post is left to the next tick.
func (r *Room) startPostings() {
	l := &r.ledger
	if l.settling++; !r.Leaving() {
		l.settling = 0
	}
	if len(l.waiting) == 0 {
		return
	}
	due, taken := l.waiting, map[any]bool{}
	l.waiting = nil
	due = slices.DeleteFunc(due, func(p *posting) bool { return r.tryPosting(p, taken) })
	l.waiting = append(due, l.waiting...)
}

// tryPosting reports false if a posting must wait. It then takes its turns, so that no later one overtakes it.
func (r *Room) tryPosting(p *posting, taken map[any]bool) (started bool) {
	switch {
	case p.refusal != nil:
		p.done(p.refusal)
		return true
	case p.reading != nil:
		if taken[writingTurn{}] || r.ledger.writing > 0 {
			taken[readingTurn{}] = true
			return false
		}
		r.startReading(p)
		return true
	}
	parties := r.partiesTo(p.change)
	turns := turnsOf(p.change, parties)
	writes := len(p.change.Writes) > 0
	if wait := p.change.flags && r.story.busy || writes && taken[readingTurn{}] || slices.ContainsFunc(parties, r.state.OnHold) ||
		slices.ContainsFunc(turns, func(turn any) bool { return taken[turn] }); !wait {
		r.startChange(p, parties)
		return true
	}
	for _, turn := range turns {
		taken[turn] = true
	}
	taken[writingTurn{}] = taken[writingTurn{}] || writes
	return false
}

// partiesTo returns what a change names, with the holders of items and the children of objects.
func (r *Room) partiesTo(c Change) (parties []ecs.Entity) {
	r.eachPresent(c.parties, func(e ecs.Entity) {
		if held := r.state.Holdings.Get(e); held != nil {
			parties = append(parties, held.By)
		}
		if r.state.Travelers.Has(e) {
			parties = append(parties, e)
		} else {
			parties = append(parties, r.state.Family(e)...)
		}
	})
	return parties
}

func turnsOf(c Change, parties []ecs.Entity) (turns []any) {
	for _, e := range parties {
		turns = append(turns, e)
	}
	for _, w := range c.Writes {
		turns = append(turns, w.Key)
	}
	if c.flags {
		turns = append(turns, storyTurn{})
	}
	return turns
}

func (r *Room) startChange(p *posting, parties []ecs.Entity) {
	d := r.newDeed(parties...)
	if err := r.draft(p.change, d); err != nil {
		p.done(err)
		return
	}
	d.op.Region, d.op.Writes = r.site.Region(), p.change.Writes
	r.ledger.writing += len(d.op.Writes)
	r.perform(d, func(err error) {
		r.ledger.writing -= len(d.op.Writes)
		p.done(err)
	})
}

// draft judges a change's steps, which may call an author's code.
func (r *Room) draft(c Change, d deed) (err error) {
	outer := r.games.doing.Swap("a step of a change")
	for i := 0; i < len(c.steps) && err == nil; i++ {
		err = c.steps[i](d.Draft)
	}
	r.games.doing.Swap(outer)
	return err
}
