package solver

import "math/bits"

// AddRun queues a number of consecutive records that are all between one motion and a static body.
func (q *Queue) AddRun(first int32, count int, motion int32) {
	start, taken := len(q.links), q.taken[motion]
	q.links = resized(q.links, start+count)
	run := q.links[start:]
	for i := range run {
		colour, l := bits.TrailingZeros64(^taken), &run[i]
		taken |= taken + 1
		l.record, l.a, l.b, l.writeB, l.colour = first+int32(i), motion, 0, 0, int32(colour)
	}
	q.taken[motion] = taken
}
