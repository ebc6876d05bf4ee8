package sim

import (
	"sync/atomic"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/ecs/rules"
	"github.com/wayfare/wayfare/internal/rulebook"
	"github.com/wayfare/wayfare/physics"
)

// maxPace is the most by which a game's systems can multiply a limit.
const maxPace = 10

// systems runs a game's predicted systems, and is the engine that they reach.
type systems struct {
	state *State
	step  *rulebook.Step
	// controls is nil if the game has none of its own.
	controls  *rulebook.Column[rules.Controls]
	travelers []ecs.Entity
	paces     rulebook.Column[rulebook.Pace]
	objects   map[string]string // The keys of the level's objects that have been asked for, by id.
	running   atomic.Pointer[rulebook.System]
}

// newSystems returns nil for a game that has neither systems nor controls.
func newSystems(s *State) *systems {
	book := s.authored.Book()
	if len(book.Systems()) == 0 && book.ControlsIn() == nil {
		return nil
	}
	y := &systems{state: s, objects: map[string]string{}}
	if y.step = rulebook.NewStep(y); book.ControlsIn() != nil {
		y.controls = rulebook.ColumnOf[rules.Controls](s.authored, book.ControlsIn())
	}
	return y
}

func (y *systems) run() {
	if y == nil {
		return
	}
	y.travelers = y.travelers[:0]
	y.paces.Clear()
	y.state.players.Each(func(e ecs.Entity, in *Input, _ *Gaze) {
		if y.travelers = append(y.travelers, e); y.controls != nil {
			*y.controls.Ensure(e) = in.Own
		}
	})
	for _, system := range y.Store().Book().Systems() {
		y.running.Store(system)
		y.state.enter(system.Name)
		system.Run(y.step)
	}
	y.running.Store(nil)
}

// Running returns the name of the game's predicted system that is running or has panicked, or "". Any goroutine may call it.
func (s *State) Running() string {
	if s.systems != nil {
		if system := s.systems.running.Load(); system != nil {
			return system.Name
		}
	}
	return ""
}

// heldControls returns what a traveler had down in the last step, which others expect to go on.
func (y *systems) heldControls(traveler ecs.Entity) (held rules.Controls) {
	if y != nil && y.controls != nil && y.controls.Get(traveler) != nil {
		held = *y.controls.Get(traveler)
		held.Pressed = 0
	}
	return held
}

// paceOf returns what the game's systems have made of a walker's or a vehicle's limits, on this tick.
func (s *State) paceOf(e ecs.Entity) rulebook.Pace {
	if s.systems != nil {
		if pace := s.systems.paces.Get(e); pace != nil {
			return *pace
		}
	}
	return rulebook.Pace{Speed: 1, Acceleration: 1, Jump: 1}
}

func (y *systems) Scale(e ecs.Entity, by rulebook.Pace) {
	if !y.state.World.Alive(e) {
		return
	}
	times := func(a, b float32) float32 { return max(0, clamp(a*b, maxPace)) }
	pace := y.state.paceOf(e)
	*y.paces.Ensure(e) = rulebook.Pace{
		Speed: times(pace.Speed, by.Speed), Acceleration: times(pace.Acceleration, by.Acceleration), Jump: times(pace.Jump, by.Jump),
	}
}

func (y *systems) Store() *rulebook.Store { return y.state.authored }
func (y *systems) Tick() uint64           { return y.state.Tick }
func (y *systems) Players() []ecs.Entity  { return y.travelers }

func (y *systems) Object(id string) ecs.Entity {
	key, asked := y.objects[id]
	if !asked {
		if i, known := y.state.blueprint.byID[id]; known {
			key = y.state.keyOf(y.state.blueprint.objects[i].Definition)
			y.objects[id] = key
		}
	}
	return y.state.ByKey(key)
}

func (y *systems) forgetObjects() {
	if y != nil {
		clear(y.objects)
	}
}

func (y *systems) Seat(traveler ecs.Entity) (vehicle ecs.Entity, seat int) {
	if seated := y.state.Seats.Get(traveler); seated != nil {
		return seated.Vehicle, int(seated.Seat)
	}
	return ecs.Entity{}, 0
}

func (y *systems) Movement(traveler ecs.Entity) (forward, right float32) {
	if in := y.state.inputs.Get(traveler); in != nil {
		return in.Forward, in.Right
	}
	return 0, 0
}

func (y *systems) Grounded(traveler ecs.Entity) bool {
	stance := y.state.Stances.Get(traveler)
	return stance != nil && stance.Grounded
}

func (y *systems) Motion(e ecs.Entity) (pose physics.Pose, velocity physics.Vec3) {
	if m := y.state.Motions.Get(e); m != nil {
		return y.state.poseOf(e), m.Velocity
	}
	if y.state.bodies.Has(e) && y.state.Objects.Has(e) {
		return y.state.definition(e).Pose, physics.Vec3{}
	}
	return physics.Pose{Rotation: physics.IdentityQuat()}, physics.Vec3{}
}

func (y *systems) Ray(from, along physics.Vec3, ignore ecs.Entity) (thing ecs.Entity, point, normal physics.Vec3) {
	if inRange := from.Length() <= maxReach && along.Length() <= maxRayLength; !inRange {
		return thing, point, normal
	}
	hit, _ := y.state.physics.CastRay(from, along, physics.Filter{Ignore: y.state.bodyOf(ignore)})
	return y.state.entityOf(hit.Body), hit.Point, hit.Normal
}

func (y *systems) Push(e ecs.Entity, change physics.Vec3) {
	_ = y.state.Push(e, change) // A system runs again and again in clients, where nobody could act on a refusal.
}
