package sim

import (
	"fmt"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/wire"
)

const storyFormat = 1

// Story is a room's own lasting state, which never travels. Only commits change it.
type Story struct {
	Flags Names
	Open  Names // The ids of the doors that are open, or opening.
}

// Append appends the story's lasting form: a format byte, then its two texts.
func (y Story) Append(b []byte) []byte {
	return wire.AppendBytes(wire.AppendBytes(append(b, storyFormat), string(y.Flags)), string(y.Open))
}

// ReadStory decodes what [Story.Append] wrote.
func ReadStory(record []byte) (Story, error) {
	r := wire.NewReader(record)
	if format := r.Byte(); format != storyFormat {
		return Story{}, fmt.Errorf("a story has format %d, and this version reads format %d", format, storyFormat)
	}
	story := Story{Flags: Names(r.Text()), Open: Names(r.Text())}
	if !story.Flags.isWhole() || !story.Open.isWhole() {
		r.Fail(wire.ErrShort)
	}
	if err := r.Finish(); err != nil {
		return Story{}, fmt.Errorf("a story is malformed: %w", err)
	}
	return story, nil
}

// WithDoor returns the story with a door open or shut.
func (y Story) WithDoor(id string, open bool) Story {
	if open {
		y.Open = y.Open.with(id)
	} else {
		y.Open = y.Open.without(id)
	}
	return y
}

// Story returns the room's story.
func (s *State) Story() Story { return s.story }

// Flags returns the room's story flags.
func (s *State) Flags() Names { return s.story.Flags }

// SetStory replaces the story, and sets moving the doors that it changes. Call it once that is committed.
func (s *State) SetStory(story Story) {
	defer s.tape.begin(callSetStory).story(story).end()
	s.story = story
	s.doors.Each(func(e ecs.Entity, d *door, o *Object) {
		if open := story.Open.Has(o.Definition.ID); open != d.Open {
			*d = door{Open: open, Moving: true, Start: uint32(s.Tick) + latchTicks}
			s.noteChange(e)
		}
	})
}

// RestoreStory is SetStory for a new State, before [State.Populate]: doors are at once where they belong.
func (s *State) RestoreStory(story Story) {
	defer s.tape.begin(callRestoreStory).story(story).end()
	s.story = story
	s.doors.Each(func(e ecs.Entity, d *door, o *Object) {
		*d = door{Open: story.Open.Has(o.Definition.ID)}
		s.placeOnPath(e, o.Definition)
	})
}

// Granted returns what a grant would still add to a traveler, and the story that would follow.
func (s *State) Granted(traveler ecs.Entity, g *level.Grant) (gift Gift, story Story) {
	p, story := s.purseOf(traveler), s.story
	if g.Keepsake != "" && !p.Keepsakes.Has(g.Keepsake) {
		gift.Keepsakes = []string{g.Keepsake}
	}
	if len(g.Resources) > 0 && !p.Claims.Has(g.Claim) {
		gift.Resources, gift.Claim = g.Resources, g.Claim
	}
	if s.blueprint.flags.Has(g.Flag) {
		story.Flags = story.Flags.with(g.Flag)
	}
	return gift, story
}

func (t *tape) story(y Story) *tape { return t.text(string(y.Flags)).text(string(y.Open)) }

func (p *playback) story() Story { return Story{Names(p.text()), Names(p.text())} }
