package main

import "slices"

// solvePoints solves a patch's points and returns the change in each one's impulse. alone gives the change that a point would
// want if no other changed, and its mass.
//
// Taken one by one, the first point takes too much, and a box that lands flat comes off spinning. So they are taken in
// pairs, which collide.Patch arranges to be a face's diagonals or an edge's ends. That is exact for a rectangle or an edge.
// For other patches the first pair, which has then been disturbed, goes again.
func (p *pair) solvePoints(alone func(i int) (lack, mass *value)) []*value {
	s := pointSolver{pair: p}
	for i := range points {
		s.lacks[i], s.masses[i] = alone(i)
	}
	s.solvePair(0, 1)
	s.solvePair(2, 3)
	s.solvePair(0, 1)
	for i, change := range s.changes {
		p.store(at("Points", i)+".Impulse", s.before(i).add(change))
	}
	return s.changes[:]
}

// A pointSolver's time goes in waiting for each point's result, so it does all that it can before it needs one.
type pointSolver struct {
	*pair
	lacks, masses, changes [points]*value
	solved                 []int // the latest last
}

func (s *pointSolver) before(i int) *value { return s.load("Points[%d].Impulse", i) }

// relief returns how much less impulse point i wants for each unit that j takes.
func (s *pointSolver) relief(i, j int) *value {
	return s.masses[i].mul(s.load("Coupling[%d]", triangular(max(i, j), min(i, j))))
}

// want returns the change that a point wants, given those of the others so far.
func (s *pointSolver) want(i int) *value {
	change := s.lacks[i]
	for _, j := range s.solved {
		change = change.sub(s.relief(i, j).mul(s.changes[j]))
	}
	return change
}

// allowed limits a change so that the point does not pull.
func (s *pointSolver) allowed(i int, change *value) *value { return change.max(s.before(i).neg()) }

// solvePair foresees the second point's change from the 2×2 system, and then solves the two in turn. That is exact
// whichever of them let go.
func (s *pointSolver) solvePair(i, j int) {
	const leastDeterminant = 0.02 // two points in one place have none
	gain := s.number(1).sub(s.relief(i, j).mul(s.relief(j, i))).max(s.number(leastDeterminant)).inverse()
	s.solved = slices.DeleteFunc(s.solved, func(k int) bool { return k == i || k == j })
	first, second := s.want(i), s.want(j)
	foreseen := s.allowed(j, second.sub(s.relief(j, i).mul(first)).mul(gain))
	s.changes[i] = s.allowed(i, first.sub(s.relief(i, j).mul(foreseen)))
	s.changes[j] = s.allowed(j, second.sub(s.relief(j, i).mul(s.changes[i])))
	s.solved = append(s.solved, i, j)
}
