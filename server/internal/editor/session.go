// Package editor is `wayfare edit`'s JSON API, which its page and any tool use alike. The part
// that inspects rooms and grants god mode is also in `serve`, for the operator. docs/editor.md is the manual.
package editor

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/server/internal/draft"
)

// watchEvery is how often the world's files are looked at.
const watchEvery = 200 * time.Millisecond

// Playtest is where a session's world runs.
type Playtest struct {
	// World is its id there, whatever its file comes to say, and Running the level that it starts on.
	World   string
	Running *level.Level
	// Beside are the other worlds.
	Beside []*level.Level
	// Equip adds what the binary's game gives every world.
	Equip func(*level.Level) (*level.Level, error)
	// Apply has its rooms run a level.
	Apply func(context.Context, *level.Level) (release string, err error)
	// Offer makes models available to its pages.
	Offer func(ctx context.Context, assets [][]byte) error
	// Publish stores a level where `serve` will find it.
	Publish func(context.Context, *level.Level) (release string, err error)
	Log     *slog.Logger
}

// Session is one world being edited. It is safe for concurrent use.
type Session struct {
	Playtest

	mu      sync.Mutex
	draft   *draft.Draft
	applied int // The revision that the playtest runs.
	// sound is the last draft that had no problem, as the playtest would run it.
	sound   *level.Level
	census  func() (*sim.Census, error) // Of sound.
	offered map[string]bool             // Assets.
	trouble string                      // Why the files cannot be watched, applied or kept.
	// edition rises whenever the state does, and news is then closed.
	edition int
	news    chan struct{}
}

// NewSession starts on a playtest that runs the draft, unless that has problems.
func NewSession(d *draft.Draft, p Playtest) *Session {
	s := &Session{Playtest: p, draft: d, applied: -1, offered: map[string]bool{}, news: make(chan struct{}), edition: int(time.Now().UnixMilli())}
	if s.adopt(p.Running); d.Compiled.Level != nil {
		s.applied = d.Revision
	}
	return s
}

// Watch applies what other programs save, and keeps unsaved work safe, until ctx ends.
func (s *Session) Watch(ctx context.Context) error {
	for due := time.Tick(watchEvery); ; {
		select {
		case <-ctx.Done():
			s.mu.Lock()
			defer s.mu.Unlock()
			return s.draft.Keep()
		case <-due:
			s.look(ctx)
		}
	}
}

func (s *Session) look(ctx context.Context) {
	s.mu.Lock()
	defer s.mu.Unlock()
	changed, err := s.draft.Poll()
	if changed {
		err = errors.Join(err, s.follow(ctx))
	}
	if err = errors.Join(err, s.draft.Keep()); err != nil && err.Error() != s.trouble {
		s.Log.Error("the editor has trouble with its files", "error", err)
		s.trouble, changed = err.Error(), true
	}
	if changed {
		s.announce()
	}
}

// follow applies what another program has saved, unless it is broken.
func (s *Session) follow(ctx context.Context) error {
	if err := s.review(); err != nil {
		return err
	}
	if problems := s.draft.Compiled.Problems; problems != nil {
		s.Log.Warn("the saved world has problems, so the playtest stays as it is", "first", problems[0].String(), "count", len(problems))
		return nil
	}
	return s.apply(ctx)
}

// change does something to the draft, and tells every editor what has come of it.
func (s *Session) change(ctx context.Context, do func(*draft.Draft) error) (*State, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	before := s.draft.Revision
	err := do(s.draft)
	switch {
	case s.draft.Revision == before:
	case errors.Is(err, draft.ErrStale): // A save has come upon another program's.
		err = errors.Join(err, s.follow(ctx))
	default:
		err = errors.Join(err, s.review())
	}
	s.trouble = ""
	s.announce()
	return s.state(), err
}

func (s *Session) announce() {
	close(s.news)
	s.edition, s.news = s.edition+1, make(chan struct{})
}

// review follows a change of the draft.
func (s *Session) review() error {
	if s.draft.Compiled.Level == nil {
		return nil
	}
	l, err := s.playable(s.draft.Compiled)
	if err == nil {
		s.adopt(l)
	}
	return err
}

func (s *Session) playable(compiled assets.Draft) (*level.Level, error) {
	if compiled.Level == nil {
		return nil, compiled.Problems
	}
	return s.Equip(compiled.Level.Renamed(s.World))
}

func (s *Session) adopt(l *level.Level) {
	s.sound, s.census = l, sync.OnceValues(func() (*sim.Census, error) {
		blueprint, err := sim.NewBlueprint(l)
		if err != nil {
			return nil, err
		}
		return blueprint.Census(draftRoom)
	})
}

func (s *Session) apply(ctx context.Context) error {
	l, err := s.playable(s.draft.Compiled)
	if err != nil {
		return err
	}
	release, err := s.Apply(ctx, l)
	if err == nil {
		s.Running, s.applied = l, s.draft.Revision
		s.Log.Info("the world is applied", "release", release)
	}
	return err
}

// Saved returns the world as its file has it, for the drift report.
func (s *Session) Saved() (*level.Level, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.playable(s.draft.AsSaved())
}

// offer makes the sound draft's models available, though it has not been applied.
func (s *Session) offer(ctx context.Context) error {
	for hash, data := range s.sound.AssetsByHash() {
		if !s.offered[hash] {
			if err := s.Offer(ctx, [][]byte{data}); err != nil {
				return err
			}
			s.offered[hash] = true
		}
	}
	return nil
}

// preview returns the sound draft as a page draws it. What differs from the playtest
// is made scenery, so that it shows where it will start, beside whatever the room has now.
func (s *Session) preview(ctx context.Context) ([]byte, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	shown := *s.sound
	shown.Objects, shown.Script, shown.Generators = nil, level.Script{}, nil
	for i, origin := range level.Origins(s.Running, s.sound) {
		o := s.sound.Objects[i]
		if origin == level.New {
			o = level.Object{ID: o.ID, Box: o.Box, Parts: o.Parts, Pose: o.Pose, Look: o.Look, Model: o.Model, Decor: o.Decor}
		}
		shown.Objects = append(shown.Objects, o)
	}
	return shown.Encode(), s.offer(ctx)
}
