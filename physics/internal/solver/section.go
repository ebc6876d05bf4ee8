package solver

// sectionMotions is the fewest motions in any section but the last. That many carts' wheels fit a core's own cache, and
// fill most of their batches.
const sectionMotions = 128

// A section is a run of motions that no constraint ties to any outside it. Taking one section at a time through all the
// substeps keeps its batches in the cache, and gives the same bits, since each body meets its constraints in the same order.
type section struct {
	index      int
	first, end int32
	// joints and rollers are the first of its own, each of which leads to the next.
	joints  *Link
	rollers *Roller
}

// divide cuts the motions into sections, and sorts the queues by them.
func (s *Solver) divide(count int) []section {
	// First, the greatest motion that each is tied to.
	ties := s.sectionOf[:count+1]
	clear(ties)
	tie := func(a, b int32) { ties[min(a, b)] = max(ties[min(a, b)], a, b) }
	for _, links := range [...][]link{s.Contacts.Moving.links, s.Wheels.Moving.links} {
		for i := range links {
			tie(links[i].a, links[i].b)
		}
	}
	for i := range s.Joints {
		tie(s.Joints[i].Motions[0], s.Joints[i].Motions[1])
	}
	for i := range s.Rollers {
		tie(s.Rollers[i].Motions[0], s.Rollers[i].Motions[1])
	}

	s.sections = s.sections[:0]
	for m, first, reach := int32(1), int32(1), int32(0); int(m) <= count; m++ {
		reach, s.sectionOf[m] = max(reach, ties[m]), int32(len(s.sections))
		if reach <= m && m+1-first >= sectionMotions || int(m) == count {
			s.sections, first = append(s.sections, section{index: len(s.sections), first: first, end: m + 1}), m+1
		}
	}
	for _, q := range s.queues() {
		q.sort(s.sectionOf, len(s.sections))
	}
	s.chain()
	return s.sections
}

// chain gives each section its joints and rollers, in the order in which they were queued.
func (s *Solver) chain() {
	for i := len(s.Joints) - 1; i >= 0; i-- {
		if l := &s.Joints[i]; l.Motions != [2]int32{} {
			part := s.sectionWith(l.Motions)
			l.next, part.joints = part.joints, l
		}
	}
	for i := len(s.Rollers) - 1; i >= 0; i-- {
		if r := &s.Rollers[i]; r.Motions != [2]int32{} {
			part := s.sectionWith(r.Motions)
			r.next, part.rollers = part.rollers, r
		}
	}
}

func (s *Solver) sectionWith(motions [2]int32) *section {
	return &s.sections[s.sectionOf[max(motions[0], motions[1])]]
}

// sort puts the links in order of section, and keeps their order within each.
func (q *Queue) sort(sectionOf []int32, sections int) {
	// Counting two places ahead leaves each section's start in its own place once the links are dealt out.
	starts := q.starts[:sections+2]
	clear(starts)
	if sections == 1 {
		starts[1] = int32(len(q.links))
		return
	}
	sorted, last := true, int32(0)
	for i := range q.links {
		part := sectionOf[q.links[i].a]
		sorted, last = sorted && part >= last, part
		starts[part+2]++
	}
	for i := 2; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	if sorted {
		copy(starts, starts[1:])
		return
	}
	q.spare = resized(q.spare, len(q.links))
	for i := range q.links {
		next := &starts[sectionOf[q.links[i].a]+1]
		q.spare[*next] = q.links[i]
		*next++
	}
	q.links, q.spare = q.spare, q.links[:0]
}

func (q *Queue) in(part section) []link { return q.links[q.starts[part.index]:q.starts[part.index+1]] }
