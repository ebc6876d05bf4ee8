package protocol

import (
	"github.com/wayfare/wayfare/internal/wire"
	"github.com/wayfare/wayfare/physics"
)

// The limits on the game's own messages from a client. One counts once for each saidUnit bytes
// that it has begun, which keeps them well within the rate of the stream.
const (
	MaxSaidBytes  = 4 << 10
	SaidPerSecond = 20
	SaidBurst     = 16
	saidUnit      = 512
)

// Allowance meters a client's messages. The zero Allowance is full.
type Allowance struct {
	paidAt float64 // The tick on which all that was spent will have come back.
}

// Spend reports whether a message of some bytes may go on a tick, and if so counts it.
func (a *Allowance) Spend(bytes int, tick float64, burst int) bool {
	const ticksEach = physics.TickRate / SaidPerSecond
	paidAt := max(a.paidAt, tick) + float64(max(1, (bytes+saidUnit-1)/saidUnit)*ticksEach)
	if paidAt > tick+float64(burst*ticksEach) {
		return false
	}
	a.paidAt = paidAt
	return true
}

// Said is one of the game's own messages, from the room. A client's is a [Command].
type Said struct{ Name, Data string }

func (m Said) append(b []byte) []byte {
	return wire.AppendBytes(wire.AppendBytes(append(b, kindSaid), m.Name), m.Data)
}

// Commons is the public components of the room itself.
type Commons struct{ Components []byte }

func (m Commons) append(b []byte) []byte {
	return wire.AppendBytes(append(b, kindCommons), m.Components)
}
