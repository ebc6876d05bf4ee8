package host

import (
	"slices"

	"github.com/wayfare/wayfare/internal/protocol"
)

const (
	// maxUnsettled is the most things that a heartbeat can leave out of its digests.
	maxUnsettled = 1024
	// heartbeatBytes is enough for a heartbeat that leaves out that many.
	heartbeatBytes = 256 + 2*maxUnsettled
	// doubtCaptures is how often a client's doubts are looked for.
	doubtCaptures = 4
	// minCapturesBetweenRepairs keeps a client from making its room describe everything over and over.
	minCapturesBetweenRepairs = protocol.HeartbeatCaptures
)

// sendHeartbeat restates the room's version and digests, every 2 s. Viewers take turns.
func (b *Broadcaster) sendHeartbeat(v *Viewer) {
	l, beat := &b.ledger, &b.heartbeat
	if (l.capture+uint64(v.serial))%protocol.HeartbeatCaptures != 0 || !v.keepingUp() {
		return
	}
	beat.World, beat.Capture, beat.Checked, beat.Digests = b.world, l.capture, v.upToDate(l), l.digests
	beat.Unsettled = slices.Grow(beat.Unsettled[:0], maxUnsettled)
	for i := range v.owed.all() {
		if len(beat.Unsettled) == maxUnsettled {
			beat.Checked, beat.Unsettled = false, beat.Unsettled[:0]
			break
		}
		serial := l.serials[i]
		beat.Unsettled = append(beat.Unsettled, serial)
		beat.Digests[serial%protocol.Buckets] += protocol.Hash(serial, nil) - l.stamps[i].hash
	}
	v.session.sendHeartbeat(v.hop, beat)
}

// hearDoubt logs what a client has got wrong, and starts it afresh.
func (b *Broadcaster) hearDoubt(v *Viewer) {
	l := &b.ledger
	if (l.capture+uint64(v.serial))%doubtCaptures != 0 || len(v.session.doubts) == 0 || l.capture < v.repairAfter || !v.keepingUp() {
		return
	}
	select {
	case doubt := <-v.session.doubts:
		if doubt.Era == v.era && doubt.Capture <= l.capture {
			entity, field := l.firstDifference(doubt)
			b.log.Warn("a client was out of step, and starts afresh", "traveler", b.state.KeyOf(v.self),
				"tick", doubt.Capture*protocol.TicksPerDatagram, "entity", entity, "field", field)
			v.repairAfter = l.capture + minCapturesBetweenRepairs
			b.enter(v)
		}
	default: // Another room has taken the session over.
	}
}
