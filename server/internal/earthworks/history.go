package earthworks

import (
	"sync"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/assets/level/ground"
	"github.com/wayfare/wayfare/internal/host"
	"github.com/wayfare/wayfare/physics"
	"github.com/wayfare/wayfare/server/internal/stage"
)

// keptWeight is how many small brushes stay in the log when the older ones are baked
// into pieces. A client that is no further behind than that needs no download.
const keptWeight = 32

// history decides when to compact.
type history struct {
	base *ground.Ground // The one that the pieces hold.
	// mark is the next base, and weight that of the brushes since it, or since base if there is none.
	mark   *ground.Ground
	weight int

	compacting bool
	compacted  *compaction // For the next round to commit.
}

type compaction struct {
	ground *ground.Ground
	pieces []ground.Piece
}

// weigh counts a brush as one for each 16 tiles that it may touch.
func (w *Works) weigh(b level.Brush) int {
	across := int(2*b.Radius/w.cell/physics.TileCells) + 2
	return (across*across + 15) / 16
}

func (w *Works) age(brushes []level.Brush) {
	for _, b := range brushes {
		w.weight += w.weigh(b)
	}
	if w.mark == nil && w.weight >= keptWeight {
		w.mark, w.weight = w.current, 0
	}
}

// Compact starts baking old brushes into pieces, if enough have come since. A later round commits them.
func (w *Works) Compact(workshop stage.Workshop) {
	if w.mark == nil || w.weight < keptWeight || w.compacting || w.compacted != nil {
		return
	}
	c, since := &compaction{ground: w.mark}, w.base
	w.compacting, w.mark, w.weight = true, w.current, 0
	workshop(func() { c.pieces = c.ground.Pieces(since) }, func() { w.compacting, w.compacted = false, c })
}

// Idle reports whether all that was accepted has been applied.
func (w *Works) Idle() bool { return len(w.log.accepted) == 0 && !w.compacting }

// baked is a base as clients fetch it. It is encoded when first asked for.
type baked struct {
	name   string
	encode func() []byte
}

func (w *Works) publish() {
	latest := [2]*baked{{host.GroundName(uint64(w.base.Fingerprint())), sync.OnceValue(w.base.Encode)}}
	if before := w.published.Load(); before != nil {
		latest[1] = before[0]
	}
	w.published.Store(&latest)
}

// Baked returns the baked ground with a name, or nil. It is safe for concurrent use.
func (w *Works) Baked(name string) []byte {
	for _, b := range w.published.Load() {
		if b != nil && b.name == name {
			return b.encode()
		}
	}
	return nil
}
