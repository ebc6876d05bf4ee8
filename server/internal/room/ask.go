package room

import (
	"github.com/wayfare/wayfare/internal/wire"
	"github.com/wayfare/wayfare/journal"
)

// Verb is what a lobby asks of a room.
type Verb uint8

// The verbs.
const (
	// Reserve holds a place for a traveler, and numbers a ticket.
	Reserve Verb = iota + 1
	// Admit spends a ticket, and gives its traveler the session.
	Admit
	// Complain says that a session has had no first snapshot.
	Complain
)

// Standing is what the journal said of a traveler.
type Standing uint8

// The standings.
const (
	Unborn Standing = iota
	Awake
	Dormant
)

// Request is a lobby's, from any node.
type Request struct {
	Verb     Verb
	Traveler journal.Key
	Standing Standing
	// Release, if set, is the only one that will do.
	Release string
	// Epoch and Number are those of the ticket.
	Epoch   int64
	Number  uint64
	Session SessionID
	// Name and Credential are an unborn traveler's.
	Name       string
	Credential [32]byte
	// Things are a dormant traveler's rows, their own first, once the room has asked for them.
	Things []journal.Thing
}

// Ask takes an encoded [Request], and calls reply once with an encoded [Answer], now or on a later tick.
func (r *Room) Ask(request []byte, reply func([]byte)) {
	answer := func(a Answer) {
		a.Epoch, a.Release, a.Taken = r.fence.Epoch, r.site.Release, r.Taken()
		reply(a.encode())
	}
	switch q, err := decodeRequest(request); {
	case err != nil:
		answer(Answer{Outcome: Failed, Reason: "the request is malformed: " + err.Error()})
	case q.Release != "" && q.Release != r.site.Release && r.site.Edited() == nil:
		answer(Answer{Outcome: OtherRelease})
	case q.Verb == Reserve:
		answer(r.book(q))
	case q.Epoch != r.fence.Epoch:
		answer(Answer{Outcome: Lapsed})
	case q.Verb == Admit:
		r.admit(q, answer)
	case r.JoinFailed():
		answer(Answer{Outcome: Recycling})
	default:
		answer(Answer{})
	}
}

// Encode returns the request as [Room.Ask] takes it.
func (q *Request) Encode() []byte {
	b := wire.AppendBytes(append(make([]byte, 0, 256), byte(q.Verb), byte(q.Standing)), q.Traveler)
	b = wire.AppendUint(wire.AppendInt(wire.AppendBytes(b, q.Release), q.Epoch), q.Number)
	b = append(wire.AppendBytes(wire.AppendUint(b, uint64(q.Session)), q.Name), q.Credential[:]...)
	return appendThings(b, q.Things)
}

func decodeRequest(data []byte) (*Request, error) {
	r := wire.NewReader(data)
	q := &Request{
		Verb: Verb(r.UintUpTo(uint64(Complain))), Standing: Standing(r.UintUpTo(uint64(Dormant))), Traveler: journal.Key(r.Text()),
		Release: r.Text(), Epoch: r.Int(), Number: r.Uint(), Session: SessionID(r.Uint()), Name: r.Text(),
	}
	copy(q.Credential[:], r.Take(len(q.Credential)))
	if q.Things = readThings(&r); q.Verb == 0 {
		r.Fail(wire.ErrShort)
	}
	return q, r.Finish()
}
