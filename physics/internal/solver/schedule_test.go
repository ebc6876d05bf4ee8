package solver

import (
	"math/rand/v2"
	"testing"
)

func TestEveryConstraintIsBatchedOnceAndNoBatchMovesABodyTwice(t *testing.T) {
	const motions, constraints, hub, kinematic = 300, 1000, 1, 2
	random := rand.New(rand.NewPCG(1, 1))
	var queue Queue
	queue.reserve(motions, constraints)
	for range 3 {
		for record := range int32(constraints) {
			a := 3 + random.Int32N(motions-4)
			b := [...]int32{hub, kinematic, a + 1, a + 1, a + 1, a + 1}[record%6]
			queue.Add(record, a, b, b != kinematic)
		}
		batches, seen := pack(nil, queue.links), map[int32]bool{}
		queue.reset(motions - 1)
		for _, batch := range batches {
			moved := map[int32]bool{}
			for lane, record := range batch.Record[:batch.Count] {
				a, b := batch.A[lane], batch.WriteB[lane]
				if seen[record] || moved[a] || b != 0 && moved[b] || b == kinematic {
					t.Fatalf("lane %d of %+v is a repeat or writes a kinematic body", lane, batch)
				}
				seen[record], moved[a], moved[b] = true, true, true
			}
		}
		// The hub needs a batch for each of its constraints, and the rest should mostly fit beside those.
		if len(seen) != constraints || len(batches) > constraints/6+constraints/8 {
			t.Fatalf("%d constraints in %d batches", len(seen), len(batches))
		}
	}
}
