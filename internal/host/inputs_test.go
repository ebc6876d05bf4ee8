package host

import (
	"slices"
	"testing"

	"github.com/wayfare/wayfare/internal/protocol"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/internal/wire"
)

// packet returns the datagram whose newest input is n. Input i has a Forward of
// i/127, and a press if i is listed.
func packet(n int, presses ...int) *protocol.Inputs {
	p := &protocol.Inputs{Newest: uint64(n), Count: min(n, protocol.Redundancy)}
	for slot := range p.Count {
		i := n - p.Count + 1 + slot
		in := sim.Input{Forward: float32(i) / 127, Looking: true}
		if slices.Contains(presses, i) {
			in.Buttons = sim.Interact
		}
		p.Recent[slot] = protocol.Pack(in)
	}
	return p
}

func drain(b *inputBuffer, ticks int) (numbers []int, presses int) {
	for range ticks {
		in := b.next()
		numbers = append(numbers, int(in.Forward*127+0.5))
		if in.Buttons != 0 {
			presses++
		}
	}
	return numbers, presses
}

func TestEachInputIsAppliedOnceThroughLossRepeatsAndDisorder(t *testing.T) {
	var b inputBuffer
	for _, newest := range []int{2, 2, 10, 4, 8} {
		b.add(packet(newest, 3))
	}
	if got, presses := drain(&b, 10); !slices.Equal(got, []int{1, 2, 3, 4, 5, 6, 7, 8, 9, 10}) || presses != 1 {
		t.Errorf("got %v with %d presses", got, presses)
	}
}

func TestSilenceHoldsTheAxesForAQuarterSecond(t *testing.T) {
	var b inputBuffer
	b.add(packet(1, 1))
	got, presses := drain(&b, 16)
	if want := append(slices.Repeat([]int{1}, 15), 0); !slices.Equal(got, want) || presses != 1 || b.next() != (sim.Input{}) {
		t.Errorf("got %v with %d presses", got, presses)
	}
}

func TestALateInputLosesItsTickButNotItsPress(t *testing.T) {
	var b inputBuffer
	b.add(packet(2))
	first, _ := drain(&b, 4)
	b.add(packet(6, 3))
	rest, presses := drain(&b, 2)
	if got := slices.Concat(first, rest); !slices.Equal(got, []int{1, 2, 2, 2, 5, 6}) || presses != 1 {
		t.Errorf("got %v with %d presses", got, presses)
	}
	if feed := b.feed(); feed != (protocol.Feed{Applied: 6, Spare: -2, Waited: 2}) {
		t.Errorf("the client is told %+v", feed)
	}
}

func TestAnOverduePressActsOnlyIfItIsKnownToBeNews(t *testing.T) {
	const pressed = 10
	for heard, want := range map[int]int{0: 0, pressed - 1: 1, pressed: 0} {
		var b inputBuffer
		b.add(packet(heard))
		for _, newest := range []int{20, 22} {
			p := packet(newest)
			p.Overdue[0] = protocol.Overdue{Behind: uint8(newest - pressed), Input: protocol.Pack(sim.Input{Buttons: sim.Interact})}
			b.add(p)
			if _, presses := drain(&b, 2); presses != want {
				t.Errorf("having heard %d, datagram %d made %d presses, want %d", heard, newest, presses, want)
			}
			want = 0
		}
	}
}

func TestAClientThatIsFarOutIsResetAndLosesNoPress(t *testing.T) {
	for name, jump := range map[string]struct{ ticks, inputs int }{"late": {300, 0}, "early": {0, 16}, "far too early": {0, 300}} {
		var b inputBuffer
		b.add(packet(2))
		_, total := drain(&b, jump.ticks)
		for newest := 4 + jump.inputs; newest < 44+jump.inputs; newest += 2 {
			b.add(packet(newest, 4+jump.inputs, 9+jump.inputs))
			_, presses := drain(&b, 2)
			total += presses
		}
		if b.lead() < 0 || b.lead() > freshLead || total != 2 {
			t.Errorf("%s: %d inputs wait, and %d presses were applied", name, b.lead(), total)
		}
	}
}

func TestInputsKeepTheirOrderWhereANarrowerNumberWouldWrap(t *testing.T) {
	for _, wrap := range []uint64{1 << 8, 1 << 16, 1 << 32} {
		var b inputBuffer
		for _, newest := range []int{3, 11, 7, 5} {
			p := packet(newest)
			p.Newest += wrap - 5
			b.add(p)
		}
		if got, _ := drain(&b, 11); !slices.Equal(got, []int{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}) {
			t.Errorf("around %d: got %v", wrap, got)
		}
	}
}

func TestAHandoverCarriesUnappliedInputs(t *testing.T) {
	sent := Handover{hop: 4, turn: 1}
	sent.inputs.add(packet(2))
	sent.inputs.add(packet(4, 3))
	sent.inputs.next()

	var got Handover
	r := wire.NewReader(sent.Append(nil))
	if got.Read(&r); r.Finish() != nil || got.hop != 4 || got.turn != 1 {
		t.Fatalf("got %+v: %v", got, r.Err())
	}
	got.inputs.add(packet(6, 3))
	if numbers, presses := drain(&got.inputs, 5); !slices.Equal(numbers, []int{2, 3, 4, 5, 6}) || presses != 1 {
		t.Errorf("got %v with %d presses", numbers, presses)
	}
}

func FuzzHandover(f *testing.F) {
	var h Handover
	h.inputs.add(packet(4, 3))
	f.Add(h.Append(nil))
	f.Fuzz(func(t *testing.T, data []byte) {
		var h Handover
		r := wire.NewReader(data)
		if h.Read(&r); r.Err() != nil {
			return
		}
		h.inputs.add(packet(9))
		if in := h.inputs.next(); in != in.Clamped() || h.inputs.lead() > maxWaiting {
			t.Errorf("got %+v from %+v", in, h)
		}
	})
}
