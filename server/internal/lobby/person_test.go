package lobby

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"
)

func signInByPrefix(_ context.Context, token string) (id, name string, err error) {
	switch id, _, _ = strings.Cut(token, "."); {
	case token == "":
		return "", "", errors.New("sign in first")
	case token == "bug":
		panic("a bug")
	case !strings.Contains(token, "."):
		return "", "", nil
	}
	return id, "Dr\n " + strings.Repeat(id, 20), nil
}

func TestAPersonReturnsToTheSameTravelerByAnyToken(t *testing.T) {
	inRegion(t, func(r *region) {
		r.policy = Policy{SignIn: signInByPrefix, Passphrase: "for guests"}
		a, b := r.startTwo()
		first, twin := a.enter("ada.1", Request{Name: "Eve", Room: "yard:2"}), b.enter("ada.2", Request{Room: "yard:2"})
		r.equal("the journey of a first join at the same time", twin.Journey, first.Journey)
		r.equal("the secret that a person is issued", first.Credential, "")
		a.play(first).hangUp()
		time.Sleep(2 * time.Minute)

		again := b.enter("ada.3", Request{Room: "yard:1"})
		b.play(again)
		r.equal("the journey", again.Journey, first.Journey)
		r.equal("the room", again.Room, "yard:2")
		row, err := r.store.Find(r.Context(), first.Journey)
		r.must(err)
		r.equal("the name", b.describeJourney(row).Name, "Dr "+strings.Repeat("ada", 10)[:29])
		if bob := a.enter("bob.1", Request{Journey: first.Journey}); bob.Journey == first.Journey {
			r.Error("bob was given ada's traveler")
		}
	}, flat("yard", 2, 4))
}

func TestSignInDecidesWhoIsAGuest(t *testing.T) {
	inRegion(t, func(r *region) {
		r.policy = Policy{SignIn: signInByPrefix}
		d := r.start()
		d.refuses("", Request{}, BadCredential, "sign in first")
		d.refuses("nonsense", Request{}, BadCredential, "not a recovery code")
		d.play(d.enter(NewCredential(), Request{}))
		if d.refuses("bug", Request{}, Unavailable, "its log says why"); !r.logged.has("panic in SignIn: a bug") {
			r.Error("the log does not name the panic")
		}
	}, flat("yard", 1, 4))
}
