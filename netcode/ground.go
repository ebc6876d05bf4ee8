package netcode

import (
	"fmt"
	"math"
	"slices"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/assets/level/ground"
	"github.com/wayfare/wayfare/internal/protocol"
)

// maxGrounds is how many edited grounds a client keeps, for when it returns to their rooms.
const maxGrounds = 8

// statement is what the server last said of a room's ground.
type statement struct {
	baked   uint64
	brushes []level.Brush
	// prints has the fingerprint of the base, and then after each brush.
	prints []ground.Fingerprint
}

// keptGround is an edited ground of a release.
type keptGround struct {
	release string
	*ground.Ground
}

func (p *replica) takeGround(m protocol.Ground) error {
	room := p
	if m.Vista != 0 {
		if room = p.outlook.vista(m.Vista); room == nil {
			return errNoVista
		}
	}
	told := &statement{baked: m.Baked, prints: []ground.Fingerprint{ground.Fingerprint(m.Seed)}}
	for i, encoded := range m.Brushes {
		b, err := level.DecodeBrush(encoded)
		if err != nil {
			return err
		}
		told.brushes, told.prints = append(told.brushes, *b), append(told.prints, told.prints[i].After(*b))
	}
	room.told = told
	return nil
}

// shape brings a room's ground to what was last said of it, from the nearest that the client
// has on the way there. If it has none, shape returns the name of the base to fetch.
func (l *library) shape(room *replica) (wanted string, err error) {
	told := room.told
	if told == nil || room.authored == nil || room.outdated {
		return "", nil
	}
	start, done := l.nearest(room)
	if start == nil {
		wanted = protocol.GroundName(uint64(told.prints[0]))
		i := slices.IndexFunc(l.bases, func(b base) bool { return b.name == wanted })
		switch {
		case told.baked == 0:
			return "", nil // It is that of another level, and the news of one or the other is on its way.
		case i < 0:
			return wanted, nil
		}
		start, err = room.authored.Decode(l.bases[i].encoded)
		if l.bases = slices.Delete(l.bases, i, i+1); err != nil {
			return wanted, nil //nolint:nilerr // It was spoilt on its way, and is asked for again.
		}
	}
	next := start
	if brushes := told.brushes[done:]; len(brushes) > 0 {
		if next, err = start.Edit(brushes...).Build(math.MaxInt); err != nil {
			return "", fmt.Errorf("the ground cannot be built: %w", err)
		}
	}
	if next != room.ground {
		l.keepGround(keptGround{room.hash, next}, start)
		if room.ground = next; room.predictor != nil {
			room.predictor.stale = true
		}
	}
	return "", nil
}

// nearest returns the ground that has the most of a room's brushes on it already, and how many.
func (l *library) nearest(room *replica) (start *ground.Ground, done int) {
	consider := func(g *ground.Ground) {
		if i := slices.Index(room.told.prints, g.Fingerprint()); i >= 0 && (start == nil || i > done) {
			start, done = g, i
		}
	}
	if room.ground != nil {
		consider(room.ground)
	}
	consider(room.authored)
	for _, kept := range l.grounds {
		if kept.release == room.hash {
			consider(kept.Ground)
		}
	}
	return start, done
}

func (l *library) keepGround(g keptGround, replaced *ground.Ground) {
	l.grounds = append(slices.DeleteFunc(l.grounds, func(other keptGround) bool { return other.Ground == replaced }), g)
	l.grounds = slices.Delete(l.grounds, 0, max(0, len(l.grounds)-maxGrounds))
}

// hasGround reports whether the room can be simulated: it has its terrain, or needs none.
func (p *replica) hasGround() bool { return p.authored == nil || p.ground != nil }

func effectOf(m protocol.Effect) Event {
	switch m.Kind {
	case protocol.CastAccepted:
		return Cast{Number: m.Number, Skill: m.Skill, Caster: m.Text, From: m.From, At: m.At}
	case protocol.CastLanded:
		return Impact{Number: m.Number, Skill: m.Skill, At: m.At, Radius: m.Radius}
	default:
		return Refused{Skill: m.Skill, Reason: m.Text}
	}
}
