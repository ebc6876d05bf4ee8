// Package rigid keeps the bodies of a world: their state, which are near which, their contacts, and queries against them.
//
// Bodies are numbered from 1 by the caller. Nothing here checks its arguments.
package rigid

import (
	"slices"

	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/kernel"
	"github.com/wayfare/wayfare/physics/internal/layout"
	"github.com/wayfare/wayfare/physics/internal/solver"
	"github.com/wayfare/wayfare/physics/internal/terrain"
	"github.com/wayfare/wayfare/physics/internal/tree"
	"github.com/wayfare/wayfare/physics/internal/tuning"
)

// Kind says what moves a body. Kinds are bits, so that a filter can hold several.
type Kind uint8

// The kinds of body.
const (
	Static Kind = 1 << iota
	Kinematic
	Dynamic
	AnyKind = Static | Kinematic | Dynamic
)

// Traits are what the kernels need not know about a body.
type Traits struct {
	Collider
	Kind              Kind
	Mass              float32
	Friction          float32
	Restitution       float32
	RollingResistance float32
	Sleepless         bool

	motion     int32 // 0 for a body that is static or asleep
	leaf       int32
	firstPair  int32
	contacts   int32 // manifolds
	firstJoint int32
	target     int32       // its place in Scene.targets, plus 1
	padded     geom.Bounds // as in its tree
	core       float32     // the radius about each part's centre that stays out of walls; huge unless it is dynamic
	shelved    bool        // it is in Scene.shelf, from falling asleep until it next leaves its padded bounds
	pressed    bool        // into an unyielding body by more than that
	heldAt     int64       // the last tick in which it was taken back
	rolling    geom.Vec3   // the impulse of its rolling resistance
	course     geom.Vec3   // the shift that its contacts foresee, if it was a suspect in the last tick
	lid        terrain.Lid // on the terrain that was last under it
	rest
}

// Scene is a set of bodies.
type Scene struct {
	Bodies  []layout.Body // body 0 is scratch space
	Traits  []Traits
	Joints  []Joint
	Gravity geom.Vec3

	counts
	static, mobile  tree.Tree
	shelf           tree.Tree          // of sleepers, so that what moves has a small tree to move in
	moving          []layout.BodyBatch // the body in lane n, counted through all batches, has motion n + 1
	targets         []target
	pairs           pool[pair]
	manifolds       pool[layout.Manifold]
	solved, watched bitset  // the pairs that the solver takes, and those between a sleeper and something awake
	stirredJoints   bitset  // those with a body that is awake
	dozed           []int32 // the bodies that the last Step put to sleep
	woke            bool    // something has, since Rouse

	scratch
}

type counts struct {
	movingCount int
	mobileCount int // awake or not
	bouncyCount int
	wheelCount  int
	rollerCount int
	ticks       int64 // in which anything was awake
}

// scratch holds nothing from one tick to the next.
type scratch struct {
	narrowPhase
	solver                  solver.Solver
	wheels                  []layout.Wheel
	impacts                 []impact
	found, island, suspects []int32
	lighter                 []int32
}

// NewScene returns an empty scene.
func NewScene(gravity geom.Vec3) *Scene {
	return &Scene{
		Bodies: make([]layout.Body, 1), Traits: make([]Traits, 1), Gravity: gravity,
		pairs: newPool[pair](), manifolds: newPool[layout.Manifold](), Joints: make([]Joint, 1),
		scratch: scratch{narrowPhase: newNarrowPhase(), wheels: make([]layout.Wheel, 1)},
	}
}

