package headless

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/physics"
	"github.com/wayfare/wayfare/server/internal/atlas"
	"github.com/wayfare/wayfare/server/internal/room"
)

// Add creates a traveler. It takes no simulated time.
func (r *Region) Add(ctx context.Context, t Traveler) error {
	h, err := r.named(t.Room)
	if err != nil {
		return err
	}
	newcomer := room.Newcomer{Key: journal.Key(keyOf(t.Name)), Name: t.Name, Credential: credentialOf(t.Name), At: t.At}
	return r.await(ctx, func(done func(error)) { h.Enrol(newcomer, r.network.connect(t.Client, r.Now()), done) })
}

// Connect has a client play a traveler that was added earlier, in this region
// or an earlier one on the same journal. It ends any connection that either had.
func (r *Region) Connect(ctx context.Context, name string, client *netcode.Client) error {
	found, err := r.config.Journal.Locate(ctx, credentialOf(name))
	if err != nil {
		return err
	}
	return r.await(ctx, func(done func(error)) {
		r.room(found.Traveler.Owner.Room).Resume(found, r.network.connect(client, r.Now()), done)
	})
}

// Disconnect ends a client's connection, if it has one.
func (r *Region) Disconnect(client *netcode.Client) { r.network.disconnect(client) }

// Find returns the simulation that a traveler is in, and their entity there.
// The state is nil while they are in none.
func (r *Region) Find(name string) (*sim.State, ecs.Entity) {
	key := keyOf(name)
	for _, h := range r.rooms {
		if e := h.State().ByKey(key); !e.IsZero() {
			return h.State(), e
		}
	}
	return nil, ecs.Entity{}
}

// Now returns the simulated time, as the clients are given it.
func (r *Region) Now() time.Duration { return time.Duration(r.tick) * time.Second / physics.TickRate }

func (r *Region) await(ctx context.Context, request func(done func(error))) (err error) {
	defer r.blame(&err)
	outcome := errors.New("the journal did not answer")
	request(func(err error) { outcome = err })
	if err := r.settle(ctx, 0); err != nil {
		return err
	}
	return outcome
}

// named returns the first room for no name.
func (r *Region) named(name string) (*hosted, error) {
	var known []string
	for _, h := range r.rooms {
		if known = append(known, atlas.ShortName(h.site.ID)); name == "" || name == known[len(known)-1] {
			return h, nil
		}
	}
	return nil, fmt.Errorf("there is no room %q; allowed: %s", name, strings.Join(known, ", "))
}

func keyOf(name string) string { return "traveler:" + name }

func credentialOf(name string) [32]byte { return sha256.Sum256([]byte(name)) }
