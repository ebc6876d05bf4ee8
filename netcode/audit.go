package netcode

import (
	"slices"

	"github.com/wayfare/wayfare/internal/protocol"
)

// audit compares the replica with a heartbeat, and returns the doubt to send, if any.
func (p *replica) audit(beat *protocol.Heartbeat) (doubt protocol.Doubt, wrong bool) {
	if !beat.Checked {
		return doubt, false
	}
	var digests protocol.Digests
	var overtaken [protocol.Buckets]bool
	for _, t := range p.tracks {
		switch bucket := t.Serial % protocol.Buckets; {
		case t.entity.IsZero():
		case isUnsettled(beat, t):
			digests[bucket] += protocol.Hash(t.Serial, nil)
		default:
			digests[bucket] += protocol.Hash(t.Serial, t.words)
			overtaken[bucket] = overtaken[bucket] || t.capture > beat.Capture
		}
	}
	for bucket, digest := range digests {
		if digest != beat.Digests[bucket] && !overtaken[bucket] {
			return p.doubtOfBucket(beat, bucket), true
		}
	}
	return doubt, false
}

func (p *replica) doubtOfBucket(beat *protocol.Heartbeat, bucket int) protocol.Doubt {
	doubt := protocol.Doubt{Era: p.Era, Capture: beat.Capture, Bucket: uint8(bucket)}
	for _, t := range p.tracks {
		if words := t.words; int(t.Serial%protocol.Buckets) == bucket && !t.entity.IsZero() {
			if isUnsettled(beat, t) {
				words = make([]int32, len(words))
			}
			p.show(&doubt, t.Serial, words)
		}
	}
	return doubt
}

func isUnsettled(beat *protocol.Heartbeat, t *track) bool {
	_, listed := slices.BinarySearch(beat.Unsettled, t.Serial)
	return listed
}

// doubtOfSnapshot returns the doubt about a snapshot that did not decode as it should.
func (p *replica) doubtOfSnapshot(capture uint64, decoded *protocol.States) protocol.Doubt {
	doubt := protocol.Doubt{Era: p.Era, Capture: capture, Bucket: protocol.WholeSnapshot}
	for i, serial := range decoded.Serials {
		p.show(&doubt, serial, decoded.At(i))
	}
	return doubt
}

func (p *replica) show(doubt *protocol.Doubt, serial uint32, words []int32) {
	if len(doubt.Things) < protocol.MaxDoubtBytes {
		doubt.Things = p.coder.AppendThing(doubt.Things, serial, words)
	}
}
