// Package solver moves bodies through one tick, subject to their contacts, wheels and joints.
//
// A tick is several substeps on the same contact points. Each solves soft contacts, moves the bodies, and then relaxes
// the contacts to take back the speed that only served to push bodies apart.
package solver

import (
	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/kernel"
	"github.com/wayfare/wayfare/physics/internal/layout"
	"github.com/wayfare/wayfare/physics/internal/tuning"
)

// Constraints are those of one kind, kept apart by whether body B is static.
type Constraints struct{ Moving, Static Queue }

// Add queues a constraint between two motions. A static body's motion is 0.
func (c *Constraints) Add(record, a, b int32, dynamicB bool) {
	queue := &c.Moving
	if b == 0 {
		queue = &c.Static
	}
	queue.Add(record, a, b, dynamicB)
}

// Load is a force that acts on a motion for one tick.
type Load struct {
	Motion        int32
	Force, Torque geom.Vec3
}

// Solver holds the constraints and loads of the next tick, and the scratch space to solve them in.
type Solver struct {
	Contacts, Wheels Constraints
	Joints           []Link
	Rollers          []Roller
	Loads            []Load

	still     layout.Motion // of a static body, as joints and rollers see it
	motions   []layout.Motion
	sections  []section
	sectionOf []int32 // by motion
	links     []layout.Links
	contacts  []layout.ContactBatch
	wheels    []layout.WheelBatch
}

// Tables are the records that a tick works on.
type Tables struct {
	Moving    []layout.BodyBatch
	Count     int // of the bodies in Moving, whose motions count from 1
	Bodies    []layout.Body
	Manifolds []layout.Manifold
	Wheels    []layout.Wheel
}

// Reserve makes room for a number of moving bodies and their constraints.
func (s *Solver) Reserve(moving, contacts, wheels int) {
	// Each colour ends in a batch that is not full.
	const spare = 12
	s.motions, s.sectionOf = resized(s.motions, moving+1), resized(s.sectionOf, moving+1)
	s.sections = resized(s.sections, moving/sectionMotions+1)
	s.Contacts.Moving.reserve(moving+1, contacts)
	s.Contacts.Static.reserve(moving+1, contacts)
	s.Wheels.Moving.reserve(moving+1, wheels)
	s.Wheels.Static.reserve(moving+1, wheels)
	s.contacts = resized(s.contacts, contacts/layout.Width+min(contacts, spare))
	s.wheels = resized(s.wheels, wheels/layout.Width+min(wheels, spare))
	s.links = resized(s.links, max(len(s.contacts), len(s.wheels)))
}

// Step moves the bodies, and uses up the constraints and loads.
func (s *Solver) Step(t Tables) {
	motions := s.motions[:t.Count+1]
	kernel.Begin(t.Moving, t.Bodies, motions)
	s.applyLoads()
	for _, part := range s.divide(t.Count) {
		s.solve(part, motions, t)
	}
	kernel.Advance(t.Moving, t.Bodies, motions)
	for _, q := range s.queues() {
		q.reset(t.Count)
	}
	s.Joints, s.Rollers = s.Joints[:0], s.Rollers[:0]
}

func (s *Solver) queues() [4]*Queue {
	return [...]*Queue{&s.Contacts.Moving, &s.Contacts.Static, &s.Wheels.Moving, &s.Wheels.Static}
}

// solve takes one section through all the substeps.
func (s *Solver) solve(part section, motions []layout.Motion, t Tables) {
	contacts, staticContacts := batch(s, part, &s.Contacts, &s.contacts, func(b *layout.ContactBatch) *layout.Links { return &b.Links })
	wheels, staticWheels := batch(s, part, &s.Wheels, &s.wheels, func(b *layout.WheelBatch) *layout.Links { return &b.Links })
	kernel.PrepareContacts(contacts, motions, t.Manifolds)
	kernel.PrepareContactsStatic(staticContacts, motions, t.Manifolds)
	kernel.PrepareWheels(wheels, motions, t.Wheels)
	kernel.PrepareWheelsStatic(staticWheels, motions, t.Wheels)

	part.eachJoint(s.prepareJoint)
	s.prepareRollers(part)

	// Wheels start from nothing, so they get one pass more.
	kernel.SolveWheels(wheels, motions)
	kernel.SolveWheelsStatic(staticWheels, motions)
	for substep := range tuning.Substeps {
		if substep > 0 {
			kernel.RepeatImpulses(motions[part.first:part.end])
		}
		// What is solved last is solved best, and it is the static world that must not be entered.
		kernel.SolveWheels(wheels, motions)
		kernel.SolveWheelsStatic(staticWheels, motions)
		part.eachJoint((*Link).solve)
		kernel.SolveContacts(contacts, motions)
		kernel.SolveContactsStatic(staticContacts, motions)
		kernel.Integrate(motions[part.first:part.end])
		part.eachJoint((*Link).relax)
		part.solveRollers()
		kernel.RelaxContacts(contacts, motions)
		kernel.RelaxContactsStatic(staticContacts, motions)
	}
	kernel.StoreContacts(s.contacts, t.Manifolds)
}

// batch packs a section's share of both queues into one list of batches, and returns the two parts of it.
func batch[B any](s *Solver, part section, c *Constraints, list *[]B, linksOf func(*B) *layout.Links) (moving, static []B) {
	s.links = pack(s.links[:0], c.Moving.in(part))
	split := len(s.links)
	s.links = pack(s.links, c.Static.in(part))
	batches := resized(*list, len(s.links))
	for i := range batches {
		*linksOf(&batches[i]) = s.links[i]
	}
	*list = batches
	return batches[:split], batches[split:]
}

func (s *Solver) ends(motions [2]int32) [2]*layout.Motion {
	if motions[1] == 0 {
		return [2]*layout.Motion{&s.motions[motions[0]], &s.still}
	}
	return [2]*layout.Motion{&s.motions[motions[0]], &s.motions[motions[1]]}
}

// prepareJoint applies the last tick's impulses.
func (s *Solver) prepareJoint(l *Link) {
	l.bodies = s.ends(l.Motions)
	if i := &l.Impulses; !geom.Finite(i[0] + i[1] + i[2] + i[3] + i[4] + i[5]) { // it diverged, and starts afresh
		*i = [jointRows]float32{}
	}
	l.measure()
	l.apply()
}

func (part section) eachJoint(pass func(*Link)) {
	for l := part.joints; l != nil; l = l.next {
		pass(l)
	}
}

// applyLoads gives the first substep's share. Later ones repeat it along with everything else.
func (s *Solver) applyLoads() {
	for _, load := range s.Loads {
		accelerate(&s.motions[load.Motion], load.Force.Scale(tuning.Substep), load.Torque.Scale(tuning.Substep))
	}
	s.Loads = s.Loads[:0]
}
