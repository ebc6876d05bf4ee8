package node

import (
	"context"
	"log/slog"
	"sync"
	"time"
)

// spareLogLines is how often a minute the log may repeat a message, beyond once for each room.
const spareLogLines = 20

// rationed returns a log that writes each message at most so many times a minute.
// Clients can provoke most of a node's messages, and must not be able to fill its disk.
// The next line to be written says how many like it were skipped.
func rationed(log *slog.Logger, perMinute int) *slog.Logger {
	return slog.New(rationedHandler{log.Handler(), &rations{perMinute: perMinute, byMessage: map[string]ration{}}})
}

type rationedHandler struct {
	slog.Handler
	rations *rations
}

func (h rationedHandler) Handle(ctx context.Context, record slog.Record) error {
	skipped, ok := h.rations.take(record.Message, record.Time)
	if !ok {
		return nil
	}
	if skipped > 0 {
		record = record.Clone()
		record.AddAttrs(slog.Int("skipped", skipped))
	}
	return h.Handler.Handle(ctx, record)
}

func (h rationedHandler) WithAttrs(attrs []slog.Attr) slog.Handler {
	return rationedHandler{h.Handler.WithAttrs(attrs), h.rations}
}

func (h rationedHandler) WithGroup(name string) slog.Handler {
	return rationedHandler{h.Handler.WithGroup(name), h.rations}
}

type rations struct {
	perMinute int
	mu        sync.Mutex
	byMessage map[string]ration // Messages are constants, so there are few.
}

type ration struct {
	since time.Time
	asked int
}

func (r *rations) take(message string, now time.Time) (skipped int, ok bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	current := r.byMessage[message]
	if now.Sub(current.since) >= time.Minute {
		skipped, current = max(0, current.asked-r.perMinute), ration{since: now}
	}
	current.asked++
	r.byMessage[message] = current
	return skipped, current.asked <= r.perMinute
}
