package lobby

import (
	"testing"
	"time"

	"github.com/wayfare/wayfare/server/internal/room"
)

func TestACrowdWaitsItsTurnReassuredAndASilentRoomHoldsItUpOnlyBriefly(t *testing.T) {
	inRegion(t, func(r *region) {
		d := r.start()
		returning := d.visit(Request{Room: "court:2"}).Credential
		d.node.silent.Store("court:1", byte(room.Admit))
		for range 2 * maxTurns {
			go d.present(d.enter("", Request{Room: "court:1"}).Ticket)
		}
		time.Sleep(time.Millisecond)
		began := time.Now()
		d.play(d.resume(returning, ""))
		r.equal("someone who is still in their room waits", time.Since(began) > turnLasts/2, false)

		p := d.play(d.enter("", Request{Room: "court:2"}))
		r.equal("a newcomer's wait, in turns", time.Since(began).Round(turnLasts), 2*turnLasts)
		p.mu.Lock()
		defer p.mu.Unlock()
		r.equal("reassurances", p.heardBeforeRoom, 4)
	}, flat("court", 2, 2*maxTurns))
}
