package sim

import (
	"unsafe"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/rulebook"
)

// Rows is all that the journal must store of a draft.
type Rows struct {
	Things []Row
	// Story is nil unless it changes.
	Story *Story
	// Supply is how many of each kind of item are created, less those consumed.
	Supply map[string]int64
}

// Row is one thing that a draft changes.
type Row struct {
	// Identity has a Home only if that room would author the thing again.
	Identity
	Entity ecs.Entity // Zero for one that it creates.
	Record []byte     // Nil for one that it destroys.
	// From and To are its holders, or zero for the room.
	From, To ecs.Entity
	// Goods is the kind of an item whose count changes, and otherwise empty.
	Goods         string
	Before, After int64
}

// Rows ends a draft, or says why its result cannot be.
func (d *Draft) Rows() (Rows, error) {
	rows := Rows{Supply: d.supply}
	if story := d.story; story != d.state.story {
		rows.Story = &story
	}
	d.changesStory = rows.Story != nil
	for _, t := range d.things {
		if !t.isChanged() {
			continue
		}
		if err := d.checkFit(t); err != nil {
			return Rows{}, err
		}
		row := Row{Identity: t.id, Entity: t.entity, From: t.formerHolder}
		if t.entity.IsZero() || d.state.isSpawned(t.entity) {
			row.Home = ""
		}
		if !t.destroyed {
			row.Record, row.To = d.recordOf(t), t.holder
		}
		if t.count != t.formerCount {
			row.Goods, row.Before, row.After = t.goods(), t.formerCount, t.count
		}
		rows.Things = append(rows.Things, row)
	}
	return rows, nil
}

// recordOf relies on a later component replacing an earlier one.
func (d *Draft) recordOf(t *drafted) (b []byte) {
	s := d.state
	switch {
	case t.entity.IsZero():
		b = s.appendComponent([]byte{recordFormat}, s.declaration(identityName), unsafe.Pointer(&t.id))
		b = s.appendComponent(b, s.declaration(objectName), unsafe.Pointer(&t.object))
		if t.spot != nil {
			b = s.appendMotionAt(b, *t.spot)
		}
	case t.spot != nil:
		b = s.AppendDroppedRecord(nil, t.entity, *t.spot)
	default:
		b = s.AppendRecord(nil, t.entity)
	}
	if t.holder != t.formerHolder && !t.holder.IsZero() {
		b = s.appendComponent(b, s.declaration(heldName), unsafe.Pointer(&Held{By: t.holder}))
	}
	if len(t.gifts) > 0 {
		b = s.appendComponent(b, s.declaration(purseName), unsafe.Pointer(&t.purse))
	}
	return d.appendAmendments(b, t)
}

func (d *Draft) appendAmendments(b []byte, t *drafted) []byte {
	if t.count != t.formerCount {
		b = d.state.appendComponent(b, d.state.declaration(stackName), unsafe.Pointer(&Stack{Count: uint32(t.count)}))
	}
	if t.revised != nil {
		b = t.revised.Append(b, t.entity, rulebook.Saved)
	}
	return b
}

// Activate makes the change in the State. Call it once, when the rows are committed.
func (d *Draft) Activate() {
	s := d.state
	for _, t := range d.things {
		switch {
		case !t.isChanged():
		case t.entity.IsZero():
			s.introduce(d.recordOf(t))
			s.SetVersion(s.ByKey(t.id.Key), 1)
		case !s.World.Alive(t.entity): // It went with its parent.
		case t.destroyed:
			s.Demolish(t.entity)
		default:
			d.activate(t)
		}
	}
	if d.changesStory {
		s.SetStory(d.story)
	}
}

func (d *Draft) activate(t *drafted) {
	s := d.state
	s.SetVersion(t.entity, t.id.Version+1)
	if t.spot != nil {
		s.PutDown(t.entity, *t.spot)
	} else if t.holder != t.formerHolder {
		s.Give(t.entity, t.holder)
	}
	for _, gift := range t.gifts {
		s.Endow(t.entity, gift)
	}
	if components := d.appendAmendments(nil, t); components != nil {
		s.amend(t.entity, components)
	}
}
