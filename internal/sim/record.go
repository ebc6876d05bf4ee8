package sim

// A record is the lasting form of one entity:
//
//	format     1 byte
//	component  name (bytes), then its fields (see schema), up to the end
//
// The first component is the identity, and a later one replaces an earlier one of the same
// name. A game's own are spelt by rulebook. A reader keeps those of them that it
// does not know, and skips any others.

import (
	"errors"
	"fmt"
	"slices"
	"unsafe"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/rulebook"
	"github.com/wayfare/wayfare/internal/sim/internal/schema"
	"github.com/wayfare/wayfare/internal/wire"
)

const recordFormat = 1

// AppendRecord appends all that is saved of e, exactly.
func (n *Entities) AppendRecord(b []byte, e ecs.Entity) []byte { return n.appendRecord(b, e, saved) }

func (n *Entities) appendRecord(b []byte, e ecs.Entity, u use) []byte {
	if b == nil {
		// Growing a record from nothing would cost more than all the rest.
		n.scratch = n.appendRecord(slices.Grow(n.scratch[:0], 1), e, u)
		return slices.Clone(n.scratch)
	}
	b = append(b, recordFormat)
	for i := range n.declared {
		if d := &n.declared[i]; d.use&u != 0 {
			if p := d.get(e); p != nil {
				b = n.appendComponent(b, d, p)
			}
		}
	}
	if u == saved {
		b = n.authored.Append(b, e, rulebook.Saved)
	}
	return b
}

func (n *Entities) appendComponent(b []byte, d *declaration, p unsafe.Pointer) []byte {
	return d.fields.AppendExact(wire.AppendBytes(b, d.name), p, n)
}

func (n *Entities) declaration(name string) *declaration {
	for i := range n.declared {
		if d := &n.declared[i]; d.name == name {
			return d
		}
	}
	return nil
}

// readRecords makes an entity of each record, or none at all. The records may
// refer to each other and to entities already present.
func (n *Entities) readRecords(records [][]byte) (entities []ecs.Entity, err error) {
	defer func() {
		if err != nil {
			n.forgetAll(entities)
			entities = nil
		}
	}()
	entities = make([]ecs.Entity, 0, len(records))
	readers := make([]wire.Reader, len(records))
	for i, record := range records {
		readers[i] = wire.NewReader(record)
		id, err := n.readIdentity(&readers[i])
		if err != nil {
			return entities, err
		}
		entities = append(entities, n.create(id))
	}
	for i, e := range entities {
		if err := n.readComponents(&readers[i], e); err != nil {
			return entities, fmt.Errorf("the record of %s: %w", n.KeyOf(e), err)
		}
	}
	return entities, nil
}

func (n *Entities) forgetAll(entities []ecs.Entity) {
	for _, e := range entities {
		n.Forget(e)
	}
}

func (n *Entities) readIdentity(r *wire.Reader) (Identity, error) {
	var id Identity
	if format := r.Byte(); format != recordFormat {
		return id, fmt.Errorf("a record has format %d, and this version reads format %d", format, recordFormat)
	}
	if string(r.Bytes()) == identityName {
		n.declaration(identityName).fields.ReadExact(r, unsafe.Pointer(&id), n)
	}
	switch {
	case r.Err() != nil || id.Key == "":
		return id, errors.New("a record has no readable identity")
	case !n.ByKey(id.Key).IsZero():
		return id, fmt.Errorf("%s is here already", id.Key)
	}
	return id, nil
}

// componentsIn lists the components in the rest of a record, up to the game's own.
func (n *Entities) componentsIn(r wire.Reader) []ecs.Component {
	n.listed = n.listed[:0]
	for r.Len() > 0 {
		d := n.declaration(string(r.Bytes()))
		if d == nil {
			break
		}
		n.listed = append(n.listed, d.Component)
		schema.Skip(&r)
	}
	return n.listed
}

func (n *Entities) readComponents(r *wire.Reader, e ecs.Entity) error {
	n.World.Add(e, n.componentsIn(*r)...)
	for r.Len() > 0 {
		name := r.Bytes()
		if rulebook.IsStoredName(name) {
			n.authored.Read(r, string(name), e, rulebook.Saved)
			continue
		}
		d := n.declaration(string(name))
		if d == nil || d.name == identityName {
			schema.Skip(r)
			continue
		}
		d.fields.ReadExact(r, d.ensure(e), n)
		if d.name == objectName {
			if err := n.definitions.complete(n.Objects.Get(e)); err != nil {
				r.Fail(err)
			}
		}
	}
	if traveler := n.Identities.Get(e).Kind == KindTraveler; traveler != n.Travelers.Has(e) || traveler == n.Objects.Has(e) {
		r.Fail(errors.New("its components do not match its kind"))
	}
	return r.Err()
}
