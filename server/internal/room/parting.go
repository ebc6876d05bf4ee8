package room

// A parting is all that is live in a room and in no checkpoint. It names things by
// their keys, so that a node of another build can read it:
//
//	format    1 byte
//	tick      varint, that of the checkpoint which it goes with
//	then the parties, players, reservations, departures, errands, casts, calls and watchers

import (
	"fmt"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/wire"
)

const partingFormat = 1

// Parting returns what the next owner of a room that has [Room.Settle]d needs besides its
// checkpoint. The room can carry on afterwards, should nobody take over.
func (r *Room) Parting() []byte {
	r.leaving = parted
	b := r.parties.AppendLive(wire.AppendUint([]byte{partingFormat}, r.state.Tick))
	b = appendEach(b, r.players, r.appendPlayer)
	b = appendEach(r.crossings.AppendLive(b), r.departures, r.appendDeparture)
	b = appendEach(b, r.errands, r.appendErrand)
	b = appendEach(r.appendCasts(b), r.calls, appendCall)
	return r.windows.AppendLive(b)
}

// carryOn takes up a parting. It takes the connections last, once nothing can fail.
func (r *Room) carryOn(parting []byte) error {
	in := wire.NewReader(parting)
	if format, tick := in.Byte(), in.Uint(); format != partingFormat || tick != r.state.Tick {
		return fmt.Errorf("its parting has format %d and tick %d, not %d and %d", format, tick, partingFormat, r.state.Tick)
	}
	r.parties.ReadLive(&in)
	r.runPartyEffects()
	movers := readEach(&in, r.readPlayer)
	r.crossings.ReadLive(&in)
	departures := readEach(&in, r.readDeparture)
	r.errands = readEach(&in, r.readErrand)
	r.readCasts(&in)
	r.calls = readEach(&in, readCall)
	r.windows.ReadLive(&in, r.state.Tick)
	if err := in.Finish(); err != nil {
		return fmt.Errorf("its parting is malformed: %w", err)
	}
	for _, m := range movers {
		r.reseat(m)
	}
	for _, d := range departures {
		r.resumeDeparture(d)
	}
	r.runEffects()
	r.reviewCompany()
	return nil
}

func appendEach[T any](b []byte, list []T, appendOne func([]byte, T) []byte) []byte {
	b = wire.AppendUint(b, uint64(len(list)))
	for _, one := range list {
		b = appendOne(b, one)
	}
	return b
}

func readEach[T any](in *wire.Reader, readOne func(*wire.Reader) T) (list []T) {
	for n := in.Count(); n > 0 && in.Err() == nil; n-- {
		list = append(list, readOne(in))
	}
	return list
}

func (r *Room) appendKey(b []byte, e ecs.Entity) []byte { return wire.AppendBytes(b, r.state.KeyOf(e)) }

// readKey returns the zero Entity for a thing that has gone.
func (r *Room) readKey(in *wire.Reader) ecs.Entity { return r.state.ByKey(in.Text()) }
