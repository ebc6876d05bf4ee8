package headless

import (
	"strings"
	"testing"

	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/room"
)

func TestHoldsAndInvitationsMoveWithTheirRoom(t *testing.T) {
	t.Parallel()
	o := goOut(t, Config{Region: court(t)}, "ada", "bo", "cy")
	ada, bo, cy := o.menus["ada"], o.menus["bo"], o.menus["cy"]
	o.form("ada", "bo")
	ada.Invite(keyOf("cy"))
	o.cutscene("bo", "The bell tolls.")
	o.steps(5)
	o.move(0)
	for range 10 {
		if o.steps(1); bo.hold != "The bell tolls." || bo.company() != "ada bo" || cy.party.Inviter.Name != "ada" {
			t.Fatalf("Bo is held with %q, and with %q; Cy has %+v", bo.hold, bo.company(), cy.party)
		}
	}
	cy.Accept(keyOf("ada"))
	o.Release("bo", "story")
	o.await("the party", func() bool { return bo.company() == "ada bo cy" && bo.hold == "" })
}

func TestAPartyFollowsItsLeaderWheneverARoomMoves(t *testing.T) {
	t.Parallel()
	for wait := range 24 {
		o, ada, bo, cy := trio(t, Config{})
		ada.OpenMap()
		o.await("the hold", func() bool { return bo.waits() && cy.waits() })
		ada.ChooseWorld("isle")
		o.steps(wait)
		for room := range 3 {
			o.move((room + wait) % 3)
		}
		o.await("the party", func() bool { return o.settledIn("isle:1", "ada", "bo", "cy") })
		if o.audit(); len(bo.notices)+len(cy.notices) > 0 || bo.closed != nil {
			t.Errorf("after %d ticks, the members were told %q and %q", wait, bo.notices, cy.notices)
		}
	}
}

func TestACallIsAnsweredThoughBothRoomsMove(t *testing.T) {
	t.Parallel()
	const cart = "cart@route:test:depot:fleet"
	g, driver, caller := strand(t)
	g.abandon(driver)
	caller.notices = nil
	caller.CallHome(cart)
	g.run(3)
	for room := range 2 {
		g.move(room, func() { g.run(1) }, nil)
	}
	if g.until("an answer", func() bool { return caller.notices != nil }); !caller.wasTold("The cart is back") {
		t.Errorf("the caller was told %q", caller.notices)
	}
}

func TestASuccessorTakesNobodyFromAPartingThatItCannotRead(t *testing.T) {
	t.Parallel()
	o, ada, _, _ := trio(t, Config{})
	ada.ChooseWorld("isle")
	o.steps(2)
	h := o.rooms[0]
	o.await("the room to settle", h.Settle)
	parting, forecast := h.Parting(), h.Forecast()
	claim := journal.Claim{Fence: h.fence, Checkpoint: *h.Checkpoint()}
	for length := 1; length < len(parting); length++ {
		if err := o.open(&hosted{site: h.site}, claim, parting[:length], nil); err == nil || !strings.Contains(err.Error(), "parting") {
			t.Fatalf("%d of %d bytes give %v", length, len(parting), err)
		}
	}
	forecast[0]++
	if _, err := room.Prepare(h.site, forecast, nil, &o.network); err == nil || !strings.Contains(err.Error(), "format 2") {
		t.Errorf("another format gives %v", err)
	}
	h.Stay()
	o.await("the party", func() bool { return o.settledIn("isle:1", "ada", "bo", "cy") })
}
