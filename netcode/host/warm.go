package host

// warmBatch is how many viewers are warmed at once. They must fit the first-level cache.
const warmBatch = 8

// warm reads what the viewers' snapshots are about to need. A crowd's viewers have
// left the cache since their last turn, and here the waits for them overlap.
func (b *Broadcaster) warm(viewers []*Viewer) {
	const lineWords = 8
	sum := 0
	for _, v := range viewers {
		s := v.session
		sum += len(s.mailbox) + len(s.spare) + len(s.doubts) + len(v.gone) + v.credit + v.inputs.spare + int(v.repairAfter)
		sum += int(v.exact[:1][0]) + int(v.serials[:1][0]) + int(v.before[:1][0])
		for i := range v.owed[:min(len(v.owed), reservedThings/64)] {
			block := &v.schedule.blocks[i]
			sum += int(v.owed[i] + block.near + block.until[lineWords-1] + block.until[turns-1])
		}
	}
	b.warmth = sum
}
