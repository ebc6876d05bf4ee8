package sim_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/sim"
)

const recordedFrom = 1000

// recordedRoom is a room that has been recorded from its start.
type recordedRoom struct {
	*room
	recorded bytes.Buffer
}

func newRecordedRoom(t *testing.T, objects ...level.Object) *recordedRoom {
	t.Helper()
	l := &level.Level{ID: "test", Objects: objects, Doorways: []level.Doorway{arch()}}
	l.Terrain = &level.Terrain{SamplesX: 2, SamplesZ: 2, Cell: 1, Heights: []float32{-9, -9, -9, -9}}
	l.Templates = kit()
	// One crate comes from a checkpoint, asleep.
	earlier := roomOf(t, "a", l)
	sleeper := earlier.object("sleeper")
	earlier.motion(sleeper).Asleep = true

	r := &recordedRoom{room: emptyRoom(t, "a", l, recordedFrom)}
	r.Record(&r.recorded)
	if err := r.Populate([]sim.Saved{{Record: earlier.AppendRecord(nil, sleeper), Version: 2}}, nil); err != nil {
		t.Fatal(err)
	}
	return r
}

// busyRoom has a driver, a walker who is on hold, a falling crate and a sleeping one.
func busyRoom(t *testing.T, more ...level.Object) *recordedRoom {
	t.Helper()
	r := newRecordedRoom(t, append(more, floor(), cart(), lantern("lantern", vec(5, 0.5, 6)), crate("crate", vec(-5, 9, 0)), crate("sleeper", vec(-9, 0.25, 0)))...)
	r.board("driver")
	r.Hold(r.add("walker", vec(5, 0, 5)))
	r.Step()
	return r
}

func (r *recordedRoom) replay(recorded []byte) (*sim.State, error) {
	s := sim.NewState(r.blueprint, r.name, recordedFrom)
	return s, s.Replay(recorded, func() error { return nil })
}

func (r *recordedRoom) expectFailure(recorded []byte, want string) {
	r.t.Helper()
	if _, err := r.replay(recorded); err == nil || !strings.HasPrefix(err.Error(), want) {
		r.t.Errorf("got %v, want %s", err, want)
	}
}

func flip(v *float32) { *v = math.Float32frombits(math.Float32bits(*v) ^ 1) }

func TestAReplayPassesThroughTheSameStates(t *testing.T) {
	r, random := busyRoom(t), rand.New(rand.NewPCG(1, 0))
	hashes := map[uint64]uint64{}
	for tick := range 400 {
		if tick%50 == 0 { // The newcomer takes the slot of the one who left.
			r.Remove([]ecs.Entity{r.ByKey("guest")})
			r.enter("guest", vec(0, 0, 0), sim.AtSpawn)
		}
		for _, name := range []string{"walker", "guest", "driver"} {
			in := sim.Input{Forward: float32(random.IntN(2)), Right: random.Float32(), Handbrake: tick%7 == 0, Looking: tick%3 > 0}
			in.Gaze, in.Buttons = sim.Gaze{Yaw: 9 * random.Float32(), Pitch: -random.Float32()}, sim.Buttons(max(0, random.IntN(200)-196))
			r.SetInput(r.ByKey(name), in)
		}
		hashes[r.Tick] = r.Hash()
		r.Step()
	}
	s := sim.NewState(r.blueprint, r.name, recordedFrom)
	err := s.Replay(r.recorded.Bytes(), func() error {
		if hashes[s.Tick] == s.Hash() {
			delete(hashes, s.Tick)
		}
		return nil
	})
	if err != nil || len(hashes) > 0 || s.Hash() != r.Hash() {
		t.Errorf("%d states were not reached, error %v", len(hashes), err)
	}
}

func TestAChangedInputIsFoundOnItsTick(t *testing.T) {
	for name, want := range map[string]string{"walker": `"walker"`, "driver": `"cart@a" and "driver"`} {
		// The digests of one run follow the inputs of another, which differ by a bit.
		var runs [2]*recordedRoom
		var changedAt int
		for i := range runs {
			r, in := busyRoom(t), sim.Input{Forward: 1, Right: 0.5}
			r.hold(r.ByKey(name), in, 20)
			if i == 1 {
				flip(&in.Right)
			}
			r.hold(r.ByKey(name), in, 1)
			runs[i], changedAt = r, r.recorded.Len()
		}
		const digestSize = 16
		honest, changed := runs[0].recorded.Bytes(), runs[1].recorded.Bytes()[:changedAt-digestSize]
		runs[0].expectFailure(append(changed, honest[len(honest)-digestSize:]...), fmt.Sprintf("tick %d differs, in %s", runs[0].Tick, want))
	}
}

