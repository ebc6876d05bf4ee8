package sim

import (
	"fmt"

	"github.com/wayfare/wayfare/ecs"
)

// Audience selects the components that some clients are sent.
type Audience use

// The audiences of an entity's changing state.
const (
	Everyone = Audience(public)
	Owner    = Audience(private)
)

// Quantised is an entity's changing state as whole numbers.
type Quantised struct {
	// Mask has a bit for each of the audience's components that is present.
	Mask  uint32
	Words []int32
}

// AppendDescription appends what clients must be told of e once.
func (n *Entities) AppendDescription(b []byte, e ecs.Entity) []byte {
	return n.appendRecord(b, e, described)
}

// Describe adds the entity of a description to a replica.
func (n *Entities) Describe(serial uint32, description []byte) (ecs.Entity, error) {
	if serial == 0 || !n.BySerial(serial).IsZero() {
		return ecs.Entity{}, fmt.Errorf("serial %d is not free", serial)
	}
	entities, err := n.readRecords([][]byte{description})
	if err != nil {
		return ecs.Entity{}, err
	}
	n.number(entities[0], serial)
	return entities[0], nil
}

// Quantise fills q with what the audience is sent of e.
func (n *Entities) Quantise(q *Quantised, e ecs.Entity, a Audience) {
	q.Mask, q.Words = 0, q.Words[:0]
	for bit, d := range n.sentTo(a) {
		if p := d.get(e); p != nil {
			q.Mask |= bit
			q.Words = d.fields.AppendWords(q.Words, p, n)
		}
	}
}

// WordCount returns how many words go with a mask, and false if the mask names
// a component that does not exist.
func (n *Entities) WordCount(mask uint32, a Audience) (words int, ok bool) {
	for bit, d := range n.sentTo(a) {
		if mask&bit != 0 {
			words += d.words
			mask &^= bit
		}
	}
	return words, mask == 0
}

// Apply sets a replica's components from q, whose length must be the mask's
// WordCount. It reports false if q refers to an entity not yet described.
func (n *Entities) Apply(q *Quantised, e ecs.Entity, a Audience) (resolved bool) {
	n.resolver = resolver{Entities: n}
	words := q.Words
	for bit, d := range n.sentTo(a) {
		if q.Mask&bit == 0 {
			d.remove(e)
		} else {
			words = d.fields.SetWords(words, d.ensure(e), &n.resolver)
		}
	}
	return !n.resolver.missed
}

// resolver notices references that a replica cannot follow yet.
type resolver struct {
	*Entities
	missed bool
}

func (r *resolver) BySerial(serial uint32) ecs.Entity {
	e := r.Entities.BySerial(serial)
	r.missed = r.missed || serial != 0 && e.IsZero()
	return e
}

// sentTo yields the audience's components, each with its bit in a mask.
func (n *Entities) sentTo(a Audience) func(yield func(uint32, *declaration) bool) {
	return func(yield func(uint32, *declaration) bool) {
		bit := uint32(1)
		for i := range n.declared {
			if d := &n.declared[i]; d.use&use(a) != 0 {
				if !yield(bit, d) {
					return
				}
				bit <<= 1
			}
		}
	}
}
