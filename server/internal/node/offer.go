package node

import (
	"fmt"
	"time"

	"github.com/wayfare/wayfare/internal/wire"
	"github.com/wayfare/wayfare/journal"
)

type moveStep uint8

const (
	prepare moveStep = iota // The body is the room's forecast.
	adopt                   // The body is its parting.
)

// offer is what the source of a move says to its successor.
type offer struct {
	step    moveStep
	from    journal.Fence
	release string
	paused  time.Duration // For how long the room has stood still.
	body    []byte
}

func (o *offer) encode() []byte {
	b := wire.AppendInt(wire.AppendBytes([]byte{byte(o.step)}, o.from.Room), o.from.Epoch)
	return wire.AppendBytes(wire.AppendInt(wire.AppendBytes(b, o.release), int64(o.paused)), o.body)
}

func decodeOffer(data []byte) (offer, error) {
	r := wire.NewReader(data)
	o := offer{
		step: moveStep(r.UintUpTo(uint64(adopt))), from: journal.Fence{Room: journal.RoomID(r.Text()), Epoch: r.Int()},
		release: r.Text(), paused: time.Duration(r.Int()), body: r.Bytes(),
	}
	if err := r.Finish(); err != nil {
		return o, fmt.Errorf("the offer of a room is malformed: %w", err)
	}
	return o, nil
}
