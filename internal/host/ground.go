package host

import "github.com/wayfare/wayfare/internal/protocol"

type (
	// Ground restates a room's terrain: a base, and the brushes since.
	Ground = protocol.Ground
	// Effect is what has become of a cast, for clients to show once.
	Effect = protocol.Effect
)

// The kinds of [Effect].
const (
	CastAccepted = protocol.CastAccepted
	CastLanded   = protocol.CastLanded
	CastRefused  = protocol.CastRefused
)

// GroundName returns the name by which clients fetch the base with a fingerprint.
func GroundName(seed uint64) string { return protocol.GroundName(seed) }

// statement is a room's ground, framed once for all clients.
type statement struct {
	Ground
	// edition is 0 for no ground, and rises with each change.
	edition uint64
	frame   []byte
}

func (s *statement) framed() []byte {
	if s.frame == nil {
		s.frame = protocol.Frame(s.Ground)
	}
	return s.frame
}

// SetGround says what the room's ground is now. Clients hear of it with the next snapshot. It keeps the brushes.
func (b *Broadcaster) SetGround(g Ground) {
	if last := &b.ground; last.edition == 0 || g.Baked != last.Baked || g.Seed != last.Seed || len(g.Brushes) != len(last.Brushes) {
		b.ground = statement{Ground: g, edition: last.edition + 1}
	}
}

// Show has each client that is in the room at the next snapshot show an effect, after any change of the ground.
func (b *Broadcaster) Show(effect Effect) { b.effects = append(b.effects, effect) }

// Show has one client show an effect, unless it is far behind.
func (v *Viewer) Show(effect Effect) {
	if v.keepingUp() {
		v.session.send(v.hop, effect)
	}
}

// tellGround reports whether the client is up to date. One that is far behind is told later.
func (b *Broadcaster) tellGround(v *Viewer) bool {
	if v.groundEdition != b.ground.edition && v.keepingUp() {
		v.groundEdition = b.ground.edition
		v.session.queue(frame{hop: v.hop, data: b.ground.framed()})
	}
	return v.groundEdition == b.ground.edition
}

// showEffects sends all of a capture's effects in one write.
func (b *Broadcaster) showEffects() {
	var frames []byte
	for _, effect := range b.effects {
		frames = append(frames, protocol.Frame(effect)...)
	}
	b.effects = b.effects[:0]
	for _, v := range b.viewers {
		if b.tellGround(v) && frames != nil && v.keepingUp() {
			v.session.queue(frame{hop: v.hop, data: frames})
		}
	}
}
