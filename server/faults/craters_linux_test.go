package faults

import (
	"bytes"
	"fmt"
	"maps"
	"math"
	"slices"
	"sync"
	"testing"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/assets/level/ground"
	"github.com/wayfare/wayfare/internal/wire"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/server/internal/earthworks"
)

// spot names a crater, as no two are aimed at the same one.
type spot struct{ x, z float32 }

// craters are those that diggers have asked for, and whether anyone was then shown the cast or its impact.
type craters struct {
	mu      sync.Mutex
	shown   map[spot]bool
	release string // The quarry's.
}

// aim returns a new spot, well away from the lamps. An odd stride visits each of 2^22 once.
func (c *craters) aim() spot {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.shown == nil {
		c.shown = map[spot]bool{}
	}
	n := len(c.shown) * 2_592_223 % (1 << 22)
	at := spot{28 + float32(n%2048)/64, -32 + float32(n/2048)/32}
	c.shown[at] = false
	return at
}

func (c *craters) hear(event netcode.Event) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch e := event.(type) {
	case netcode.Entered:
		c.release = e.Release
	case netcode.Cast:
		c.shown[spot{e.At.X, e.At.Z}] = true
	case netcode.Impact:
		c.shown[spot{e.At.X, e.At.Z}] = true
	}
}

func (c *craters) wasShown(at spot) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.shown[at]
}

// faults takes the spot of every brush that was committed.
func (c *craters) faults(dug []spot) (found []string) {
	times := map[spot]int{}
	for _, at := range dug {
		times[at]++
	}
	for at, n := range times {
		if _, asked := c.shown[at]; !asked || n > 1 {
			found = append(found, fmt.Sprintf("the crater at %v was dug %d times; asked for: %v", at, n, asked))
		}
	}
	for at, shown := range c.shown {
		if shown && times[at] == 0 {
			found = append(found, fmt.Sprintf("the crater at %v was shown, and is not in the journal", at))
		}
	}
	return found
}

// brushes are all that each room's ground has had, encoded and in order.
type brushes map[string][][]byte

// extend takes the next version of a room's log, which must agree with those before it.
func (b brushes) extend(room string, log []byte) (added int, err error) {
	r := wire.NewReader(log)
	_, _, _, baked, _ := r.Byte(), r.Uint(), r.Uint(), int(r.Uint()), r.Uint()
	var logged [][]byte
	for range r.Count() {
		logged = append(logged, bytes.Clone(r.Bytes()))
	}
	known := b[room]
	if added = baked + len(logged) - len(known); baked > len(known) || added < 0 || !slices.EqualFunc(known[baked:], logged[:len(logged)-added], bytes.Equal) {
		return 0, fmt.Errorf("%s had %d brushes, which its log of %d baked and %d more does not continue", room, len(known), baked, len(logged))
	}
	b[room] = append(known, logged[len(logged)-added:]...)
	return added, r.Err()
}

func (s *soak) checkCraters() {
	encoded, err := s.store.Level(s.t.Context(), s.craters.release)
	check(s.t, err)
	quarry, err := level.Decode(encoded)
	check(s.t, err)
	var dug []spot
	for _, room := range slices.Sorted(maps.Keys(s.ledger.brushes)) {
		var all []level.Brush
		for _, encoded := range s.ledger.brushes[room] {
			brush, err := level.DecodeBrush(encoded)
			check(s.t, err)
			all, dug = append(all, *brush), append(dug, spot{brush.X, brush.Z})
		}
		s.checkGround(journal.RoomID(room), quarry, all)
	}
	for _, fault := range s.craters.faults(dug) {
		s.t.Error(fault)
	}
	shown := len(slices.DeleteFunc(slices.Collect(maps.Values(s.craters.shown)), func(shown bool) bool { return !shown }))
	if shown == 0 {
		s.t.Error("nobody was shown a crater")
	}
	fmt.Printf("Checked %d craters, of which %d were shown.\n", len(dug), shown)
}

// checkGround compares the ground that a room would start with, after all its compactions, with its brushes applied afresh.
func (s *soak) checkGround(room journal.RoomID, quarry *level.Level, all []level.Brush) {
	authored, err := ground.New(quarry)
	check(s.t, err)
	afresh, err := authored.Edit(all...).Build(math.MaxInt)
	check(s.t, err)
	records, err := s.store.Records(s.t.Context(), room)
	check(s.t, err)
	stored, err := earthworks.Restore(room, quarry.Terrain, authored, records)
	check(s.t, err)
	for _, at := range all {
		got, _ := stored.Ground().Terrain().Height(at.X, at.Z)
		if want, _ := afresh.Terrain().Height(at.X, at.Z); got != want || got >= 0 {
			s.t.Errorf("%s has a height of %v at %v, %v, and its craters make %v", room, got, at.X, at.Z, want)
			return
		}
	}
}

func TestACraterThatIsLostOrDoubledIsFound(t *testing.T) {
	var c craters
	shown, unheard := c.aim(), c.aim()
	var cast netcode.Cast
	cast.At.X, cast.At.Z = shown.x, shown.z
	c.hear(cast)
	for name, journal := range map[string]struct {
		dug    []spot
		faults int
	}{
		"one refused":     {[]spot{shown}, 0},
		"both dug":        {[]spot{shown, unheard}, 0},
		"lost":            {[]spot{unheard}, 1},
		"doubled":         {[]spot{shown, unheard, unheard}, 1},
		"never asked for": {[]spot{shown, {}}, 1},
	} {
		if found := c.faults(journal.dug); len(found) != journal.faults {
			t.Errorf("%s: got %q", name, found)
		}
	}
}
