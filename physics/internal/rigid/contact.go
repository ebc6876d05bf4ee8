package rigid

import (
	"github.com/wayfare/wayfare/physics/internal/collide"
	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/layout"
	"github.com/wayfare/wayfare/physics/internal/shape"
	"github.com/wayfare/wayfare/physics/internal/tuning"
)

// collide queues every manifold for the solver. A pair is only looked at once its bodies have moved far enough to matter:
// across their clearance if they were apart, or by a hair if they touch.
func (s *Scene) collide() {
	pairs, bodies := s.pairs.items, s.Bodies
	for block, solved := range s.solved {
		// Which pairs are due is as good as random, so they are gathered without a branch.
		var due uint64
		for ; solved != 0; solved &= solved - 1 {
			p := &pairs[lowest(block, solved)]
			due |= solved & -solved & everyBitIf(spendSlack(p, &bodies[p.bodies[0]], &bodies[p.bodies[1]]))
		}
		for ; due != 0; due &= due - 1 {
			s.lookAt(&pairs[lowest(block, due)])
		}
	}
	s.flushBoxes()
	s.flushGround()
	s.queueManifolds()
}

// spendSlack takes the last tick's motion from a pair's slack, and reports whether the next could use up the rest.
func spendSlack(p *pair, a, b *layout.Body) bool {
	p.slack -= a.Travelled + b.Travelled
	return p.slack <= a.Reach+b.Reach
}

func (s *Scene) queueManifolds() {
	pairs, traits := s.pairs.items, s.Traits
	for block, solved := range s.solved {
		var touching uint64
		for ; solved != 0; solved &= solved - 1 {
			touching |= solved & -solved & everyBitIf(pairs[lowest(block, solved)].count > 0)
		}
		for ; touching != 0; touching &= touching - 1 {
			p := &pairs[lowest(block, touching)]
			a, b := &traits[p.bodies[0]], &traits[p.bodies[1]]
			for _, manifold := range p.manifolds[:p.count] {
				s.solver.Contacts.Add(manifold, a.motion, b.motion, b.Kind == Dynamic)
			}
		}
	}
}

// lookAt finds a pair's contacts now, or queues it to have them found.
func (s *Scene) lookAt(p *pair) {
	a, b := &s.Bodies[p.bodies[0]], &s.Bodies[p.bodies[1]]
	switch first, second := s.Traits[p.bodies[0]].Form, s.Traits[p.bodies[1]].Form; {
	case first == shape.BoxForm && second == shape.TerrainForm:
		s.queueGround(p, a, b)
	case first != shape.BoxForm || second != shape.BoxForm:
		s.findContacts(p, a, b)
		s.checkPressure(p, b)
	case a.Bounds.Overlaps(&b.Bounds):
		s.queueBoxes(p)
	default:
		s.keepApart(p, a, b)
	}
}

func (s *Scene) checkPressure(p *pair, b *layout.Body) {
	if b.InverseMass == 0 && p.count > 0 {
		s.notePressure(p)
	}
}

// update brings one pair's manifolds up to date, outside collide.
func (s *Scene) update(p *pair) {
	a, b := &s.Bodies[p.bodies[0]], &s.Bodies[p.bodies[1]]
	if spendSlack(p, a, b) {
		s.findContacts(p, a, b)
	}
}

// setPatches replaces a pair's manifolds. Each takes over the impulses of an old one that faced much the same way.
func (s *Scene) setPatches(p *pair, patches []collide.Patch) {
	if p.count == 0 && len(patches) == 0 {
		return
	}
	old := p.manifolds
	unclaimed := old[:p.count]
	for i := range patches {
		patch := &patches[i]
		if j, ok := s.facing(unclaimed, patch.Normal); ok {
			p.manifolds[i], unclaimed[j] = unclaimed[j], unclaimed[0]
			unclaimed = unclaimed[1:]
		} else {
			p.manifolds[i] = s.manifolds.take()
			s.manifolds.items[p.manifolds[i]].Friction = geom.Sqrt(geom.Mul(s.Traits[p.bodies[0]].Friction, s.Traits[p.bodies[1]].Friction))
		}
		fill(&s.manifolds.items[p.manifolds[i]], patch)
	}
	for _, manifold := range unclaimed {
		s.manifolds.release(manifold)
	}
	if change := int32(len(patches)) - p.count; change != 0 {
		s.Traits[p.bodies[0]].contacts += change
		s.Traits[p.bodies[1]].contacts += change
		p.count += change
	}
}

// facing returns which of the manifolds faces most nearly along a normal, if any is close.
func (s *Scene) facing(manifolds []int32, normal geom.Vec3) (best int, ok bool) {
	closest := float32(tuning.SimilarNormal)
	for i, manifold := range manifolds {
		if cosine := s.manifolds.items[manifold].Normal.Dot(normal); cosine > closest {
			best, closest, ok = i, cosine, true
		}
	}
	return best, ok
}

// fill hands each old point's impulse to the nearest new one. Unlike matching by feature, that loses none of the load
// when a corner slides over an edge.
func fill(m *layout.Manifold, patch *collide.Patch) {
	points := patch.Points[:patch.Count]
	var impulses [layout.ManifoldPoints]float32
	for i, impulse := range m.Impulses {
		if i < len(points) && points[i].Arm.Sub(m.Arms[i]).LengthSquared() < tuning.Margin*tuning.Margin {
			impulses[i] += impulse
		} else if impulse > 0 {
			impulses[nearest(points, m.Arms[i])] += impulse
		}
	}
	m.Normal, m.Offset, m.Impulses = patch.Normal, patch.Offset, impulses
	for i := range m.Arms {
		if i < len(points) {
			m.Arms[i], m.Gaps[i] = points[i].Arm, points[i].Gap
		} else {
			m.Arms[i], m.Gaps[i] = points[0].Arm, layout.NoGap
		}
	}
}

func load(m *layout.Manifold) float32 {
	return m.Impulses[0] + m.Impulses[1] + m.Impulses[2] + m.Impulses[3]
}

func nearest(points []collide.Point, arm geom.Vec3) int {
	best, least := 0, float32(geom.Huge)
	for i := range points {
		if distance := points[i].Arm.Sub(arm).LengthSquared(); distance < least {
			best, least = i, distance
		}
	}
	return best
}
