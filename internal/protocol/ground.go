package protocol

import (
	"fmt"

	"github.com/wayfare/wayfare/internal/wire"
	"github.com/wayfare/wayfare/physics"
)

// Ground restates a room's terrain: a base, and the brushes since.
type Ground struct {
	// Vista is 0 for the traveler's own room.
	Vista uint32
	// Baked is how many brushes the base holds. With none it is the authored ground, and
	// otherwise it is fetched by [GroundName]. Seed is its fingerprint.
	Baked, Seed uint64
	Brushes     [][]byte // As level.Brush encodes them.
}

// GroundName returns the name under which a base is served, as if it were a release.
func GroundName(seed uint64) string { return fmt.Sprintf("ground-%016x", seed) }

func (m Ground) append(b []byte) []byte { return m.AppendFields(append(b, kindGround)) }

// AppendFields appends the message without its kind.
func (m *Ground) AppendFields(b []byte) []byte {
	b = wire.AppendUint(wire.AppendUint(wire.AppendUint(b, uint64(m.Vista)), m.Baked), m.Seed)
	b = wire.AppendUint(b, uint64(len(m.Brushes)))
	for _, brush := range m.Brushes {
		b = wire.AppendBytes(b, brush)
	}
	return b
}

// ReadGround reads what [Ground.AppendFields] wrote.
func ReadGround(r *wire.Reader) Ground {
	m := Ground{Vista: readUint32(r), Baked: r.Uint(), Seed: r.Uint()}
	for range r.Count() {
		m.Brushes = append(m.Brushes, r.Bytes())
	}
	return m
}

// EffectKind says what has become of a cast.
type EffectKind uint8

// The kinds of effect.
const (
	CastAccepted EffectKind = iota // Text is the caster's key.
	CastLanded
	CastRefused // Text is the reason.
)

// Effect is something to show once. No state depends on it.
type Effect struct {
	Kind        EffectKind
	Number      uint64
	Skill, Text string
	From, At    physics.Vec3
	Radius      float32
}

func (m Effect) append(b []byte) []byte {
	b = wire.AppendBytes(wire.AppendBytes(wire.AppendUint(append(b, kindEffect, byte(m.Kind)), m.Number), m.Skill), m.Text)
	for _, v := range [...]float32{m.From.X, m.From.Y, m.From.Z, m.At.X, m.At.Y, m.At.Z, m.Radius} {
		b = wire.AppendFloat(b, v)
	}
	return b
}

func readEffect(r *wire.Reader) Effect {
	return Effect{
		Kind: EffectKind(r.UintUpTo(uint64(CastRefused))), Number: r.Uint(), Skill: r.Text(), Text: r.Text(),
		From: readVector(r), At: readVector(r), Radius: r.Float(),
	}
}

func readVector(r *wire.Reader) physics.Vec3 {
	return physics.Vec3{X: r.Float(), Y: r.Float(), Z: r.Float()}
}
