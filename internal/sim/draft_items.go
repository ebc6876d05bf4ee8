package sim

import (
	"errors"
	"fmt"
	"strings"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/physics"
)

const (
	// maxBelongings is how many stacks a traveler carries, each in a slot of its own.
	maxBelongings = 256
	// maxListed is how many of a world's items an error names.
	maxListed = 12
)

// ErrLacking means that a traveler has too little of an item or a resource, and ErrNoRoom that they cannot carry more.
var (
	ErrLacking = errors.New("too few")
	ErrNoRoom  = errors.New("no room")
)

func (t *drafted) goods() string { return goodsOf(t.object.Definition) }
func (t *drafted) slot() string  { return t.object.Definition.Item.Slot }

// belongings returns what a traveler carries at this point of the draft.
func (d *Draft) belongings(traveler ecs.Entity) (list []*drafted) {
	for e := range d.state.heldBy.Sources(traveler) {
		d.thing(e)
	}
	for _, t := range d.things {
		if t.holder == traveler && !t.destroyed {
			list = append(list, t)
		}
	}
	return list
}

// stackFor returns the stack that more of an item would join, or nil.
func (d *Draft) stackFor(traveler ecs.Entity, item *level.Object) *drafted {
	for _, t := range d.belongings(traveler) {
		if stacksWith(t.object.Definition, item) {
			return t
		}
	}
	return nil
}

func (d *Draft) newItem(object Object, holder ecs.Entity, count int64) *drafted {
	key := thingKey(fmt.Sprint(object.Definition.ID, spawnMark, d.name, ".", len(d.things)), d.state.room)
	t := &drafted{id: Identity{Key: key, Home: d.state.room, Kind: KindItem}, object: object, holder: holder, count: count}
	d.things = append(d.things, t)
	return t
}

// Item returns the definition of the world's template, or its item, with an id.
func (d *Draft) Item(id string) (*level.Object, error) {
	var known []string
	for _, objects := range [][]level.Object{d.state.blueprint.Level.Templates, d.state.blueprint.Level.Objects} {
		for i := range objects {
			if o := &objects[i]; o.Item != nil && o.ID == id {
				return o, nil
			} else if o.Item != nil && len(known) < maxListed {
				known = append(known, o.ID)
			}
		}
	}
	return nil, fmt.Errorf("the world has no item %.80q; its first are %q", id, known)
}

// mint checks a definition as a restart would, and counts the new items.
func (d *Draft) mint(item *level.Object, count int) (Object, error) {
	if item == nil || item.Item == nil {
		return Object{}, errors.New("only an item can be created: the object has no item field")
	}
	if !isKeptName(item.ID) || !isKeptName(goodsOf(item)) || strings.Contains(item.ID, ":") {
		return Object{}, fmt.Errorf("the id and kind of %.80q must be 1 to %d bytes of text, and the id have no colon", item.ID, level.MaxNameSize)
	}
	if err := checkCount(count); err != nil {
		return Object{}, err
	}
	d.supply[goodsOf(item)] += int64(count)
	return d.state.define(item)
}

func checkCount(count int) error {
	if count < 1 || count > level.MaxCount {
		return fmt.Errorf("a count of %d is not from 1 to %d", count, level.MaxCount)
	}
	return nil
}

// Create gives a traveler new items, which join their stack of that kind if they have one.
func (d *Draft) Create(traveler ecs.Entity, item *level.Object, count int) error {
	if _, err := d.traveler(traveler); err != nil {
		return err
	}
	object, err := d.mint(item, count)
	if err != nil {
		return err
	}
	if stack := d.stackFor(traveler, item); stack != nil {
		stack.count += int64(count)
	} else {
		d.newItem(object, traveler, int64(count))
	}
	return nil
}

