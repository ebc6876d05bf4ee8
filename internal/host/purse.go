package host

import (
	"github.com/wayfare/wayfare/internal/protocol"
	"github.com/wayfare/wayfare/internal/sim"
)

// SetPurse tells the player their keepsakes and resources, unless those are what they
// were last told. Call it on every tick, as a client that is far behind is told later.
func (v *Viewer) SetPurse(keepsakes sim.Names, resources sim.Counts) {
	purse := protocol.Purse{Keepsakes: keepsakes, Resources: resources}
	if (v.purseEntry != v.entries || v.purse != purse) && v.keepingUp() {
		v.purse, v.purseEntry = purse, v.entries
		v.session.send(v.hop, purse)
	}
}
