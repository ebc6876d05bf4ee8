package sim

import (
	"fmt"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
)

// maxFlags is how many a game may have set in one room.
const maxFlags = 4096

// Endow gives a traveler a gift.
func (d *Draft) Endow(traveler ecs.Entity, gift Gift) error {
	t, err := d.traveler(traveler)
	if err != nil {
		return err
	}
	before := t.purse
	if t.purse, err = t.purse.with(gift); t.purse != before {
		t.gifts = append(t.gifts, gift)
	}
	return err
}

// Earn adds to a traveler's resource. Unlike a gift, it fails rather than lose any at the limit.
func (d *Draft) Earn(traveler ecs.Entity, resource string, count int) error {
	has, err := d.balance(traveler, resource, count)
	if err != nil {
		return err
	}
	if has+int64(count) > level.MaxCount {
		return fmt.Errorf("%w: a traveler keeps at most %d %s", ErrNoRoom, level.MaxCount, resource)
	}
	return d.Endow(traveler, Gift{Resources: []level.Resource{{Name: resource, Count: uint32(count)}}})
}

// Spend takes from a traveler's resource.
func (d *Draft) Spend(traveler ecs.Entity, resource string, count int) error {
	has, err := d.balance(traveler, resource, count)
	if err != nil {
		return err
	}
	if has < int64(count) {
		return d.lack(traveler, resource, has, int64(count))
	}
	return d.Endow(traveler, Gift{Losses: []level.Resource{{Name: resource, Count: uint32(count)}}})
}

func (d *Draft) balance(traveler ecs.Entity, resource string, count int) (int64, error) {
	t, err := d.traveler(traveler)
	if err != nil {
		return 0, err
	}
	return int64(t.purse.Resources.Of(resource)), checkCount(count)
}

// SetStory replaces the room's story.
func (d *Draft) SetStory(story Story) { d.story = story }

// SetFlag sets or clears one of the room's flags.
func (d *Draft) SetFlag(name string, set bool) error {
	switch {
	case !isKeptName(name):
		return fmt.Errorf("%.80q cannot be a flag: it must be 1 to %d bytes of text", name, level.MaxNameSize)
	case !set:
		d.story.Flags = d.story.Flags.without(name)
	case d.story.Flags.with(name).Len() > maxFlags:
		return fmt.Errorf("a room has at most %d flags set", maxFlags)
	default:
		d.story.Flags = d.story.Flags.with(name)
	}
	return nil
}
