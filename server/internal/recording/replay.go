package recording

import (
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs/rules"
	"github.com/wayfare/wayfare/internal/sim"
)

// Replay is a recording that is being played.
type Replay struct {
	// Build is what [ThisBuild] was for the program that made the file.
	Build string
	Room  string
	State *sim.State
	// Start is the room's tick before the first that was recorded.
	Start uint64
	// Whole is set by Play if the recording goes on until the room stopped.
	Whole bool

	parts *unpacker
}

// Open reads the start of a recording, which needs the rules of the game that made it, if that had any.
func Open(in io.Reader, shared *rules.Rules) (*Replay, error) {
	parts, err := newUnpacker(in)
	if err != nil {
		return nil, err
	}
	first, err := parts.next()
	if errors.Is(err, io.EOF) {
		err = errCut
	}
	if err != nil {
		return nil, err
	}
	h, err := decodeHeader(first)
	if err != nil {
		return nil, err
	}
	state, err := h.newState(shared)
	if err != nil {
		return nil, fmt.Errorf("the world that build %.200q recorded cannot be used: %w", h.build, err)
	}
	return &Replay{Build: h.build, Room: h.room, State: state, Start: h.tick, parts: parts}, nil
}

func (h header) newState(shared *rules.Rules) (_ *sim.State, err error) {
	// The ranges of a world's numbers are checked as it is compiled, and physics
	// panics over those that it cannot take. This level may never have been compiled.
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("%v", p)
		}
	}()
	world, err := level.Decode(h.level)
	if err != nil {
		return nil, err
	}
	blueprint, err := sim.NewBlueprint(world)
	if err != nil {
		return nil, err
	}
	return sim.NewState(blueprint.With(shared), h.room, h.tick), nil
}

// Play makes every recorded call, and stops at the first tick that differs. It calls
// afterTick for each tick that matches, once all that came before the next is done,
// with the time that this took apart from reading the file.
func (r *Replay) Play(afterTick func(took time.Duration) error) error {
	told, began := r.Start, time.Now()
	tell := func() (err error) {
		if told != r.State.Tick {
			told, err = r.State.Tick, afterTick(time.Since(began))
		}
		began = time.Now()
		return err
	}
	for {
		paused := time.Now()
		part, err := r.parts.next()
		began = began.Add(time.Since(paused))
		switch {
		case errors.Is(err, io.EOF):
			return tell()
		case r.Whole:
			return errors.Join(fmt.Errorf("%w: it goes on after its last part", errDamaged), tell())
		case err != nil:
			return errors.Join(err, tell())
		}
		if err := r.State.Replay(part, tell); err != nil {
			return err
		}
		r.Whole = len(part) == 0
	}
}
