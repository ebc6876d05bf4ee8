package lobby

import (
	"strings"
	"testing"
	"time"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/node"
)

func locked(world assets.RegionWorld) assets.RegionWorld {
	world.Level.Requires.Keepsake = "key"
	return world
}

func closed(world assets.RegionWorld) assets.RegionWorld {
	world.NoGuests = true
	return world
}

func TestARefusedVisitorStartsNoRoom(t *testing.T) {
	inRegion(t, func(r *region) {
		r.policy.Passphrase = "open sesame"
		d, right := r.start(), r.policy.Passphrase
		for _, c := range []struct {
			bearer  string
			request Request
			code    Code
			text    string
		}{
			{"", Request{}, BadPassphrase, "needs a passphrase"},
			{"", Request{Room: "court:1", Passphrase: "Open sesame"}, BadPassphrase, "not the passphrase"},
			{NewCredential(), Request{}, BadPassphrase, "needs a passphrase"},
			{"1234", Request{Passphrase: right}, BadCredential, "not a recovery code"},
			{"", Request{Passphrase: right, Region: "east"}, OtherRegion, `"east", and this is "west"`},
			{"", Request{Passphrase: right, Room: "court:2"}, NoSuchRoom, "court:2"},
			{"", Request{Passphrase: right, World: "moon"}, NoSuchRoom, "moon"},
			{"", Request{Passphrase: right, Room: "vault:1"}, Locked, "The vault is locked"},
			{"", Request{Passphrase: right, World: "vault"}, Locked, "The vault is locked"},
			{"", Request{Passphrase: right, Room: "club:1"}, Forbidden, "invited"},
			{"", Request{Passphrase: right, World: "club"}, Forbidden, "invited"},
			{"", Request{Passphrase: right, Name: "two\nlines"}, BadRequest, "one line"},
			{"", Request{Passphrase: right, Name: strings.Repeat("é", 33)}, BadRequest, "32 characters"},
			{"", Request{Passphrase: right, Journey: "traveler:somebody"}, NoSuchJourney, "not this guest's"},
		} {
			r.equal("whether to retry", d.refuses(c.bearer, c.request, c.code, c.text).Retry, false)
		}
		_, err := d.Continue(r.Context(), Caller{Bearer: NewCredential()}, Request{})
		d.refusal(err, NoSuchJourney, "no such journey")
		time.Sleep(time.Second)
		for _, name := range []string{"vault:1", "club:1", "court:1"} {
			r.equal(name, d.status(name).State, node.Unopened)
		}
		r.equal("the first room that is open", d.enter("", Request{Passphrase: right}).Room, "court:1")
	}, locked(flat("vault", 1, 4)), closed(flat("club", 1, 4)), flat("court", 1, 4))
}

func TestContinuingNeedsNoPassphraseAndStartingAfreshKeepsEarlierJourneys(t *testing.T) {
	inRegion(t, func(r *region) {
		r.policy.Passphrase = "open sesame"
		d := r.start()
		first := d.visit(Request{Passphrase: r.policy.Passphrase})
		secret := first.Credential
		d.refuses(secret, Request{}, BadPassphrase, "needs")
		second := d.enter(secret, Request{Passphrase: r.policy.Passphrase})
		d.play(second)
		r.equal("the second journey is another", second.Journey != first.Journey && second.Credential == "", true)

		r.equal("the last played", d.resume(secret, "").Journey, second.Journey)
		d.play(d.resume(secret, first.Journey))
		r.equal("the last played, afterwards", d.resume(secret, "").Journey, first.Journey)

		stranger := d.visit(Request{Passphrase: r.policy.Passphrase})
		_, err := d.Continue(r.Context(), Caller{Bearer: stranger.Credential}, Request{Journey: first.Journey})
		d.refusal(err, NoSuchJourney, "no such journey")
		d.refuses(stranger.Credential, Request{Journey: first.Journey, Passphrase: r.policy.Passphrase}, NoSuchJourney, "not this guest's")
	}, flat("court", 1, 4))
}

func TestAJoinThatIsCutShortAtAnyStepAndRepeatedMakesOneTravelerInOnePlace(t *testing.T) {
	inRegion(t, func(r *region) {
		d := r.start()
		lost := d.enter("", Request{})
		again := Request{Room: lost.Room, Journey: lost.Journey}
		d.play(d.enter(lost.Credential, again))
		d.play(d.enter(lost.Credential, again))
		report, err := r.store.Audit(r.Context())
		r.must(err)
		r.equal("travelers", report.Travelers, 1)
	}, flat("court", 1, 1))
}

func TestAnInvitationLeadsToItsRoomOrIsRefusedWithAnOffer(t *testing.T) {
	inRegion(t, func(r *region) {
		d := r.start()
		host, guest := d.visit(Request{Room: "court:2"}), d.visit(Request{Room: "court:1"})
		r.equal("the invitation", host.Invitation, "/?region=west&room=court:2")
		invitation := Request{Region: "west", Room: "court:2"}

		visit := d.enter(guest.Credential, invitation)
		d.play(visit)
		r.equal("a guest whose traveler is elsewhere starts another", visit.Journey != guest.Journey && visit.Room == "court:2", true)
		r.equal("the same invitation again", d.enter(guest.Credential, invitation).Journey, visit.Journey)
		r.equal("their earlier journey", d.resume(guest.Credential, guest.Journey).Room, "court:1")

		r.equal("the offer", d.refuses("", invitation, Full, "That room is full").Offer.Room, "court:1")
		d.enter("", Request{Room: "court:1"})
		r.equal("the offer of a full region", d.refuses("", invitation, Full, "That room is full").Offer, (*Place)(nil))
	}, flat("court", 2, 2))
}

func TestADormantTravelerNeedsAPlaceInTheirOwnRoomAndIsNeverMoved(t *testing.T) {
	inRegion(t, func(r *region) {
		d := r.start()
		first := d.visit(Request{})
		time.Sleep(61 * time.Second)
		d.enter("", Request{Room: "court:1"})
		_, err := d.Continue(r.Context(), Caller{Bearer: first.Credential}, Request{})
		r.equal("the offer", d.refusal(err, Full, "That room is full").Offer.Room, "court:2")

		time.Sleep(32 * time.Second)
		back := d.resume(first.Credential, "")
		d.refuses("", Request{Room: "court:1"}, Full, "full")
		d.play(back)
		r.equal("the journey", back.Journey, first.Journey)
	}, flat("court", 2, 1))
}

func TestAGuestHasOnlySoManyJourneys(t *testing.T) {
	inRegion(t, func(r *region) {
		d, v := r.start(), &visitor{journeys: make([]journal.Row, maxJourneys)}
		_, err := d.enterAnywhere(r.Context(), v, Request{})
		d.refusal(err, ManyJourneys, "at most 256")
	}, flat("court", 1, 1))
}