// Step moves every body through one tick.
func (s *Scene) Step() {
	if s.dozed = s.dozed[:0]; s.movingCount == 0 {
		return
	}
	if s.woke {
		s.Rouse()
	}
	s.ticks++
	s.collide()
	s.queueJoints()
	if s.bouncyCount > 0 {
		s.foreseeImpacts()
	}
	if s.rollerCount > 0 {
		s.queueRollers()
	}
	s.solver.Step(solver.Tables{Moving: s.moving, Count: s.movingCount, Bodies: s.Bodies, Manifolds: s.manifolds.items, Wheels: s.wheels})
	s.wheels = s.wheels[:1]
	s.bounce()
	s.reachTargets()
	kernel.Derive(s.moving, s.Bodies)
	s.follow()
	s.holdBack()
	if s.ticks%tuning.RestTicks == 0 {
		s.review()
	}
}

// follow brings the broad phase up to date, and picks the bodies for holdBack.
func (s *Scene) follow() {
	for i := range s.moving {
		batch := &s.moving[i]
		for _, body := range batch.Body[:batch.Count] {
			t, b := &s.Traits[body], &s.Bodies[body]
			if b.Travelled > t.core || t.pressed {
				if s.mayHaveTunnelled(body) {
					s.suspects = append(s.suspects, body)
				}
				t.pressed = false
			}
			if !t.padded.Contains(&b.Bounds) {
				s.reinsert(body)
			}
		}
	}
}

// AddWheel has a wheel of a dynamic body stand on another body during the next Step. The caller fills it in. A
// sleeper's is ignored.
func (s *Scene) AddWheel(body, ground int32) *layout.Wheel {
	if s.Asleep(body) {
		return &s.wheels[0]
	}
	record, on := len(s.wheels), &s.Traits[ground]
	s.wheels = s.wheels[:record+1]
	s.solver.Wheels.Add(int32(record), s.Traits[body].motion, on.motion, on.Kind == Dynamic)
	return &s.wheels[record]
}

// AddLoad has a force act at a point of a dynamic body during the next Step, unless it sleeps.
func (s *Scene) AddLoad(body int32, force, point geom.Vec3) {
	if s.Asleep(body) {
		return
	}
	torque := point.Sub(s.Bodies[body].Box.Center).Cross(force)
	s.solver.Loads = append(s.solver.Loads, solver.Load{Motion: s.Traits[body].motion, Force: force, Torque: torque})
}

// ReserveWheels changes the number of wheels that a tick may have.
func (s *Scene) ReserveWheels(change int) {
	s.wheelCount += change
	s.Reserve()
}

// ReserveLoads makes room for a number of loads.
func (s *Scene) ReserveLoads(count int) { s.solver.Loads = slices.Grow(s.solver.Loads, count) }

// Reserve makes room, as bodies arrive, for what a heap of them needs, so that ticks seldom have to.
func (s *Scene) Reserve() {
	const pairsPerBody, manifoldsPerBody = 10, 3
	s.pairs.reserve(pairsPerBody * s.mobileCount)
	s.solved, s.watched = withRoom(s.solved, cap(s.pairs.items)/64+1), withRoom(s.watched, cap(s.pairs.items)/64+1)
	s.manifolds.reserve(manifoldsPerBody * s.mobileCount)
	s.solver.Reserve(s.mobileCount, manifoldsPerBody*s.mobileCount, s.wheelCount)
	s.solver.Joints, s.solver.Rollers = withRoom(s.solver.Joints, len(s.Joints)-1), withRoom(s.solver.Rollers, s.rollerCount)
	if s.bouncyCount > 0 {
		s.impacts = withRoom(s.impacts, manifoldsPerBody*s.mobileCount)
	}
	s.suspects, s.lighter = withRoom(s.suspects, s.mobileCount), withRoom(s.lighter, s.mobileCount)
	s.mobile.Reserve(s.mobileCount)
	s.shelf.Reserve(s.mobileCount)
	s.moving = withRoom(s.moving, s.mobileCount/layout.Width+1)
	s.dozed, s.island = withRoom(s.dozed, s.mobileCount), withRoom(s.island, s.mobileCount)
	s.wheels = slices.Grow(s.wheels, s.wheelCount)
	s.found = slices.Grow(s.found[:0], len(s.Bodies))
}
