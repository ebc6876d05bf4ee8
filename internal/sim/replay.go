package sim

import (
	"fmt"
	"io"
	"math"
	"runtime/debug"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/wire"
	"github.com/wayfare/wayfare/physics"
)

// Replay makes the calls that [State.Record] wrote, on a State that was made as
// the recorded one was. Give it all the Writes in order, any number at a time.
//
// It calls beforeStep when the last tick is over and all that came after it has
// been done, and stops at that function's first error, at the first tick that
// differs, or at a call that cannot be made. s is then only to be read.
func (s *State) Replay(recorded []byte, beforeStep func() error) (err error) {
	if s.tape == nil {
		s.Record(io.Discard) // For the digests.
	}
	p := &playback{state: s, in: wire.NewReader(recorded)}
	defer func() { err = p.explain(recover(), err) }()
	for p.in.Len() > 0 {
		p.tick = s.Tick + 1
		kind := call(p.in.Byte())
		if int(kind) >= len(calls) || calls[kind] == nil {
			p.fail("it has a call of kind %d, which this build does not know", kind)
		}
		if kind == callStep {
			if err := beforeStep(); err != nil {
				return err
			}
		}
		calls[kind](s, p)
	}
	return nil
}

// playback reads the arguments of calls. It leaves a call that must not be made
// by panicking with a halt, which keeps each line of the table to its call.
type playback struct {
	state *State
	in    wire.Reader
	tick  uint64 // The one that the call belongs to, or comes before.
}

type halt struct{ error }

func (p *playback) explain(panicked any, otherwise error) error {
	switch cause := panicked.(type) {
	case nil:
		return otherwise
	case halt:
		return cause.error
	default:
		return fmt.Errorf("tick %d made the simulation panic: %v\n%s", p.tick, cause, debug.Stack())
	}
}

func (p *playback) fail(format string, args ...any) {
	panic(halt{fmt.Errorf("tick %d cannot be replayed: %w", p.tick, fmt.Errorf(format, args...))})
}

func (p *playback) check() {
	if err := p.in.Err(); err != nil {
		p.fail("it is malformed: %w", err)
	}
}

func checked[T any](p *playback, value T) T {
	p.check()
	return value
}

func (p *playback) number() int64 { return checked(p, p.in.Int()) }
func (p *playback) bytes() []byte { return checked(p, p.in.Bytes()) }
func (p *playback) text() string  { return string(p.bytes()) }

// saved and entry name no fields, so that a new one does not compile until it is recorded.
func (p *playback) saved() Saved { return Saved{p.bytes(), p.number()} }

func (p *playback) entry() Entry {
	return checked(p, Entry{Way(p.number()), p.text(), physics.Vec3{X: p.in.Float(), Y: p.in.Float(), Z: p.in.Float()}, p.in.Float()})
}

func (p *playback) serial() uint32    { return uint32(checked(p, p.in.UintUpTo(math.MaxUint32))) }
func (p *playback) thing() ecs.Entity { return p.find(p.serial()) }

func (p *playback) thingOrNone() ecs.Entity {
	if serial := p.serial(); serial != 0 {
		return p.find(serial)
	}
	return ecs.Entity{}
}

func (p *playback) find(serial uint32) ecs.Entity {
	e := p.state.BySerial(serial)
	if !p.state.World.Alive(e) {
		panic(halt{fmt.Errorf("tick %d differs: the recording has a thing with serial %d, and the replay has none", p.tick, serial)})
	}
	return e
}

func listOf[T any](p *playback, read func() T) (list []T) {
	for range checked(p, p.in.Count()) {
		list = append(list, read())
	}
	return list
}

func (p *playback) compareDigest() {
	if p.in.Len() == 0 {
		panic(halt{fmt.Errorf("tick %d differs: it never ended when it was recorded, and it does now", p.tick)})
	}
	if recorded := readDigest(checked(p, p.in.Take(digestSize))); recorded != p.state.tape.digest {
		panic(halt{fmt.Errorf("tick %d differs, in %s", p.tick, p.state.blame(recorded))})
	}
}
