package atlas

import (
	"context"
	"errors"
	"time"

	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/journal"
)

// journalTimeout bounds each call to the journal but the first publishing.
const journalTimeout = 5 * time.Second

// Pinned is a site with the release that its room runs.
type Pinned struct {
	*Site
	Release   string
	Blueprint *sim.Blueprint

	encoded func() []byte
}

// EncodedLevel returns the bytes of the release, which are shared.
func (p *Pinned) EncodedLevel() []byte { return p.encoded() }

// Pin prepares the release that [Site.Runs] returns, and stores nothing. It may take long.
func (s *Site) Pin() (*Pinned, error) { return s.pin(s.Runs()) }

func (s *Site) pin(release *Release) (*Pinned, error) {
	blueprint, err := release.blueprint(s.atlas.Rules)
	if err != nil {
		return nil, err
	}
	return &Pinned{Site: s, Release: release.Hash, Blueprint: blueprint, encoded: release.encoded}, nil
}

// Start calls acquire with the release that the room is expected to run, and then pins one
// in the journal of an attached atlas. If it fails after acquire has succeeded, it releases the room.
func (s *Site) Start(ctx context.Context, acquire func(*Pinned) (journal.Claim, error)) (*Pinned, journal.Claim, error) {
	expected, err := s.PinTo(ctx, s.Runs().Hash)
	if err != nil {
		return nil, journal.Claim{}, err
	}
	claim, err := acquire(expected)
	if err != nil {
		return nil, claim, err
	}
	pinned, err := s.settle(ctx, claim.Fence, expected)
	if err != nil {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), journalTimeout)
		defer cancel()
		return nil, journal.Claim{}, errors.Join(err, s.atlas.store.Release(ctx, claim.Fence))
	}
	return pinned, claim, nil
}

// settle has the journal decide, since what this node knows may be a moment old.
func (s *Site) settle(ctx context.Context, fence journal.Fence, expected *Pinned) (*Pinned, error) {
	ctx, cancel := context.WithTimeout(ctx, journalTimeout)
	defer cancel()
	hash, err := s.atlas.store.Pin(ctx, fence, s.atlas.Region, s.world.id)
	if err != nil || hash == expected.Release {
		return expected, err
	}
	s.atlas.outdated.Store(true)
	return s.PinTo(ctx, hash)
}

// PinTo prepares any stored release, and stores nothing. It is for a room that moves here, and says what it runs.
func (s *Site) PinTo(ctx context.Context, hash string) (*Pinned, error) {
	ctx, cancel := context.WithTimeout(ctx, journalTimeout)
	defer cancel()
	release, err := s.atlas.load(ctx, hash)
	if err != nil {
		return nil, err
	}
	return s.pin(release)
}
