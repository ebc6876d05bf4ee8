// Package earthworks keeps a room's changing ground: the casts that have been accepted,
// the brushes that they have left, and the rows in which both last.
//
// It goes in rounds, one at a time, and each is one commit. A round records new casts
// as accepted, applies those that an earlier one accepted, and may compact old brushes.
// It does no I/O of its own, and belongs to the room's goroutine.
package earthworks

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/assets/level/ground"
	"github.com/wayfare/wayfare/internal/host"
	"github.com/wayfare/wayfare/journal"
)

// MaxAccepted is how many casts can wait to be applied.
const MaxAccepted = 256

// Works is one room's.
type Works struct {
	room journal.RoomID
	cell float32
	// versions are those of the rows, by key.
	versions map[journal.Key]int64

	log     log
	current *ground.Ground
	history
	// published are the last two baked grounds, for any goroutine.
	published atomic.Pointer[[2]*baked]
}

// Restore returns the works of a room with a terrain, from all its records.
func Restore(room journal.RoomID, terrain *level.Terrain, authored *ground.Ground, records []journal.Thing) (*Works, error) {
	w := &Works{room: room, cell: terrain.Cell, versions: map[journal.Key]int64{}}
	pieces, err := w.read(records)
	if err != nil {
		return nil, err
	}
	return w, w.build(authored, pieces)
}

// build lays pieces, and then the log's brushes, on a ground as it was authored.
func (w *Works) build(authored *ground.Ground, pieces []ground.Piece) (err error) {
	// The same pieces on another recipe are another ground, and must not be taken from a cache under the old name.
	w.base, w.log.seed, w.log.recipe = authored, w.log.seed^w.log.recipe^authored.Fingerprint(), authored.Fingerprint()
	if w.log.baked == 0 {
		w.log.seed = authored.Fingerprint()
	} else if w.base, err = authored.Assemble(w.log.baked, w.log.seed, pieces); err != nil {
		return err
	}
	w.publish()

	// The recipe may have changed since, and left some brushes off the terrain.
	w.log.accepted = slices.DeleteFunc(w.log.accepted, func(c Cast) bool { return authored.Check(c.Brush()) != nil })
	logged := w.log.brushes
	w.current, w.log.brushes = w.base, nil
	for _, encoded := range logged {
		b, err := level.DecodeBrush(encoded)
		if err != nil {
			return err
		}
		if authored.Check(*b) != nil {
			continue
		}
		// One at a time, so that compaction goes on where it was.
		if w.current, err = w.current.Edit(*b).Build(math.MaxInt); err != nil {
			return fmt.Errorf("rebuilding the ground: %w", err)
		}
		w.log.brushes = append(w.log.brushes, encoded)
		w.age([]level.Brush{*b})
	}
	return nil
}

const (
	logName     = "#ground"
	piecePrefix = logName + "/"
)

func (w *Works) read(records []journal.Thing) (pieces []ground.Piece, err error) {
	for _, record := range records {
		name := strings.TrimSuffix(string(record.Key), "@"+string(w.room))
		if tile, isPiece := strings.CutPrefix(name, piecePrefix); isPiece {
			pieces = append(pieces, ground.Piece{Name: tile, Data: record.Payload})
		} else if name != logName {
			continue
		} else if w.log, err = decodeLog(record.Payload); err != nil {
			return nil, err
		}
		w.versions[record.Key] = record.Version
	}
	return pieces, nil
}

func (w *Works) move(name string, payload []byte) journal.Move {
	key, owner := journal.Key(name+"@"+string(w.room)), journal.Owner{Room: w.room}
	return journal.Move{Thing: journal.Thing{Key: key, Kind: journal.Record, Version: w.versions[key], Payload: payload}, From: owner, To: owner}
}

// Ground returns the ground as of the last round that was activated.
func (w *Works) Ground() *ground.Ground { return w.current }

// Statement returns that ground as clients are told it.
func (w *Works) Statement() host.Ground {
	return host.Ground{Baked: w.log.baked, Seed: uint64(w.log.seed), Brushes: w.log.brushes}
}

// Waiting returns how many casts have been accepted and not applied.
func (w *Works) Waiting() int { return len(w.log.accepted) }

// Decree has the next round apply a cast that nobody has to pay for, without a round to accept it.
func (w *Works) Decree(c Cast) {
	c.Number = w.number()
	w.log.accepted = append(slices.Clip(w.log.accepted), c)
}

// number may leave gaps, where a round was aborted.
func (w *Works) number() uint64 {
	w.log.casts++
	return w.log.casts
}

// IsOf reports whether works that have had no round yet were restored from these very records.
func (w *Works) IsOf(records []journal.Thing) bool {
	key := journal.Key(logName + "@" + string(w.room)) // Every round writes it.
	i := slices.IndexFunc(records, func(t journal.Thing) bool { return t.Key == key })
	return i < 0 && w.versions[key] == 0 || i >= 0 && records[i].Version == w.versions[key]
}
