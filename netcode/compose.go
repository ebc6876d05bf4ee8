package netcode

import (
	"cmp"
	"slices"
	"time"

	"github.com/wayfare/wayfare/internal/protocol"
)

const (
	// visitorBit is in the serials of an island that is shown in the room that it is crossing to.
	visitorBit = 1 << 30
	// behindRange is how far, in metres, the way back is shown.
	behindRange = 12
	// unveilRange is how near a walk-through doorway that is no window opens to those who will pass it.
	unveilRange = 6
)

// draw works out where each of the room's things is.
func (p *replica) draw(m *moment) {
	p.views++
	for _, tracks := range [...][]*track{p.leaving, p.tracks} {
		for _, t := range tracks {
			p.drawOnce(t, m)
		}
	}
	p.leaving = slices.DeleteFunc(p.leaving, func(t *track) bool { return t.hidden || t.shownTick > t.until })
}

// drawOnce draws a thing, which may be nil, after what carries it now and what did in the last view.
func (p *replica) drawOnce(t *track, m *moment) {
	if t == nil || t.view == p.views || len(t.received) == 0 || t.hidden {
		return
	}
	t.view = p.views
	s := t.sampleAt(m)
	p.drawOnce(s.carrier, m)
	p.drawOnce(t.shown.carrier, m)
	if (s.carrier == nil || s.carrier.seen) && (t.seen || p.isDue(t, &s, m)) {
		t.draw(&s, m)
		p.drawn = true
	}
}

// drawBeyond draws each room that is linked, once.
func (p *replica) drawBeyond(m moment, now time.Duration) {
	eye := m.eye
	for l := range p.linked {
		m.tick, m.eye = l.room.clock.tickToShow(now), l.shift.Apply(eye)
		l.room.draw(&m)
	}
}

// linked yields a link to each other room that can be seen from this one.
func (p *replica) linked(yield func(*link) bool) {
	links := p.outlook.links
	isNew := func(l *link, before []link) bool {
		return l.room != p && !slices.ContainsFunc(before, func(other link) bool { return other.room == l.room })
	}
	for i := range links {
		if isNew(&links[i], links[:i]) && !yield(&links[i]) {
			return
		}
	}
	if crossing := p.passage(); crossing != nil && isNew(&crossing.link, links) {
		yield(&crossing.link)
	}
}

// compose fills the room's scene with what was drawn, but for an island that is crossing.
func (p *replica) compose(crossing *passage) {
	things := p.scene.Things[:0]
	for _, tracks := range [...][]*track{p.tracks, p.leaving} {
		for _, t := range tracks {
			if !t.isVisible() {
				continue
			}
			if holder := p.track(t.drawn.Holder); holder != nil {
				t.drawn.Pose = holder.drawn.Pose
			}
			if crossing == nil || !crossing.carries(p, t) {
				things = append(things, Thing{&t.Description, t.drawn})
			}
		}
	}
	if len(p.leaving) > 0 {
		slices.SortFunc(things, func(a, b Thing) int { return cmp.Compare(a.Serial, b.Serial) })
	}
	p.scene = Scene{Room: p.Room, Title: p.Title, Release: cmp.Or(p.hash, p.World.Release), Level: p.level, Ground: p.ground, Things: things}
}

// showCrossing makes a view that of the room to which the traveler is predicted to have passed.
func (p *replica) showCrossing(v *View, crossing *passage) {
	scene := &crossing.room.scene
	for _, t := range p.tracks {
		if !t.isVisible() || !crossing.carries(p, t) {
			continue
		}
		t.visitor = t.Description
		thing := Thing{&t.visitor, t.drawn.moved(crossing.shift, t.shown.upright)}
		for _, serial := range [...]*uint32{&thing.Serial, &thing.Support, &thing.Vehicle, &thing.Holder} {
			if *serial != 0 {
				*serial |= visitorBit
			}
		}
		scene.Things = append(scene.Things, thing)
	}
	v.Scene = *scene
	v.Self = v.Thing(p.Self | visitorBit)
	v.Openings = append(v.Openings, Opening{Near: crossing.far, Far: crossing.near, Beyond: &p.scene, Transform: crossing.shift, Live: true, Behind: true})
}

// showOpenings makes a view that of the room itself.
func (p *replica) showOpenings(v *View) {
	v.Scene, v.Prompt = p.scene, p.prompt()
	if v.Self = v.Thing(p.Self); v.Self == nil {
		return
	}
	for _, l := range p.outlook.links {
		distance := v.Self.Pose.Position.Sub(l.near.Position).Length()
		if l.behind && distance > behindRange {
			p.outlook.came, p.outlook.behind = "", nil
			p.relink() // The way back is the last link.
			return
		}
		open := l.near.Window || l.behind || l.passage == protocol.Reserved && distance < unveilRange
		v.Openings = append(v.Openings, Opening{
			Near: l.near, Far: l.far, Beyond: &l.room.scene, Transform: l.shift.Inverse(), Live: open && (l.room.live || l.room == p) && l.room.hasGround(), Behind: l.behind,
		})
	}
}
