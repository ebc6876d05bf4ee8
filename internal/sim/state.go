// Package sim is the game: its components, and the systems that make one tick.
// A step is a pure function of the state and the inputs. It does no I/O, reads
// no clock, allocates nothing once warm, and gives the same bits everywhere.
//
// What must outlast a crash (a pickup, a crossing) is not done by a step. The
// step leaves a [Request], and the room makes the change once it is committed.
package sim

import (
	"github.com/wayfare/wayfare/assets/level/ground"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/physics"
)

// State is one room's simulation. It is not safe for concurrent use.
type State struct {
	*Entities
	// Tick is the number of steps so far.
	Tick uint64

	blueprint  *Blueprint
	room       string
	physics    *physics.World
	ground     *ground.Ground // Nil without a terrain.
	lastSerial uint32
	story      Story
	systems    *systems // Nil unless the game has some.
	// roomEdition counts the writes to the room's own components.
	roomEdition uint64
	fates       map[string]fate // By key.
	redefined   []uint32        // Serials, for TakeRedefined.

	bodies   *ecs.Map[body]
	vehicles *ecs.Map[vehicle]
	walkers  *ecs.Map[walker]
	paths    *ecs.Map[path]
	items    *ecs.Map[item]
	joints   *ecs.Map[joint]
	trails   *ecs.Map[trail]
	inputs   *ecs.Map[Input]
	heldBy   *ecs.Relation[Held]

	things     ecs.Query1[Identity]
	moving     ecs.Query1[Motion]
	joined     ecs.Query2[joint, Motion]
	carts      ecs.Query3[vehicle, Object, Motion]
	platforms  ecs.Query2[path, body]
	players    ecs.Query2[Input, Gaze]
	people     ecs.Query2[Motion, Prompt]
	onFoot     ecs.Query3[walker, Input, Gaze]
	seated     ecs.Query3[Seated, Motion, Gaze]
	flyers     ecs.Query2[Input, Motion]
	carried    ecs.Query3[Carried, Stance, Motion]
	looseItems ecs.Query2[item, Motion]
	heldItems  ecs.Query2[Held, Object]
	doors      ecs.Query2[door, Object]
	usables    ecs.Query2[usable, Object]
	crossers   ecs.Query2[trail, Motion]

	verbState

	requests []Request
	// chosen lists the entities that a system will change once its query is over.
	chosen []ecs.Entity
	// lost lists those that fell out of the world, or were crushed, in this step.
	lost   []ecs.Entity
	moved  []crosser // Scratch.
	throws []throw

	// Observer, if set, hears which part of a step, or which of a game's systems, runs next. It must change nothing.
	Observer func(part string)
}

// NewState returns a room at a tick with its scenery only; see [State.Populate].
// The room's name goes into the keys of the things that it authors.
func NewState(b *Blueprint, room string, tick uint64) *State { return newState(b, room, tick, false) }

func newState(b *Blueprint, room string, tick uint64, predicting bool) *State {
	n := NewReplica(b.rules)
	w := n.World
	s := &State{
		Entities: n, Tick: tick, blueprint: b, ground: b.ground, room: room, physics: physics.NewWorld(b.physicsSettings()), fates: map[string]fate{},

		bodies:   ecs.MapOf[body](w),
		vehicles: ecs.MapOf[vehicle](w),
		walkers:  ecs.MapOf[walker](w),
		paths:    ecs.MapOf[path](w),
		items:    ecs.MapOf[item](w),
		joints:   ecs.MapOf[joint](w),
		trails:   ecs.MapOf[trail](w),
		inputs:   ecs.MapOf[Input](w),
		heldBy:   ecs.RelationOf[Held](w),

		things:     ecs.NewQuery1[Identity](w),
		moving:     ecs.NewQuery1[Motion](w),
		joined:     ecs.NewQuery2[joint, Motion](w),
		carts:      ecs.NewQuery3[vehicle, Object, Motion](w),
		platforms:  ecs.NewQuery2[path, body](w),
		players:    ecs.NewQuery2[Input, Gaze](w),
		people:     ecs.NewQuery2[Motion, Prompt](w),
		onFoot:     ecs.NewQuery3[walker, Input, Gaze](w),
		seated:     ecs.NewQuery3[Seated, Motion, Gaze](w),
		flyers:     ecs.NewQuery2[Input, Motion](w, ecs.Without[walker](), ecs.Without[Seated]()),
		carried:    ecs.NewQuery3[Carried, Stance, Motion](w),
		looseItems: ecs.NewQuery2[item, Motion](w),
		heldItems:  ecs.NewQuery2[Held, Object](w),
		doors:      ecs.NewQuery2[door, Object](w),
		usables:    ecs.NewQuery2[usable, Object](w),
		crossers:   ecs.NewQuery2[trail, Motion](w, ecs.Without[Seated](), ecs.Without[joint]()),
	}
	s.systems = newSystems(s)
	n.authored.OnWrite(s.wrote)
	s.prepareVerbs()
	s.predicting = predicting
	s.buildScenery()
	return s
}

// Step advances the room by one tick, and uses the inputs up.
func (s *State) Step() {
	defer s.tape.begin(callStep).end()
	s.Tick++
	s.requests, s.lost = s.requests[:0], s.lost[:0]

	s.beginStep()
	s.look()
	s.pressButtons()
	s.systems.run()
	s.enter("movement")
	s.walk()
	s.fly()
	s.drive()
	s.followPaths()
	s.latchDoors()
	s.beforePhysics()

	s.enter("physics")
	s.physics.Step()

	s.enter("aftermath")
	s.noteCrashes()
	s.publishBodies()
	s.publishWalkers()
	s.carryRiders()
	s.throwRiders()
	s.knockRidersOff()
	s.afterPhysics()
	s.watchDoorways()
	s.rescueLost()
	s.followCarriers()
	s.updatePrompts()
	s.endStep()
	s.clearInputs()
	s.tape.appendDigest()
}

func (s *State) enter(part string) {
	if s.Observer != nil {
		s.Observer(part)
	}
}

// SetInput gives a traveler its input for the next step. Without one it is neutral.
func (s *State) SetInput(traveler ecs.Entity, in Input) {
	s.tape.input(traveler, in)
	*s.inputs.Get(traveler) = in.Clamped()
}

// TravelerCount returns the number of travelers, guests included.
func (s *State) TravelerCount() int { return s.people.Len() }

func (s *State) look() {
	s.players.Each(func(_ ecs.Entity, in *Input, gaze *Gaze) {
		if in.Looking {
			*gaze = in.Gaze
		}
	})
}

func (s *State) clearInputs() {
	s.players.Each(func(e ecs.Entity, in *Input, _ *Gaze) {
		*s.intents.Get(e), *in = intent{in.Forward, in.Right, in.Handbrake}, Input{}
	})
}
