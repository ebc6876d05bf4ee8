package netcode

import (
	"slices"

	"github.com/wayfare/wayfare/internal/protocol"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/internal/wire"
)

// snapshots decodes a room's snapshots, and remembers those that later ones may build on.
type snapshots struct {
	// header, private and exact are of the newest that was applied.
	header  protocol.Header
	private []int32
	exact   protocol.States
	ack     protocol.Ack

	recent                   [protocol.History]recalled // By capture.
	privateCoder, exactCoder *protocol.Coder
}

type recalled struct {
	capture uint64
	states  protocol.States
}

func newSnapshots(era uint8, entities *sim.Entities) snapshots {
	private := protocol.NewCoder(entities.Layout(sim.Owner))
	return snapshots{
		ack: protocol.Ack{Era: era}, private: make([]int32, private.Words),
		privateCoder: private, exactCoder: protocol.NewCoder(entities.Layout(sim.Predictor)),
	}
}

// read decodes what follows a snapshot's header, and returns its updates. It
// acknowledges the snapshot if they are sound.
func (s *snapshots) read(h *protocol.Header, body []byte, coder *protocol.Coder) (updates *protocol.States, sound bool, err error) {
	body, ok := s.privateCoder.Read(body, s.private)
	r := wire.NewReader(body)
	length := r.UintUpTo(protocol.MaxSnapshot)
	exact := r.Take(int(max(length, 1)) - 1)
	if !ok || r.Err() != nil {
		return nil, false, protocol.ErrMalformed
	}
	slot := &s.recent[h.Capture%protocol.History]
	slot.capture = 0
	sound, err = coder.ReadUpdates(r.Take(r.Len()), &slot.states, func(serial uint32, age int) []int32 { return s.base(serial, h.Capture-uint64(age)) })
	if !sound {
		return &slot.states, false, err
	}
	if length > 0 && !s.exactCoder.ReadThings(exact, &s.exact) {
		return nil, false, protocol.ErrMalformed
	}
	s.ack.Earlier, s.ack.Newest = s.ack.Earlier<<(h.Capture-s.ack.Newest)|1, h.Capture
	s.header, slot.capture = *h, h.Capture
	return &slot.states, true, nil
}

func (s *snapshots) base(serial uint32, capture uint64) []int32 {
	then := &s.recent[capture%protocol.History]
	if i, ok := slices.BinarySearch(then.states.Serials, serial); ok && then.capture == capture {
		return then.states.At(i)
	}
	return nil
}