// Place lays a stack of new items in the room.
func (d *Draft) Place(item *level.Object, count int, at physics.Vec3) error {
	object, err := d.mint(item, count)
	switch {
	case err != nil:
		return err
	case !at.IsFinite():
		return fmt.Errorf("%v is not a place", at)
	}
	if err := d.state.checkRoomFor(1); err != nil {
		return fmt.Errorf("%w: %w", ErrNoRoom, err)
	}
	d.newItem(object, ecs.Entity{}, int64(count)).spot = &physics.Pose{Position: at, Rotation: physics.IdentityQuat()}
	return nil
}

// Consume ends some of the items of a kind that a traveler carries.
func (d *Draft) Consume(traveler ecs.Entity, kind string, count int) error {
	d.supply[kind] -= int64(count)
	return d.draw(traveler, kind, count, (*drafted).reduce)
}

// Transfer moves some of the items of a kind from one traveler to another.
func (d *Draft) Transfer(from, to ecs.Entity, kind string, count int) error {
	if _, err := d.traveler(to); err != nil {
		return err
	}
	return d.draw(from, kind, count, func(stack *drafted, count int64) { d.shift(stack, count, to) })
}

// draw finds count items of a kind among a traveler's stacks.
func (d *Draft) draw(traveler ecs.Entity, kind string, count int, use func(stack *drafted, count int64)) error {
	if _, err := d.traveler(traveler); err != nil {
		return err
	}
	if err := checkCount(count); err != nil {
		return err
	}
	wanted := int64(count)
	for _, stack := range d.belongings(traveler) {
		if some := min(wanted, stack.count); some > 0 && stack.goods() == kind {
			use(stack, some)
			wanted -= some
		}
	}
	if wanted > 0 {
		return d.lack(traveler, kind, int64(count)-wanted, int64(count))
	}
	return nil
}

func (d *Draft) lack(traveler ecs.Entity, name string, has, needs int64) error {
	return fmt.Errorf("%w: %s has %d %.80s, and needs %d", ErrLacking, d.nameOf(traveler), has, name, needs)
}

func (t *drafted) reduce(count int64) {
	t.count -= count
	t.destroyed = t.count == 0
}

// shift moves some of a stack to a traveler. A whole one that joins no other stays the same thing.
func (d *Draft) shift(stack *drafted, count int64, to ecs.Entity) {
	switch onto := d.stackFor(to, stack.object.Definition); {
	case onto == stack:
	case onto != nil:
		onto.count += count
		stack.reduce(count)
	case count == stack.count:
		stack.holder = to
	default:
		d.newItem(stack.object, to, count)
		stack.reduce(count)
	}
}

// Gather gives a traveler an item, or as much of it as their stack takes. [State.HasSlotFor] must allow it.
func (d *Draft) Gather(traveler, item ecs.Entity) {
	stack := d.thing(item)
	count := stack.count
	if onto := d.stackFor(traveler, stack.object.Definition); onto != nil {
		count = min(count, int64(stackLimitOf(onto.object.Definition))-onto.count)
	}
	d.shift(stack, count, traveler)
}

// PutDown lays an item that is carried on a spot.
func (d *Draft) PutDown(item ecs.Entity, spot physics.Pose) {
	t := d.thing(item)
	t.holder, t.spot = ecs.Entity{}, &spot
}

// checkFit is left to the end, so that two travelers can swap what is in one slot.
func (d *Draft) checkFit(t *drafted) error {
	if t.destroyed || t.count <= t.formerCount && t.holder == t.formerHolder {
		return nil
	}
	if limit := stackLimitOf(t.object.Definition); t.count > int64(limit) && t.count > t.formerCount {
		return fmt.Errorf("%w: a stack of %s holds at most %d", ErrNoRoom, t.goods(), limit)
	}
	if t.holder.IsZero() {
		return nil
	}
	belongings := d.belongings(t.holder)
	for _, other := range belongings {
		if other != t && other.slot() == t.slot() {
			return fmt.Errorf("%w: %s has no free slot for %s", ErrNoRoom, d.nameOf(t.holder), t.goods())
		}
	}
	if len(belongings) > maxBelongings {
		return fmt.Errorf("%w: a traveler carries at most %d stacks", ErrNoRoom, maxBelongings)
	}
	return nil
}
