package protocol

import (
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/internal/wire"
)

// Purse is the keepsakes and resources of the player's own traveler. It follows
// every [Enter], and is sent again whenever it changes.
type Purse struct {
	Keepsakes sim.Names
	Resources sim.Counts
}

func (m Purse) append(b []byte) []byte {
	return wire.AppendBytes(wire.AppendBytes(append(b, kindPurse), string(m.Keepsakes)), string(m.Resources))
}

func readPurse(r *wire.Reader) Purse {
	return Purse{Keepsakes: sim.Names(r.Text()), Resources: sim.Counts(r.Text())}
}
