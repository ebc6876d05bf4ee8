package editor

import (
	"context"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/atlas"
)

const maxNotes = 200

// Note is an error of a script's, a remark of the engine's on it, or what it has printed.
type Note struct {
	Number int       `json:"number"`
	At     time.Time `json:"at"`
	Room   string    `json:"room"`
	Kind   string    `json:"kind"`
	Text   string    `json:"text"`
}

// noteKinds are by the messages that package script logs.
var noteKinds = map[string]string{"script stopped": "error", "script note": "note", "script prints": "print"}

// Notes keeps the latest of what scripts have logged. The zero value is ready.
type Notes struct {
	mu     sync.Mutex
	latest []Note
	count  int
}

// Tap returns a logger that logs as another does, and also to the notes.
func (n *Notes) Tap(log *slog.Logger) *slog.Logger {
	return slog.New(slog.NewMultiHandler(log.Handler(), tap{notes: n}))
}

func (n *Notes) list() []Note {
	n.mu.Lock()
	defer n.mu.Unlock()
	return append([]Note{}, n.latest...)
}

type tap struct {
	notes *Notes
	room  string
}

func (tap) Enabled(_ context.Context, level slog.Level) bool { return level >= slog.LevelInfo }

func (t tap) WithGroup(string) slog.Handler { return t }

func (t tap) WithAttrs(attrs []slog.Attr) slog.Handler {
	if i := slices.IndexFunc(attrs, func(a slog.Attr) bool { return a.Key == "room" }); i >= 0 {
		t.room = atlas.ShortName(journal.RoomID(attrs[i].Value.String()))
	}
	return t
}

func (t tap) Handle(_ context.Context, r slog.Record) error {
	kind, isNote := noteKinds[r.Message]
	if !isNote {
		return nil
	}
	var words []string
	for a := range r.Attrs {
		words = append(words, a.Value.String())
	}
	n := t.notes
	n.mu.Lock()
	defer n.mu.Unlock()
	n.count++
	n.latest = append(n.latest[max(0, len(n.latest)-maxNotes+1):], Note{n.count, r.Time, t.room, kind, strings.Join(words, " ")})
	return nil
}
