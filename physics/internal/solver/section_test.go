package solver

import (
	"math/rand/v2"
	"testing"
)

func TestSectionsCutNoConstraintAndKeepTheirOrder(t *testing.T) {
	const motions, constraints = 2000, 900
	for _, shuffled := range []bool{false, true} {
		random := rand.New(rand.NewPCG(1, 1))
		var s Solver
		s.Reserve(motions, constraints, 0)
		for record := range int32(constraints) {
			a := 1 + 2*record
			if shuffled {
				a = 1 + random.Int32N(motions-5)
			}
			s.Contacts.Add(record, a, a+1+random.Int32N(4), true)
		}
		s.Joints = []Link{{Motions: [2]int32{900, 500}}, {Motions: [2]int32{1500, 0}}}

		sections, next, found := s.divide(motions), int32(1), 0
		for _, part := range sections {
			if part.first != next || part.first > 500 && part.first <= 900 {
				t.Fatalf("%+v leaves a gap or cuts a joint", part)
			}
			links := s.Contacts.Moving.in(part)
			for i, l := range links {
				if l.a < part.first || l.b >= part.end || i > 0 && l.record < links[i-1].record {
					t.Fatalf("%+v is outside %+v or out of order", l, part)
				}
			}
			part.eachJoint(func(l *Link) {
				if found++; l.Motions[0] < part.first || l.Motions[0] >= part.end {
					t.Fatalf("the joint of %v is outside %+v", l.Motions, part)
				}
			})
			next, found = part.end, found+len(links)
		}
		if next != motions+1 || found != constraints+len(s.Joints) || len(sections) < 10 {
			t.Errorf("%d sections end at %d and hold %d constraints", len(sections), next, found)
		}
	}
}
