package sim

import (
	"cmp"
	"fmt"
	"math"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/physics"
)

// The limits on projectiles.
const (
	MaxProjectiles       = 1024
	maxProjectileSpeed   = 2000 // m/s
	maxProjectileRadius  = 10
	maxProjectileGravity = 10
	maxFlightSeconds     = 30
	usualFlightSeconds   = 3
	// leastDrawnRadius keeps a projectile that is only a point in sight.
	leastDrawnRadius = 0.03
)

// Projectile is a ball that flies until it hits something or its time is up. It pushes nothing, and is never saved.
type Projectile struct {
	From, Velocity physics.Vec3
	Radius         float32
	Gravity        float32 // The share of the world's that it feels.
	Seconds        float32 // How long it flies at most; zero means 3.
	// By, which may be zero, launched it. It passes through them, as a [Ray] does through what that ignores.
	By    ecs.Entity
	Label string
	Look  level.Look
}

// flight is on a projectile.
type flight struct {
	by              ecs.Entity
	radius, gravity float32
	ticks           uint32 // At 0 it is spent, and goes as the next step begins.
}

// Launch makes a projectile, which first moves on the next step.
func (s *State) Launch(p Projectile) (ecs.Entity, error) {
	if err := s.checkLaunch(&p); err != nil {
		return ecs.Entity{}, err
	}
	defer s.tape.begin(callLaunch).projectile(&p).end()
	side, upright := 2*max(p.Radius, leastDrawnRadius), physics.Pose{Rotation: physics.IdentityQuat()}
	size := physics.Vec3{X: side, Y: side, Z: side}
	object, err := s.define(&level.Object{
		ID: "projectile", Label: p.Label, Look: p.Look, Pose: upright, Box: size, Parts: []level.Part{{Form: level.Sphere, Size: size, Pose: upright}},
	})
	if err != nil {
		return ecs.Entity{}, err
	}
	motion := Motion{Position: p.From, Rotation: upright.Rotation, Velocity: p.Velocity}
	if heading := p.Velocity.Normalized(); heading != (physics.Vec3{}) {
		motion.Rotation = physics.QuatBetween(forward, heading)
	}
	e := s.conceive(object, s.nextSuffix(), motion)
	s.Identities.Get(e).Kind = KindProjectile
	ticks := math.Ceil(float64(cmp.Or(p.Seconds, usualFlightSeconds)) * physics.TickRate)
	s.flights.Set(e, flight{by: p.By, radius: p.Radius, gravity: float32(p.Gravity * s.blueprint.movement().Gravity), ticks: uint32(ticks)})
	s.announce(e)
	return e, nil
}

func (s *State) checkLaunch(p *Projectile) error {
	if s.projectiles.Len() >= MaxProjectiles {
		return fmt.Errorf("a room has at most %d projectiles in flight", MaxProjectiles)
	}
	if !p.By.IsZero() && s.checkPresent(p.By) != nil {
		return fmt.Errorf("the shooter: %w", ErrNoSuchThing)
	}
	return cmp.Or(
		checkLength("position", p.From, maxReach, "m"), checkLength("velocity", p.Velocity, maxProjectileSpeed, "m/s"),
		checkRange("radius", p.Radius, 0, maxProjectileRadius), checkRange("time in seconds", p.Seconds, 0, maxFlightSeconds),
		checkRange("share of gravity", p.Gravity, -maxProjectileGravity, maxProjectileGravity),
	)
}

// flyProjectiles sweeps each along the whole of its step, so that none passes through a wall at any speed.
func (s *State) flyProjectiles() {
	s.projectiles.Each(func(e ecs.Entity, f *flight, m *Motion) {
		pull := down.Scale(float32(f.gravity * physics.TickSeconds))
		motion := m.Velocity.AddScaled(pull, 0.5).Scale(physics.TickSeconds)
		hit := s.cast(&probe{from: m.Position, motion: motion, radius: f.radius, ignore: f.by})
		m.Velocity, f.ticks = m.Velocity.Add(pull), f.ticks-1
		if !hit.Thing.IsZero() {
			s.report(Event{
				Kind: EventHit, Thing: e, Other: hit.Thing, By: f.by, Key: s.definition(e).Label, Point: hit.Point, Normal: hit.Normal, Velocity: m.Velocity,
			})
			motion, m.Velocity, f.ticks = motion.Normalized().Scale(hit.Distance), physics.Vec3{}, 0
		}
		m.Position = m.Position.Add(motion)
		s.noteChange(e)
	})
}

func (s *State) clearProjectiles() {
	s.chosen = s.chosen[:0]
	s.projectiles.Each(func(e ecs.Entity, f *flight, _ *Motion) {
		if f.ticks == 0 {
			s.chosen = append(s.chosen, e)
		}
	})
	for _, e := range s.chosen {
		s.removeObject(e)
	}
}

func (t *tape) projectile(p *Projectile) *tape {
	if t != nil {
		t.vector(p.From).vector(p.Velocity).floats(p.Radius, p.Gravity, p.Seconds).thing(p.By).text(p.Label)
		t.text(p.Look.Material).number(int64(p.Look.Color)).number(int64(flagIf(p.Look.Tinted, 1))).text(p.Look.Prop)
	}
	return t
}

func (p *playback) projectile() Projectile {
	return Projectile{
		p.vector(), p.vector(), p.float(), p.float(), p.float(), p.thingOrNone(), p.text(),
		level.Look{Material: p.text(), Color: uint32(p.number()), Tinted: p.number() != 0, Prop: p.text()},
	}
}
