package sim

import (
	"errors"
	"fmt"
	"slices"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/rulebook"
	"github.com/wayfare/wayfare/physics"
)

// ErrGone means that a change names a thing that has left the room, or has been destroyed.
var ErrGone = errors.New("it is no longer here")

// Draft is a lasting change, worked out beside a State. Each step sees those before it, and
// none touches the State. Commit its [Draft.Rows], and then [Draft.Activate] it. Meanwhile
// all that it names must be on hold. After an error it is of no use.
type Draft struct {
	state  *State
	name   string
	things []*drafted
	story  Story
	supply map[string]int64
	// changesStory is fixed by Rows, as the room's story may move on while any other draft is committed.
	changesStory bool
}

// drafted is one thing as a draft will leave it.
type drafted struct {
	entity ecs.Entity // Zero for an item that the draft creates.
	id     Identity
	object Object

	holder, formerHolder ecs.Entity
	count, formerCount   int64
	spot                 *physics.Pose // Where it is put down.
	destroyed            bool
	purse                purse
	gifts                []Gift
	revised              *rulebook.Store // The new values of the game's components, if any.
}

// NewDraft starts a change. Its name goes into the keys of what it creates, so no other in the room may ever have it.
func NewDraft(s *State, name string) *Draft {
	return &Draft{state: s, name: name, story: s.story, supply: map[string]int64{}}
}

// thing takes a live entity into the draft.
func (d *Draft) thing(e ecs.Entity) *drafted {
	if i := slices.IndexFunc(d.things, func(t *drafted) bool { return t.entity == e }); i >= 0 {
		return d.things[i]
	}
	s := d.state
	t := &drafted{entity: e, id: *s.Identities.Get(e), count: int64(s.Count(e)), purse: s.purseOf(e)}
	if o := s.Objects.Get(e); o != nil {
		t.object = *o
	}
	if held := s.Holdings.Get(e); held != nil {
		t.holder = held.By
	}
	t.formerHolder, t.formerCount = t.holder, t.count
	d.things = append(d.things, t)
	return t
}

// lasting is thing for an entity that an author names, which may be anything.
func (d *Draft) lasting(e ecs.Entity) (*drafted, error) {
	switch id := d.state.Identities.Get(e); {
	case id == nil || id.Kind == KindGrave || d.thing(e).destroyed:
		return nil, ErrGone
	case id.Kind == KindScenery || id.Kind == KindProjectile:
		return nil, fmt.Errorf("%s is scenery or a projectile, which is never saved", id.Key)
	}
	return d.thing(e), nil
}

func (d *Draft) traveler(e ecs.Entity) (*drafted, error) {
	t, err := d.lasting(e)
	if err == nil && t.id.Kind != KindTraveler {
		return nil, fmt.Errorf("%s is not a traveler", t.id.Key)
	}
	return t, err
}

func (d *Draft) nameOf(traveler ecs.Entity) string { return d.state.Travelers.Get(traveler).Name }

func (t *drafted) isChanged() bool {
	if t.entity.IsZero() {
		return !t.destroyed
	}
	return t.destroyed || t.holder != t.formerHolder || t.count != t.formerCount || t.spot != nil || len(t.gifts) > 0 || t.revised != nil
}

// Destroy ends a thing for good, with all that is attached to it.
func (d *Draft) Destroy(thing ecs.Entity) error {
	t, err := d.lasting(thing)
	if err != nil {
		return err
	}
	if t.id.Kind == KindTraveler {
		return fmt.Errorf("%s is a traveler, and belongs to their player", d.nameOf(thing))
	}
	for _, e := range d.state.Family(thing) {
		t := d.thing(e)
		if t.count > 0 {
			d.supply[t.goods()] -= t.count
		}
		t.count, t.destroyed = 0, true
	}
	return nil
}
