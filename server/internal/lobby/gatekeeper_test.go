package lobby

import (
	"context"
	"slices"
	"sync"
	"testing"

	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/node"
)

// doorman is an author's own sign-in, which knows one member.
type doorman struct {
	mu      sync.Mutex
	member  Member
	banned  journal.Key
	watched map[journal.Key]func(string)
}

func (g *doorman) Identify(_ context.Context, bearer string) (member *Member, _ error) {
	if bearer == "ada's token" {
		member = new(g.member)
	}
	return member, nil
}

func (g *doorman) CheckGuest(_ context.Context, travelers ...journal.Key) error {
	if slices.Contains(travelers, g.banned) {
		return Refuse(Forbidden, "You are banned.")
	}
	return nil
}

func (g *doorman) Watch(_ context.Context, pass Pass, end func(string)) (func(), error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if pass.Generation != 0 && pass.Generation != g.member.Generation {
		return nil, Refuse(BadCredential, "You have signed out.")
	}
	g.watched[pass.Traveler] = end
	return func() {
		g.mu.Lock()
		defer g.mu.Unlock()
		delete(g.watched, pass.Traveler)
	}, nil
}

func (g *doorman) watcher(traveler journal.Key) func(string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.watched[traveler]
}

func TestAGatekeeperSignsInLimitsRefusesAndCloses(t *testing.T) {
	inRegion(t, func(r *region) {
		const token = "ada's token"
		gate := &doorman{watched: map[journal.Key]func(string){}, member: Member{
			Name: "Ada", Generation: 1, Rooms: []journal.RoomID{"route:west:club:2"}, NewTraveler: "traveler:ada",
		}}
		r.policy = Policy{Passphrase: "open sesame", Gatekeeper: gate}
		d := r.start()
		d.refuses(token, Request{Room: "club:1"}, Forbidden, "invited")
		r.equal("the other room", d.status("club:1").State, node.Unopened)

		grant := d.enter(token, Request{})
		r.equal("the member's place", grant.Room+" "+string(grant.Journey), "club:2 traveler:ada")
		p := d.play(grant)
		gate.member.Travelers, gate.member.NewTraveler = []journal.Key{grant.Journey}, "traveler:ada2"
		stale := d.enter(token, Request{})
		r.equal("the traveler on entering again", stale.Journey, grant.Journey)

		gate.member.Generation++
		gate.watcher(grant.Journey)("You have signed out.")
		r.told(p, "signed out", false)
		r.equal("the watch has stopped", gate.watcher(grant.Journey) == nil, true)
		r.told(d.present(stale.Ticket), "signed out", false)

		gate.member.Rooms = nil
		d.refuses(token, Request{Journey: grant.Journey}, Forbidden, "invited")

		guest := d.visit(Request{Passphrase: r.policy.Passphrase})
		gate.banned = guest.Journey
		d.refuses(guest.Credential, Request{Passphrase: r.policy.Passphrase}, Forbidden, "banned")
	}, closed(flat("club", 2, 4)), flat("court", 1, 4))
}
