package protocol

import (
	"flag"
	"math"
	"os"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/wayfare/wayfare/internal/sim"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

func coderOf(a sim.Audience) *Coder { return NewCoder(sim.NewEntities().Layout(a)) }

func drawState(t *rapid.T, c *Coder) []int32 {
	words := make([]int32, c.Words)
	for i, component := range c.Components {
		if rapid.Bool().Draw(t, component.Name) {
			words[0] |= 1 << i
			for j := component.First; j < component.End; j++ {
				words[j] = rapid.OneOf(rapid.Just[int32](0), rapid.Int32Range(-9, 9), rapid.Int32()).Draw(t, "word")
			}
		}
	}
	return words
}

// updatesOf spells a snapshot's updates, each from a base of the same age.
func updatesOf(c *Coder, serials []uint32, states, bases [][]int32, age int) []byte {
	var w BitWriter
	var last, check uint32
	w.Reset(make([]byte, CheckSize, MaxSnapshot))
	for i, serial := range serials {
		update, bits := c.AppendUpdate(nil, states[i], bases[i], age)
		w.PutUpdates([]Update{{Gap: serial - last, Bits: uint32(bits)}}, append(update, slices.Repeat([]byte{0xff}, Slack)...))
		last, check = serial, check+Hash(serial, states[i])
	}
	data := w.Finish()
	data[0], data[1] = byte(check), byte(check>>8)
	return data
}

func TestAnyStateSurvivesAsAnUpdateFromAnyBase(t *testing.T) {
	c := coderOf(sim.Everyone)
	rapid.Check(t, func(t *rapid.T) {
		serials := rapid.SliceOfNDistinct(rapid.OneOf(rapid.Uint32Range(1, 300), rapid.Uint32Range(1, math.MaxUint32)), 1, 4, rapid.ID).Draw(t, "serials")
		slices.Sort(serials)
		var states, bases [][]int32
		for range serials {
			states, bases = append(states, drawState(t, c)), append(bases, drawState(t, c))
		}
		var got States
		data := updatesOf(c, serials, states, bases, rapid.IntRange(0, History-1).Draw(t, "age"))
		sound, err := c.ReadUpdates(data, &got, func(serial uint32, _ int) []int32 { return bases[slices.Index(serials, serial)] })
		if !sound || !slices.Equal(got.Serials, serials) {
			t.Fatalf("got %v: %v", got.Serials, err)
		}
		for i, want := range states {
			if !slices.Equal(got.At(i), want) {
				t.Fatalf("%v became %v", want, got.At(i))
			}
		}
	})
}

func TestExactStatesKeepEveryBit(t *testing.T) {
	c := coderOf(sim.Predictor)
	rapid.Check(t, func(t *rapid.T) {
		first, second := drawState(t, c), drawState(t, c)
		var got States
		if !c.ReadThings(c.AppendThing(c.AppendThing(nil, 9, first), 4, second), &got) ||
			!slices.Equal(got.Serials, []uint32{9, 4}) || !slices.Equal(got.At(0), first) || !slices.Equal(got.At(1), second) {
			t.Fatalf("%v and %v became %v", first, second, got)
		}
	})
}

// fallingFor returns a body's state after some ticks of free fall.
func fallingFor(c *Coder, ticks float64) []int32 {
	words, seconds := make([]int32, c.Words), ticks/60
	position, velocity := c.Components[0].Fields[0].First, c.Components[0].Fields[2].First
	words[0], words[position], words[velocity] = 1, int32(1024*30*seconds), 64*30
	words[position+1], words[velocity+1] = int32(math.Round(-1024*5*seconds*seconds)), int32(math.Round(-64*10*seconds))
	return words
}

func TestAPositionThatFollowsFromItsVelocitiesIsNearlyFree(t *testing.T) {
	c := coderOf(sim.Everyone)
	if _, bits := c.AppendUpdate(nil, fallingFor(c, 72), fallingFor(c, 60), 6); bits > 44 {
		t.Errorf("6 m along and 2.2 m down took %d bits", bits)
	}
}

func TestAWrongOrMissingBaseIsNoticed(t *testing.T) {
	c := coderOf(sim.Everyone)
	data := updatesOf(c, []uint32{1}, [][]int32{fallingFor(c, 72)}, [][]int32{fallingFor(c, 60)}, 6)
	for _, base := range [][]int32{nil, fallingFor(c, 61)} {
		if sound, err := c.ReadUpdates(data, new(States), func(uint32, int) []int32 { return base }); sound || err != nil {
			t.Errorf("from %v: sound is %v, with %v", base, sound, err)
		}
	}
}

func FuzzUpdates(f *testing.F) {
	c := coderOf(sim.Everyone)
	base := fallingFor(c, 60)
	f.Add(updatesOf(c, []uint32{3}, [][]int32{fallingFor(c, 72)}, [][]int32{base}, 6))
	f.Fuzz(func(t *testing.T, data []byte) {
		var got States
		if _, err := c.ReadUpdates(data, &got, func(uint32, int) []int32 { return base }); err == nil && !slices.IsSorted(got.Serials) {
			t.Errorf("the serials are %v", got.Serials)
		}
	})
}

func FuzzThings(f *testing.F) {
	c := coderOf(sim.Predictor)
	f.Add(c.AppendThing(nil, 3, fallingFor(c, 9)))
	f.Fuzz(func(t *testing.T, data []byte) {
		var first, second States
		if !c.ReadThings(data, &first) || len(first.Serials) == 0 {
			return
		}
		if !c.ReadThings(c.AppendThing(nil, first.Serials[0], first.At(0)), &second) || !slices.Equal(first.At(0), second.At(0)) {
			t.Errorf("%v became %v", first, second)
		}
	})
}
