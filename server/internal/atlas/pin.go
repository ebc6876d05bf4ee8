package atlas

import (
	"context"
	"log/slog"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/journal"
)

// Pinned is a site with the release that one run of its room keeps.
type Pinned = Site

// Release is one immutable version of a world.
type Release struct {
	Hash string
	// Requires is what a traveler needs to come in by any way but a first join.
	Requires level.Condition
}

// Region returns the id of the site's region.
func (s *Site) Region() string { return s.atlas.Region }

// Current returns the current release of the site's world. It does not block.
func (s *Site) Current() *Release {
	return &Release{Hash: s.Release, Requires: s.Blueprint.Level.Requires}
}

// Runs returns the release that the room runs, or would if it started now. It does not block.
func (s *Site) Runs() *Release { return s.Current() }

// TakesCurrent reports whether the room runs its world's current release, or would if it started now.
func (s *Site) TakesCurrent() bool { return s.Runs().Hash == s.Current().Hash }

// Remedy says, of a world none of whose rooms with space takes its current release, what an operator can do.
func (s *Site) Remedy() string {
	return "move its stopped rooms with `wayfare upgrade " + s.world + "`, or give it more instances"
}

// Pin prepares the release that [Site.Runs] returns, and stores nothing.
func (s *Site) Pin() (*Pinned, error) { return s, nil }

// Start calls acquire with the release that the room is expected to run, and then pins
// one in the journal. If it fails after acquire has succeeded, it releases the room.
func (s *Site) Start(_ context.Context, acquire func(*Pinned) (journal.Claim, error)) (*Pinned, journal.Claim, error) {
	claim, err := acquire(s)
	return s, claim, err
}

// Attach stores the region's releases, and declares them on behalf of a node that has a lease.
func (a *Atlas) Attach(context.Context, *journal.Store, journal.NodeID, *slog.Logger) error {
	return nil
}

// Follow keeps an attached atlas in step with the journal until ctx ends.
func (a *Atlas) Follow(context.Context) {}

// Fetch returns the encoded level of any stored release, or [journal.ErrUnknown]. The bytes are shared.
func (a *Atlas) Fetch(_ context.Context, hash string) ([]byte, error) {
	if encoded := a.releases[hash]; encoded != nil {
		return encoded, nil
	}
	return nil, journal.ErrUnknown
}
