package earthworks

import (
	"errors"
	"slices"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/assets/level/ground"
	"github.com/wayfare/wayfare/journal"
)

// maxRoundWeight bounds what one round applies, and so what one compaction stores.
const maxRoundWeight = 4 * keptWeight

// Round is one commit's worth of work. Nothing changes until it is given to [Works.Activate].
type Round struct {
	// Moves are the rows to commit.
	Moves []journal.Move
	// Accepted are the casts that it records, numbered. Applied are those that it carries out, with their Brushes.
	Accepted, Applied []Cast
	Brushes           []level.Brush

	log         log
	compaction  *compaction
	parent      *ground.Ground
	fingerprint ground.Fingerprint
	draft       *ground.Draft
	built       *ground.Ground
}

// Due returns the accepted casts that the next round can apply, oldest first.
func (w *Works) Due() []Cast {
	weight := 0
	for i := range w.log.accepted {
		if weight += w.weigh(w.log.accepted[i].Brush()); weight > maxRoundWeight && i > 0 {
			return w.log.accepted[:i]
		}
	}
	return w.log.accepted
}

// Begin prepares a round that applies so many of the casts that are due, and accepts others.
// It returns nil if there is nothing to do. The last round must be over.
func (w *Works) Begin(due int, accept []Cast) *Round {
	if due == 0 && len(accept) == 0 && w.compacted == nil {
		return nil
	}
	for i := range accept {
		accept[i].Number = w.number()
	}
	r := &Round{Accepted: accept, Applied: w.log.accepted[:due], log: w.log, compaction: w.compacted, parent: w.current, fingerprint: w.current.Fingerprint()}
	r.log.accepted, r.log.brushes = slices.Concat(w.log.accepted[due:], accept), slices.Clip(w.log.brushes)
	for i := range r.Applied {
		b := r.Applied[i].Brush()
		r.Brushes, r.log.brushes, r.fingerprint = append(r.Brushes, b), append(r.log.brushes, b.Encode()), r.fingerprint.After(b)
	}
	if c := r.compaction; c != nil {
		r.log.brushes = r.log.brushes[c.ground.Version()-r.log.baked:]
		r.log.baked, r.log.seed = c.ground.Version(), c.ground.Fingerprint()
		for _, piece := range c.pieces {
			r.Moves = append(r.Moves, w.move(piecePrefix+piece.Name, piece.Data))
		}
	}
	r.Moves = append(r.Moves, w.move(logName, r.log.encode()))
	return r
}

// Build makes up to so many more of the round's tiles, on any goroutine, and reports whether it has them all.
func (r *Round) Build(tiles int) (whole bool, err error) {
	if len(r.Brushes) == 0 {
		r.built = r.parent
		return true, nil
	}
	if r.draft == nil {
		r.draft = r.parent.Edit(r.Brushes...)
	}
	r.built, err = r.draft.Build(tiles)
	return r.built != nil, err
}

// ErrChanged means that what was built is not what was committed.
var ErrChanged = errors.New("the ground that was built is not the one that was committed")

// Activate takes a round that has been committed and built. On an error it changes nothing.
func (w *Works) Activate(r *Round) error {
	if r.parent != w.current || r.built == nil || r.built.Fingerprint() != r.fingerprint {
		return ErrChanged
	}
	for _, move := range r.Moves {
		w.versions[move.Key]++
	}
	// Casts may have been decreed meanwhile.
	decreed := w.log.accepted[len(r.log.accepted)-len(r.Accepted)+len(r.Applied):]
	r.log.casts, r.log.accepted = w.log.casts, append(r.log.accepted, decreed...)
	if w.log, w.current = r.log, r.built; r.compaction != nil {
		w.base, w.compacted = r.compaction.ground, nil
		w.publish()
	}
	w.age(r.Brushes)
	return nil
}
