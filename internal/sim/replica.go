package sim

import (
	"cmp"
	"errors"
	"fmt"
	"unsafe"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/sim/internal/schema"
)

var errMisdescribed = errors.New("a thing has been described as another")

// AppendDescription appends what clients must be told of e once, and again if it is redefined.
func (n *Entities) AppendDescription(b []byte, e ecs.Entity) []byte {
	return n.appendRecord(b, e, described)
}

// Describe adds the entity of a description to a replica.
func (n *Entities) Describe(serial uint32, description []byte) (ecs.Entity, error) {
	if serial == 0 || serial >= firstFixture || !n.BySerial(serial).IsZero() {
		return ecs.Entity{}, fmt.Errorf("serial %d is not free", serial)
	}
	entities, err := n.readRecords([][]byte{description})
	if err != nil {
		return ecs.Entity{}, err
	}
	n.number(entities[0], serial)
	return entities[0], nil
}

// Quantise fills words, which are as many as the audience's [Layout] has, with
// what it is sent of e. Everyone is sent a carried thing's motion and gaze in
// the frame of its carrier, so that sitting still costs nothing.
func (n *Entities) Quantise(words []int32, e ecs.Entity, a Audience) {
	var serials schema.Serials = n
	if a == Predictor {
		serials = (*fixtureSerials)(n)
	}
	carried := a == Everyone && n.relateToCarrier(e)
	clear(words)
	layout := n.Layout(a)
	for i := range layout.own {
		c := &layout.Components[i]
		p := c.declaration.get(e)
		if p == nil {
			continue
		}
		if carried {
			p = n.relative.standIn(p)
		}
		words[0] |= 1 << i
		c.declaration.fields.GetWords(words[c.First:c.End], p, serials, a == Predictor)
	}
	n.quantiseAuthored(words, e, layout, serials)
}

// Apply is the inverse of Quantise, for a replica. It reports false if the words
// refer to an entity that the replica lacks.
func (n *Entities) Apply(words []int32, e ecs.Entity, a Audience) (resolved bool) {
	n.resolver = resolver{Entities: n}
	layout := n.Layout(a)
	for i := range layout.own {
		if c := &layout.Components[i]; words[0]&(1<<i) != 0 {
			c.declaration.fields.SetWords(words[c.First:c.End], c.declaration.ensure(e), &n.resolver, a == Predictor)
		} else if c.declaration.get(e) != nil {
			c.declaration.remove(e)
		}
	}
	layout.ApplyAuthored(n, words, e)
	return !n.resolver.missed
}

const (
	// firstFixture is the least number of a piece of scenery. Only a [Predictor] is told those, since it has built the same.
	firstFixture   = 1 << 31
	terrainFixture = firstFixture
)

// fixtureSerials knows scenery by its numbers.
type fixtureSerials Entities

func (n *fixtureSerials) SerialOf(e ecs.Entity) uint32 {
	if id := n.Identities.Get(e); id != nil {
		return cmp.Or(id.fixture, id.Serial)
	}
	return 0
}

func (n *fixtureSerials) BySerial(serial uint32) ecs.Entity { return n.bySerial[serial] }

// resolver notices references that a replica cannot follow yet.
type resolver struct {
	*Entities
	missed bool
}

func (r *resolver) BySerial(serial uint32) ecs.Entity {
	if serial == 0 {
		return ecs.Entity{}
	}
	e := r.Entities.BySerial(serial)
	r.missed = r.missed || e.IsZero()
	return e
}

// relative is a thing's motion and gaze as seen from its carrier.
type relative struct {
	ownMotion *Motion
	ownGaze   *Gaze
	motion    Motion
	gaze      Gaze
}

func (r *relative) standIn(component unsafe.Pointer) unsafe.Pointer {
	switch component {
	case unsafe.Pointer(r.ownMotion):
		return unsafe.Pointer(&r.motion)
	case unsafe.Pointer(r.ownGaze):
		return unsafe.Pointer(&r.gaze)
	default:
		return component
	}
}
