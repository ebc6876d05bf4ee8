package atlas

import (
	"context"
	"fmt"

	"github.com/wayfare/wayfare/assets/level"
)

// Supersede makes a level its world's release, for running rooms too: each sees it in [Site.Edited], and follows.
// It is for a playtest, since other nodes' rooms would not. Calls must not overlap.
func (a *Atlas) Supersede(ctx context.Context, l *level.Level) (hash string, err error) {
	w := a.worlds[l.ID]
	if w == nil {
		return "", fmt.Errorf("the region has no world %q", l.ID)
	}
	before, encoded := w.release(), l.Encode()
	if hash = level.Hash(encoded); hash == before.Hash {
		return hash, nil
	}
	next := &Release{Hash: hash, Requires: l.Requires, level: l, encoded: func() []byte { return encoded }}
	if next.kept, err = before.revised(l, a.Rules); err != nil {
		return "", err
	}
	if a.store != nil {
		if err := a.store.Supersede(ctx, a.Region, w.id, encoded, newAssets(before.level, l)); err != nil {
			return "", err
		}
	}
	a.shelf.replace(next)
	w.edited.Store(next)
	// The journal still has it, for a client that asks late.
	if last := w.superseded; last != nil && last != w.declared && last.Hash != hash && last.Hash != before.Hash {
		a.shelf.byHash.Delete(last.Hash)
	}
	w.superseded = before
	return hash, nil
}

func newAssets(before, after *level.Level) (assets [][]byte) {
	had := map[string]bool{}
	for _, l := range [...]*level.Level{before, after} {
		for hash, data := range l.AssetsByHash() {
			if !had[hash] && l == after && data != nil {
				assets = append(assets, data)
			}
			had[hash] = true
		}
	}
	return assets
}

// Edited returns the release that has superseded the world's, or nil if none ever has.
func (s *Site) Edited() *Release { return s.world.edited.Load() }

// Follow is [Site.Pin] for what [Site.Edited] has returned.
func (s *Site) Follow(edited *Release) (*Pinned, error) { return s.pin(edited) }

func (w *world) release() *Release {
	if edited := w.edited.Load(); edited != nil {
		return edited
	}
	return w.current.Load().release
}
