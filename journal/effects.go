package journal

import (
	"fmt"

	"github.com/wayfare/wayfare/internal/wire"
)

// effects are stored with a committed receipt, as a second witness against
// which an audit checks the rows.
type effects struct {
	credited Key // the traveler who got a credential, if any
	arrivals []arrival
	supply   Supply
}

// arrival is where an operation left one thing.
type arrival struct {
	key Key
	place
}

func effectsOf(op Operation, supply Supply) effects {
	e := effects{arrivals: make([]arrival, len(op.Moves)), supply: supply}
	for i, move := range op.Moves {
		e.arrivals[i] = arrival{move.Key, move.end()}
	}
	if op.Credential != nil {
		e.credited = op.Credential.Traveler
	}
	return e
}

// effectsFormat 1 is: credited, count, then each arrival's key, kind, version, room, holder and
// whether it was destroyed; count, then each of the supply's goods and number.
const effectsFormat = 1

func (e effects) encode() []byte {
	b := wire.AppendUint(wire.AppendBytes([]byte{effectsFormat}, e.credited), uint64(len(e.arrivals)))
	for _, a := range e.arrivals {
		b = wire.AppendInt(append(wire.AppendBytes(b, a.key), byte(a.kind)), a.version)
		b = wire.AppendBool(wire.AppendBytes(wire.AppendBytes(b, a.owner.Room), a.owner.Holder), a.destroyed)
	}
	b = wire.AppendUint(b, uint64(len(e.supply)))
	for goods, count := range e.supply {
		b = wire.AppendInt(wire.AppendBytes(b, goods), count)
	}
	return seal(b)
}

func decodeEffects(data []byte) (effects, error) {
	r := unseal(data, effectsFormat)
	e := effects{credited: Key(r.Text()), supply: Supply{}}
	for n := r.Count(); n > 0 && r.Err() == nil; n-- {
		e.arrivals = append(e.arrivals, arrival{Key(r.Text()), place{Kind(r.Byte()), r.Int(), Owner{RoomID(r.Text()), Key(r.Text())}, r.Bool()}})
	}
	for n := r.Count(); n > 0 && r.Err() == nil; n-- {
		goods := r.Text()
		e.supply[goods] = r.Int()
	}
	if err := r.Finish(); err != nil {
		return effects{}, fmt.Errorf("its receipt is %w: %w", ErrDamaged, err)
	}
	return e, nil
}
