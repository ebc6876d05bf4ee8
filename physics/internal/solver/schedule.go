package solver

import (
	"math/bits"
	"slices"

	"github.com/wayfare/wayfare/physics/internal/layout"
)

// colours is the number of sets of independent constraints. The constraints of a body that has more than this many go
// in batches of their own.
const colours = 64

// A Queue collects one kind of constraint for a tick, and sorts them into batches in which no body moves twice.
type Queue struct {
	links  []link
	taken  []uint64 // for each motion, the colours of its constraints
	spare  []link   // to sort the links into
	starts []int32  // of each section's links, and then the end of the last
}

type link struct{ record, a, b, writeB, colour int32 }

// Add queues a constraint between two motions, of which the first is dynamic.
func (q *Queue) Add(record, a, b int32, dynamicB bool) {
	var writeB int32
	if dynamicB {
		writeB = b
	}
	colour := bits.TrailingZeros64(^(q.taken[a] | q.taken[writeB]))
	q.taken[a] |= 1 << colour
	if dynamicB {
		q.taken[b] |= 1 << colour
	}
	// Filling the link in place is faster than copying one in, whose wide loads would wait for its narrow stores.
	q.links = append(q.links, link{})
	l := &q.links[len(q.links)-1]
	l.record, l.a, l.b, l.writeB, l.colour = record, a, b, writeB, int32(colour)
}

func (q *Queue) reserve(motions, constraints int) {
	q.taken = resized(q.taken, motions)
	q.links, q.spare = slices.Grow(q.links, constraints), slices.Grow(q.spare, constraints)
	q.starts = resized(q.starts, motions/sectionMotions+3)
}

// pack appends constraints to the batches, one colour after another.
func pack(batches []layout.Links, links []link) []layout.Links {
	if len(links) == 0 {
		return batches
	}
	var counts [colours + 1]int32
	for i := range links {
		counts[links[i].colour]++
	}
	var next [colours + 1]int // the lane that each colour fills next, counted through all batches
	first, end := len(batches), len(batches)
	for colour, count := range counts[:colours] {
		next[colour] = end * layout.Width
		end += (int(count) + layout.Width - 1) / layout.Width
	}
	next[colours] = end * layout.Width
	batches = resized(batches, end+int(counts[colours]))
	clear(batches[first:])
	for i := range links {
		l := &links[i]
		place := uint(next[l.colour])
		if next[l.colour]++; l.colour == colours {
			next[colours] += layout.Width - 1
		}
		batch, lane := &batches[place/layout.Width], place%layout.Width
		batch.Record[lane], batch.A[lane], batch.B[lane], batch.WriteB[lane] = l.record, l.a, l.b, l.writeB
		batch.Count = int32(lane + 1)
	}
	return batches
}

// reset empties the queue, in which no motion is greater than moved.
func (q *Queue) reset(moved int) {
	if len(q.links) > 0 {
		q.links = q.links[:0]
		clear(q.taken[:moved+1])
	}
}

// resized returns a slice of a given length, with the old contents as far as they go.
func resized[T any](s []T, length int) []T {
	return slices.Grow(s, max(length-len(s), 0))[:length]
}
