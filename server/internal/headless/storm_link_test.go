package headless

import (
	"errors"
	"slices"

	"github.com/wayfare/wayfare/internal/wire"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/scribe"
)

var errCut = errors.New("the link was cut")

// messageNames has the kinds of message that a thing's owner can depend on.
var messageNames = map[byte]string{1: "reserve", 2: "cancel", 3: "arrive", 4: "granted", 5: "refused", 6: "settled", 64: "summons", 65: "declined"}

// heading returns a message's name, if it has one, and its operation.
func heading(message []byte) (string, journal.OperationID) {
	r := wire.NewReader(message)
	return messageNames[r.Byte()], journal.OperationID(r.Text())
}

// post takes what an owner has just sent, and loses, repeats and delays it.
func (s *storm) post(from *hosted) {
	letters := s.network.letters
	s.network.letters = nil
	for _, l := range letters {
		if name, id := heading(l.message); name == "arrive" {
			s.frozen[id] = from
		}
		if s.chance(s.loss) {
			s.tally["messages lost"]++
		} else {
			s.soon(func() { s.hear(l) })
		}
		for s.chance(s.repeat) {
			s.tally["messages repeated"]++
			s.soon(func() { s.hear(l) })
		}
	}
	for _, l := range letters {
		name, _ := heading(l.message)
		s.reach(name+" sent", from)
	}
}

// hear delivers a letter to its room's owner, or to one that has been retired.
func (s *storm) hear(l letter) {
	h := s.room(l.to)
	for _, z := range s.zombies {
		if z.site == h.site && s.chance(0.5) {
			h = z.hosted
			s.tally["messages to zombies"]++
		}
	}
	name, id := heading(l.message)
	if name == "settled" && s.frozen[id] == h {
		delete(s.frozen, id)
	}
	h.Deliver(l.message)
	s.post(h)
	s.reach(name+" heard", h)
}

// write begins an owner's next write, once its last has been answered. A write
// that is on its way lands even if its owner has died, or has given it up.
func (s *storm) write(h *hosted) {
	if s.writing[h] || len(h.writes) == 0 {
		return
	}
	w := h.writes[0].Write
	h.writes, s.writing[h] = h.writes[1:], true
	if s.chance(s.cut) {
		if late := w; !w.IsSave() && s.cut < 1 && s.chance(0.6) {
			s.tally["replies lost"]++
			s.soon(func() { s.store(h, &late) })
		}
		w.Err = errCut
		s.soon(func() { s.answer(h, w) })
		return
	}
	s.soon(func() {
		s.store(h, &w)
		s.soon(func() { s.answer(h, w) })
	})
	s.reach(nameOf(&w)+" begun", h)
}

func (s *storm) store(h *hosted, w *scribe.Write) {
	if s.perform(s, h, w); w.Err != nil && !errors.Is(w.Err, journal.ErrFenced) && !errors.Is(w.Err, journal.ErrUnknown) {
		s.fail(w.Err)
	}
	if op, receipt := w.Outcome(); receipt.Committed && !s.stored[op.ID] && len(op.Moves) > 0 {
		s.stored[op.ID] = true
		s.tally.count(op)
		if key := grantee(op); key != "" {
			s.granted[key] = true
		}
	} else if !receipt.Committed && w.IsCommit() && !slices.Contains(s.rooms, h) {
		s.tally["writes of retired owners refused"]++
	}
	s.reach(nameOf(w)+" stored", h)
}

func (s *storm) answer(h *hosted, w scribe.Write) {
	delete(s.writing, h)
	s.reply(h, w)
	if !w.IsSave() && s.chance(s.repeat) {
		s.tally["replies repeated"]++
		s.soon(func() { s.reply(h, w) })
	}
}

func (s *storm) reply(h *hosted, w scribe.Write) {
	if !s.isRunning(h) {
		return
	}
	if op, _ := w.Outcome(); w.Err == nil && s.frozen[op.ID] == h {
		delete(s.frozen, op.ID)
	}
	w.Answer(h.Room)
	s.post(h)
	s.reach(nameOf(&w)+" answered", h)
}

func performFaithfully(s *storm, h *hosted, w *scribe.Write) {
	w.Perform(s.ctx, s.config.Journal, h.fence)
}

func nameOf(w *scribe.Write) string {
	switch op, _ := w.Outcome(); {
	case !w.IsCommit():
		return "save or reading"
	case len(op.Fences) == 0:
		return "abort"
	case len(op.Fences) == 1:
		return "change"
	default:
		return "commit"
	}
}
