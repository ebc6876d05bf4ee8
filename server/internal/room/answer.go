package room

import (
	"errors"
	"fmt"

	"github.com/wayfare/wayfare/internal/wire"
)

// Outcome is how a [Request] went.
type Outcome uint8

// The outcomes.
const (
	Granted Outcome = iota
	Full
	// Moving means that the traveler is between rooms, or in a commit: ask again soon. No ticket was spent.
	Moving
	// RowsWanted means that the traveler is dormant: ask again with their things. No ticket was spent.
	RowsWanted
	OtherRelease
	// Lapsed means that the ticket is spent or too old, or that the room or the traveler has moved since.
	Lapsed
	// Superseded means that a later ticket for the traveler has been spent.
	Superseded
	// Recycling answers the complaint that has made the room start again.
	Recycling
	// Refused means that a game will not have the traveler.
	Refused
	Failed
)

// Answer is a room's, to a [Request].
type Answer struct {
	Outcome Outcome
	Reason  string // Why it failed.
	Number  uint64 // Of the ticket that was granted.
	Epoch   int64
	Release string
	Taken   int
}

func answerOf(err error) Answer {
	switch refusal, refused := errors.AsType[*RefusedError](err); {
	case refused:
		return Answer{Outcome: Refused, Reason: refusal.Reason}
	case err == nil:
		return Answer{}
	case errors.Is(err, ErrFull):
		return Answer{Outcome: Full}
	default:
		return Answer{Outcome: Failed, Reason: err.Error()}
	}
}

func (a Answer) encode() []byte {
	b := wire.AppendUint(wire.AppendBytes(append(make([]byte, 0, 96), byte(a.Outcome)), a.Reason), a.Number)
	return wire.AppendInt(wire.AppendBytes(wire.AppendInt(b, a.Epoch), a.Release), int64(a.Taken))
}

// DecodeAnswer reads what [Room.Ask] replied.
func DecodeAnswer(data []byte) (Answer, error) {
	r := wire.NewReader(data)
	a := Answer{Outcome: Outcome(r.UintUpTo(uint64(Failed))), Reason: r.Text(), Number: r.Uint(), Epoch: r.Int(), Release: r.Text(), Taken: int(r.Int())}
	if err := r.Finish(); err != nil {
		return Answer{}, fmt.Errorf("a room's answer is malformed: %w", err)
	}
	return a, nil
}
