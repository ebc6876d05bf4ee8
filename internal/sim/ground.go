package sim

import (
	"math"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/assets/level/ground"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/physics"
)

// lyingHeight is how far above the terrain an item still counts as lying on it, in metres.
const lyingHeight = 0.6

// Ground returns the terrain as it is now, or nil if the level has none.
func (s *State) Ground() *ground.Ground { return s.ground }

// SetGround installs what some brushes have made of the room's ground, all at once. Bodies
// on changed ground wake, and items that lay on it still do. Call it once that is committed.
func (s *State) SetGround(next *ground.Ground, brushes []level.Brush) {
	defer s.tape.begin(callSetGround).brushes(brushes).end()
	before := s.ground
	s.install(next)
	s.looseItems.Each(func(e ecs.Entity, _ *item, m *Motion) {
		for i := range brushes {
			// Only there is the ground sure to be in memory.
			if b := &brushes[i]; abs(m.Position.X-b.X) < 2*b.Radius && abs(m.Position.Z-b.Z) < 2*b.Radius {
				s.keepLying(e, m, before)
				return
			}
		}
	})
}

func (s *State) keepLying(item ecs.Entity, m *Motion, before *ground.Ground) {
	was, _ := before.Terrain().Height(m.Position.X, m.Position.Z)
	now, ok := s.ground.Terrain().Height(m.Position.X, m.Position.Z)
	switch above := m.Position.Y - was; {
	case !ok || now == was:
		return
	case abs(above) < lyingHeight:
		m.Position.Y = now + above
	case above > 0:
		m.Position.Y = max(m.Position.Y, now)
	}
	s.noteChange(item)
}

// RestoreGround is SetGround for a State that has just been populated. Its things may have been saved
// before the last edits, so all of them wake, and items that those have buried come up.
func (s *State) RestoreGround(saved *ground.Ground) {
	defer s.tape.begin(callRestoreGround).ground(saved).end()
	authored := s.ground
	s.install(saved)
	s.Wake()
	s.looseItems.Each(func(e ecs.Entity, _ *item, m *Motion) {
		was, _ := authored.Terrain().Height(m.Position.X, m.Position.Z)
		if now, ok := saved.Terrain().Height(m.Position.X, m.Position.Z); ok && now != was && m.Position.Y < now {
			m.Position.Y = now
			s.noteChange(e)
		}
	})
}

func (s *State) install(g *ground.Ground) {
	if g != s.ground {
		s.ground = g
		s.physics.SetTerrain(s.bodyOf(s.ByKey(TerrainKey)), g.Terrain())
	}
}

// SetGround has the prediction use the room's ground as the client now has it, if there is any.
func (p *Prediction) SetGround(g *ground.Ground) {
	if g != nil && p.state.ground != nil {
		p.state.install(g)
	}
}

// Blast throws bodies and walkers away from a point and up, adding to the motion that they
// have now: a speed in m/s at the point, easing to none once they are clear of a radius.
func (s *State) Blast(at physics.Vec3, radius, speed float32) {
	defer s.tape.begin(callBlast).vector(at).floats(radius, speed).end()
	s.moving.Each(func(e ecs.Entity, m *Motion) {
		away := m.Position.Sub(at)
		share, kind := 1-away.Length()/(radius+s.Radius(e)), s.kind(e)
		if share <= 0 || s.isFixture(e) || kind == KindItem || kind == KindProjectile || s.Seats.Has(e) || s.IsFlying(e) {
			return
		}
		away.Y = 0
		m.Velocity, m.Asleep = m.Velocity.AddScaled(away.Scale(1/radius).Add(up).Normalized(), float32(speed*share)), false
		if stance := s.Stances.Get(e); stance != nil {
			*stance = Stance{}
		}
		s.sync(e)
	})
}

func (t *tape) brushes(list []level.Brush) *tape {
	return spellList(t, list, func(b level.Brush) { t.text(string(b.Encode())) })
}

func (t *tape) ground(g *ground.Ground) *tape {
	if t != nil {
		t.text(string(g.Encode()))
	}
	return t
}

// edit builds the recorded brushes again.
func (p *playback) edit() (*ground.Ground, []level.Brush) {
	brushes := listOf(p, func() level.Brush {
		b, err := level.DecodeBrush(p.bytes())
		if err != nil {
			p.fail("its brush is malformed: %w", err)
		}
		return *b
	})
	next, err := p.state.ground.Edit(brushes...).Build(math.MaxInt)
	if err != nil {
		p.fail("its edit cannot be built: %w", err)
	}
	return next, brushes
}

func (p *playback) ground() *ground.Ground { return p.groundOn(p.state.ground) }

func (p *playback) groundOn(authored *ground.Ground) *ground.Ground {
	saved, err := authored.Decode(p.bytes())
	if err != nil {
		p.fail("its ground is malformed: %w", err)
	}
	return saved
}

func (p *playback) float() float32 { return checked(p, p.in.Float()) }
