package earthworks

// A room's ground lasts as rows of its own. One piece for each tile holds what the older
// brushes have made of it. The log is written by every round, and holds the rest:
//
//	format    1 byte
//	recipe    varint   the fingerprint of the authored ground
//	casts     varint   how many have been accepted, ever
//	baked     varint   how many brushes the pieces hold, then their fingerprint (varint)
//	brushes   count, then each (bytes)
//	accepted  count, then each cast's number, caster (bytes), from and at (3 floats each) and skill (bytes)

import (
	"fmt"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/assets/level/ground"
	"github.com/wayfare/wayfare/internal/wire"
	"github.com/wayfare/wayfare/physics"
)

const logFormat = 1

// Cast is one use of a skill.
type Cast struct {
	Number uint64
	// Caster is a traveler's key, or empty.
	Caster   string
	From, At physics.Vec3
	Skill    *level.Skill
}

// Brush returns the skill's brush, where it was cast.
func (c *Cast) Brush() level.Brush {
	b := c.Skill.Brush
	if b.X, b.Z = c.At.X, c.At.Z; b.Kind == level.Flatten {
		b.Amount += c.At.Y
	}
	return b
}

// log is never changed in place, since clients' statements share its brushes.
type log struct {
	recipe   ground.Fingerprint
	casts    uint64
	baked    uint64
	seed     ground.Fingerprint
	brushes  [][]byte
	accepted []Cast
}

func (l *log) encode() []byte {
	b := []byte{logFormat}
	for _, v := range [...]uint64{uint64(l.recipe), l.casts, l.baked, uint64(l.seed), uint64(len(l.brushes))} {
		b = wire.AppendUint(b, v)
	}
	for _, brush := range l.brushes {
		b = wire.AppendBytes(b, brush)
	}
	b = wire.AppendUint(b, uint64(len(l.accepted)))
	for _, c := range l.accepted {
		b = wire.AppendBytes(wire.AppendUint(b, c.Number), c.Caster)
		for _, v := range [...]float32{c.From.X, c.From.Y, c.From.Z, c.At.X, c.At.Y, c.At.Z} {
			b = wire.AppendFloat(b, v)
		}
		b = wire.AppendBytes(b, c.Skill.Encode())
	}
	return b
}

func decodeLog(data []byte) (l log, err error) {
	r := wire.NewReader(data)
	if format := r.Byte(); format != logFormat {
		return l, fmt.Errorf("the log of the ground has format %d, and this version reads format %d", format, logFormat)
	}
	l.recipe, l.casts, l.baked, l.seed = ground.Fingerprint(r.Uint()), r.Uint(), r.Uint(), ground.Fingerprint(r.Uint())
	for range r.Count() {
		l.brushes = append(l.brushes, r.Bytes())
	}
	point := func() physics.Vec3 { return physics.Vec3{X: r.Float(), Y: r.Float(), Z: r.Float()} }
	for range r.Count() {
		c := Cast{Number: r.Uint(), Caster: r.Text(), From: point(), At: point()}
		if c.Skill, err = level.DecodeSkill(r.Bytes()); err != nil {
			r.Fail(err)
		}
		l.accepted = append(l.accepted, c)
	}
	if err := r.Finish(); err != nil {
		return log{}, fmt.Errorf("the log of the ground is malformed: %w", err)
	}
	return l, nil
}
