package netcode_test

import (
	"testing"
	"time"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/ecs/rules"
	"github.com/wayfare/wayfare/internal/lossy"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/physics"
)

// gallery is a room that keeps its history, whose players have a trigger, and whose duck flies in circles.
type gallery struct {
	*rig
	fire rules.Button
}

func newGallery(t *testing.T, objects ...level.Object) gallery {
	book := rules.New()
	fire := book.Button("fire")
	book.System("circle", func(s *rules.Step) {
		duck := s.Object("duck")
		s.Push(duck, physics.QuatFromYaw(0.05).Rotate(s.Velocity(duck)).Sub(s.Velocity(duck)))
	})
	g := gallery{newRuledRig(t, book, 0, objects...), fire}
	g.state.KeepHistory()
	return g
}

// shoot has a player fire 20 times at where their view has a thing, straight down from above it.
// It returns how many shots hit as the player saw the room, and as the room then was.
func (g gallery) shoot(p *player, target ecs.Entity) (asSeen, asItWas int) {
	const shots, every = 20, 15
	var aimed []physics.Vec3
	frames, move := 0, g.afterTick
	p.frame = func(*netcode.View) {}
	g.run(3 * time.Second)
	p.frame = func(v *netcode.View) {
		if frames++; frames%every == 0 && frames <= shots*every {
			aimed = append(aimed, v.Thing(g.state.SerialOf(target)).Pose.Position)
			p.Hold(g.fire, true)
			p.Hold(g.fire, false)
		}
	}
	g.afterTick = func() {
		if g.fire.Pressed(g.state, p.self) {
			ray := sim.Ray{From: aimed[0].Add(physics.Vec3{Y: 5}), Direction: physics.Vec3{Y: -1}, Length: 10}
			if hit, _ := g.state.RayAsSeen(ray, g.broadcaster.SightOf(p.viewer)); hit.Thing == target {
				asSeen++
			}
			if hit, _ := g.state.Ray(ray); hit.Thing == target {
				asItWas++
			}
			aimed = aimed[1:]
		}
		if move != nil {
			move()
		}
	}
	g.run(shots*every*tickLength + time.Second)
	g.afterTick = move
	return asSeen, asItWas
}

func TestAShotHitsWhatItsPlayerSaw(t *testing.T) {
	t.Parallel()
	jittery := lossy.Conditions{Delay: 50 * time.Millisecond, Jitter: 10 * time.Millisecond}
	for name, c := range map[string]struct {
		link     lossy.Conditions
		distance float32
		predicts bool
		hits     int
	}{
		"far":                     {jittery, 60, true, 20},
		"near, and so predicted":  {jittery, 2, true, 20},
		"near, with no predictor": {jittery, 2, false, 20},
		"over 250 ms ago":         {lossy.Conditions{Delay: 200 * time.Millisecond}, 60, true, 0},
	} {
		// It is 0.3 m wide, and swings 0.15 m a tick.
		g := newGallery(t, level.Object{ID: "duck", Box: physics.Vec3{X: 0.3, Y: 0.3, Z: 0.3}, Pose: at(-3, 3, -c.distance), Kinematic: true})
		duck, _ := g.thing("duck")
		g.must(g.state.SetVelocity(duck, physics.Vec3{Z: 9}))
		join := g.watch
		if c.predicts {
			join = g.join
		}
		if hits, _ := g.shoot(join(c.link, 0, 0, 0), duck); hits != c.hits {
			t.Errorf("%s: %d shots hit, want %d", name, hits, c.hits)
		}
	}
}

func TestAShotHitsAWalkerOnTheShootersOwnDeck(t *testing.T) {
	t.Parallel()
	g := newGallery(t, level.Object{ID: "barge", Box: physics.Vec3{X: 14, Y: 0.4, Z: 14}, Pose: at(0, 0.3, 0), Friction: 0.6, Kinematic: true})
	p, walker := g.join(lossy.Conditions{Delay: 60 * time.Millisecond}, 0, 0.5, 5), g.add("walker", 2, 0.5, 0)
	barge, _ := g.thing("barge")
	g.run(time.Second)
	g.must(g.state.SetVelocity(barge, physics.Vec3{X: 10}))
	g.afterTick = func() {
		g.state.SetInput(walker, sim.Input{Forward: 1, Looking: true, Gaze: sim.Gaze{Yaw: float32(g.state.Tick) / 30}})
	}
	if asSeen, asItWas := g.shoot(p, walker); asSeen != 20 || asItWas != 0 {
		t.Errorf("of 20 shots, %d hit as they were seen, and %d would have without that", asSeen, asItWas)
	}
}