func TestAStrayWriteIsFoundOnItsTickAndNamed(t *testing.T) {
	for want, write := range map[string]func(*recordedRoom){
		`"walker"`:    func(r *recordedRoom) { flip(&r.Gazes.Get(r.ByKey("walker")).Pitch) },
		`"crate@a"`:   func(r *recordedRoom) { r.Identities.Get(r.object("crate")).Version++ },
		`"sleeper@a"`: func(r *recordedRoom) { flip(&r.motion(r.object("sleeper")).Rotation.W) },
		`"lantern@a"`: func(r *recordedRoom) { r.Forget(r.object("lantern")) },
		"several travelers": func(r *recordedRoom) {
			flip(&r.Gazes.Get(r.ByKey("walker")).Pitch)
			flip(&r.Gazes.Get(r.ByKey("driver")).Pitch)
		},
	} {
		r := busyRoom(t)
		r.run(5)
		write(r)
		r.run(3)
		r.expectFailure(r.recorded.Bytes(), fmt.Sprintf("tick %d differs, in %s", r.Tick-2, want))
	}
}

// crowdedRoom has more things at rest than one digest sweeps.
func crowdedRoom(t *testing.T) *recordedRoom {
	var crates []level.Object
	for i := range 160 {
		crates = append(crates, crate(fmt.Sprint(i), vec(float32(i)-80, 0.25, 50)))
	}
	r := busyRoom(t, crates...)
	if r.run(60); !r.motion(r.object("77")).Asleep || r.motion(r.object("crate")).Asleep {
		t.Fatal("the crates must sleep, and the one that falls must not")
	}
	return r
}

func TestOneBitInThePhysicsIsFoundOnItsTick(t *testing.T) {
	r := crowdedRoom(t)
	r.run(2)
	for i := range 3 {
		s := sim.NewState(r.blueprint, r.name, recordedFrom)
		err := s.Replay(r.recorded.Bytes(), func() error {
			if s.Tick == r.Tick-3+uint64(i) {
				sim.Nudge(s, s.ByKey("crate@a"))
			}
			return nil
		})
		if want := fmt.Sprintf(`tick %d differs, in "crate@a"`, r.Tick-2+uint64(i)); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAStrayWriteToASleeperIsFoundWithinOneSweep(t *testing.T) {
	r := crowdedRoom(t)
	flip(&r.motion(r.object("77")).Position.X)
	r.run(11)
	if _, err := r.replay(r.recorded.Bytes()); err == nil || !strings.HasSuffix(err.Error(), `differs, in "77@a"`) {
		t.Errorf("got %v", err)
	}
}

func TestAReplayReachesTheCallThatPanicked(t *testing.T) {
	r := busyRoom(t)
	if !panics(func() { r.Rebuff(r.object("cart"), 5) }) {
		t.Fatal("there is no such doorway")
	}
	r.expectFailure(r.recorded.Bytes(), fmt.Sprintf("tick %d made the simulation panic: runtime error: index out of range [5]", r.Tick+1))
}

func TestCallsThatCannotBeMadeAreNamed(t *testing.T) {
	r := busyRoom(t)
	for calls, want := range map[string]string{
		"\x00":         "cannot be replayed: it has a call of kind 0",
		"\xf0":         "cannot be replayed: it has a call of kind 240",
		"\x08":         "cannot be replayed: it is malformed: data ends early",
		"\x07\x7f":     "cannot be replayed: it is malformed: data ends early",
		"\x01\x00\x00": "cannot be replayed: it is malformed: data ends early",
		"\x08\x63":     "differs: the recording has a thing with serial 99",
		"\x01":         "differs: it never ended when it was recorded",
	} {
		r.expectFailure([]byte(r.recorded.String()+calls), fmt.Sprintf("tick %d %s", r.Tick+1, want))
	}
}

type failingWriter struct{ writes int }

func (w *failingWriter) Write([]byte) (int, error) {
	w.writes++
	return 0, errors.New("full")
}

func TestAFailedWriteEndsTheRecordingAndNothingElse(t *testing.T) {
	r, w := emptyRoom(t, "a", &level.Level{Objects: []level.Object{floor()}}, 0), &failingWriter{}
	r.Record(w)
	walker := r.add("walker", vec(0, 0, 0))
	if r.hold(walker, sim.Input{Forward: 1}, 60); w.writes != 1 || r.motion(walker).Position.Z > -3 {
		t.Errorf("%d writes, and the walker is at %v", w.writes, r.motion(walker).Position)
	}
	if !panics(func() { r.Record(io.Discard) }) {
		t.Error("a State with things in it cannot be replayed, and must not be recorded")
	}
}

func TestRecordingATickDoesNotAllocate(t *testing.T) {
	r := busyRoom(t)
	walker, driver := r.ByKey("walker"), r.ByKey("driver")
	r.recorded.Grow(1 << 20)
	ticks := func() {
		for i := range 200 {
			r.SetInput(walker, sim.Input{Forward: 1, Looking: true, Gaze: sim.Gaze{Yaw: float32(i)}})
			r.SetInput(driver, sim.Input{Forward: 1, Right: 1})
			r.Hold(walker)
			r.Step()
			r.Settle(walker)
		}
	}
	if allocations := testing.AllocsPerRun(1, ticks); allocations > 0 {
		t.Errorf("%v allocations in 200 ticks", allocations)
	}
}
