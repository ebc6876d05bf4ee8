// Package ground turns a terrain's recipe, and the brushes that have been put on it
// since, into heights. The same recipe and brushes give the same bits everywhere.
//
// A ground is the authored one, which is worked out wherever it is needed, and a patch for
// each tile that has been edited. A patch holds what the brushes have added up to, so nothing
// grows with their number.
//
// Brushes add up in steps of 1/1024 m. An authored tile is made when it is first needed, is shared by every room of the
// release, and is let go after 20 to 40 s without use. Edited tiles stay, and so do those of a terrain that only lists
// its heights.
package ground

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/cespare/xxhash/v2"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/physics"
)

// The limits of edits.
const (
	// MaxEditedTiles is how many tiles [Ground.Check] lets brushes reach. Their pieces take at most 32 MiB.
	MaxEditedTiles = 4096
	// MaxChange is how far from its authored height a sample can be moved, in metres. Brushes stop there.
	MaxChange = 128
)

// Fingerprint stands for a recipe and every brush since, in order.
type Fingerprint uint64

// After returns the fingerprint with one more brush.
func (f Fingerprint) After(b level.Brush) Fingerprint {
	return Fingerprint(xxhash.Sum64(append(binary.LittleEndian.AppendUint64(nil, uint64(f)), b.Encode()...)))
}

// Ground is one version of a terrain. It never changes, so any number of goroutines may
// share it, and versions share all that they have in common.
type Ground struct {
	recipe            *recipe
	authored, terrain *physics.Terrain
	patches           patches
	version           uint64
	fingerprint       Fingerprint
}

// New returns a level's ground as authored, or nil if it has no terrain.
func New(l *level.Level) (*Ground, error) {
	if l.Terrain == nil {
		return nil, nil //nolint:nilnil // A level need not have one.
	}
	r, err := newRecipe(l.Terrain, l.Sea)
	if err != nil {
		return nil, err
	}
	terrain, err := r.collision()
	if err != nil {
		return nil, err
	}
	return &Ground{recipe: r, authored: terrain, terrain: terrain, fingerprint: r.fingerprint}, nil
}

// Terrain returns the ground's collision. It makes authored tiles as they are needed, and lets go of
// those that go unused for 20 to 40 seconds. [physics.Terrain.Warm] keeps that work off a tick.
func (g *Ground) Terrain() *physics.Terrain { return g.terrain }

// Lowest returns a height that the authored ground never goes below.
func (g *Ground) Lowest() float32 { return g.recipe.low }

// Version returns how many brushes have been put on the authored ground.
func (g *Ground) Version() uint64 { return g.version }

// Fingerprint returns that of the recipe and those brushes.
func (g *Ground) Fingerprint() Fingerprint { return g.fingerprint }

// Origin returns the fingerprint of the recipe alone.
func (g *Ground) Origin() Fingerprint { return g.recipe.fingerprint }

// Check says why a brush cannot be put on the ground, if it cannot. It is cheap enough for a tick.
// A brush that passes can be built on this ground or any later one, so brushes that are checked
// together may take it somewhat past [MaxEditedTiles].
func (g *Ground) Check(b level.Brush) error {
	if err := checkBrush(&b); err != nil {
		return err
	}
	r := g.recipe
	if abs(b.X) > r.x.place(r.x.cells) || abs(b.Z) > r.z.place(r.z.cells) {
		return errors.New("there is no ground there")
	}
	reached := r.patchesOf(r.under(&b))
	room := MaxEditedTiles - g.patches.count
	if reached.size() <= room {
		return nil
	}
	if reached.size() > MaxEditedTiles {
		return fmt.Errorf("the brush reaches %d tiles, and at most %d may be edited", reached.size(), MaxEditedTiles)
	}
	for i := range reached.size() {
		if g.patches.at(reached.nth(i)) == nil {
			if room--; room < 0 {
				return fmt.Errorf("the ground has been edited in too many places; the limit is %d tiles", MaxEditedTiles)
			}
		}
	}
	return nil
}
