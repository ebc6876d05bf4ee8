package lobby

import (
	"testing"
	"time"

	"github.com/wayfare/wayfare/server/internal/node"
	"github.com/wayfare/wayfare/server/internal/room"
)

func TestTheLastPlaceIsHeldUntilItsTicketExpiresAndIsFreedOnce(t *testing.T) {
	for name, late := range map[string]time.Duration{"1 ms early": -time.Millisecond, "1 ms late": time.Millisecond, "20 s late": 20 * time.Second} {
		t.Run(name, func(t *testing.T) {
			inRegion(t, func(r *region) {
				d := r.start()
				grant := d.enter("", Request{})
				d.refuses("", Request{}, Full, "full")
				if time.Sleep(30*time.Second + late); late < 0 {
					d.play(grant)
				} else {
					r.told(d.present(grant.Ticket), "expired", true)
					time.Sleep(2 * time.Second)
					d.play(d.enter("", Request{}))
				}
				time.Sleep(3 * time.Second)
				d.refuses("", Request{Room: "court:1"}, Full, "full")
				r.equal("places taken", d.status("court:1").Seats, 1)
			}, flat("court", 1, 1))
		})
	}
}

func TestATicketWorksOnceOnAnyNodeAndAForeignOneOnNone(t *testing.T) {
	inRegion(t, func(r *region) {
		a, b := r.startTwo()
		spent := a.enter("", Request{})
		first := b.play(spent)
		fresh := a.enter("", Request{})
		altered := func(change func(*ticket)) string {
			t := a.tickets.read(fresh.Ticket)
			change(t)
			return a.tickets.sign(t)
		}
		for _, d := range r.desks {
			for _, c := range []struct {
				ticket, reason string
				retry          bool
			}{
				{spent.Ticket, "has been used", true},
				{"", "no ticket", false},
				{fresh.Ticket[:len(fresh.Ticket)-4], "no ticket", false},
				{signer{[]byte("another region's key")}.sign(a.tickets.read(fresh.Ticket)), "no ticket", false},
				{altered(func(t *ticket) { t.region = "east" }), "no ticket", false},
				{altered(func(t *ticket) { t.expires = time.Now().Add(-time.Millisecond) }), "expired", true},
				{altered(func(t *ticket) { t.epoch++ }), "no longer held", true},
				{altered(func(t *ticket) { t.release = "other" }), "no longer held", true},
				{altered(func(t *ticket) { t.Traveler = spent.Journey }), "no longer held", true},
				{altered(func(t *ticket) { t.Room = "route:west:court:2" }), "no longer held", true},
			} {
				r.told(d.present(c.ticket), c.reason, c.retry)
			}
		}
		r.told(first, "", false)
		b.play(fresh)
	}, flat("court", 2, 4))
}

func TestATicketDiesWithItsRoomsEpochAndStartsNoRoom(t *testing.T) {
	inRegion(t, func(r *region) {
		old := r.start().enter("", Request{})
		r.stop()
		d := r.start()
		r.told(d.present(old.Ticket), "no longer held", true)
		r.equal("the room of a dead ticket", d.status("court:1").State, node.Parked)
		// The same traveler gets the same number again.
		again := d.enter(old.Credential, Request{Journey: old.Journey})
		r.told(d.present(old.Ticket), "no longer held", true)
		d.play(again)
	}, flat("court", 1, 1))
}

func TestTheLaterLoginWinsOnWhicheverNodesAndInWhicheverOrder(t *testing.T) {
	inRegion(t, func(r *region) {
		a, b := r.startTwo()
		secret := a.visit(Request{}).Credential
		for _, nodes := range [][2]*desk{{a, b}, {b, a}} {
			earlier, later := nodes[0].resume(secret, ""), nodes[1].resume(secret, "")
			loser, winner := nodes[0].play(earlier), nodes[1].play(later)
			r.told(loser, room.Replaced, false)

			earlier, later = nodes[0].resume(secret, ""), nodes[1].resume(secret, "")
			r.told(winner, "", false) // A ticket alone disturbs nobody.
			winner = nodes[1].play(later)
			r.told(nodes[0].present(earlier.Ticket), room.Replaced, false)
			r.told(winner, "", false)
		}
	}, flat("court", 1, 1))
}

func TestATravelerIsNotPutAwayWhileTheirTicketIsOut(t *testing.T) {
	inRegion(t, func(r *region) {
		d := r.start()
		secret := d.visit(Request{}).Credential
		time.Sleep(59 * time.Second)
		back := d.resume(secret, "")
		time.Sleep(5 * time.Second)
		d.refuses("", Request{}, Full, "full")
		d.play(back)
	}, flat("court", 1, 1))
}

func TestJoinsThatGetNoSnapshotAreToldTheTruthAndTheThirdRecyclesTheRoom(t *testing.T) {
	inRegion(t, func(r *region) {
		d := r.start()
		d.node.silent.Store("court:1", byte(room.Admit))
		for _, reason := range []string{"did not answer within 10 s", "did not answer within 10 s", "is being restarted"} {
			r.told(d.present(d.enter("", Request{}).Ticket), reason, true)
		}
		d.node.silent.Clear()
		time.Sleep(5 * time.Second)
		grant := d.enter("", Request{})
		p := d.play(grant)
		r.equal("the epoch", d.tickets.read(grant.Ticket).epoch, int64(2))
		time.Sleep(firstSnapshotWait)
		r.told(p, "", false)
	}, flat("court", 1, 4))
}
