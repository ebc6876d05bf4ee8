package host

import (
	"slices"
	"testing"

	"github.com/wayfare/wayfare/ecs/sim"
	"github.com/wayfare/wayfare/internal/wire"
	"github.com/wayfare/wayfare/netcode/internal/protocol"
)

// packet returns the datagram whose newest input is n. Input i has a Forward of
// i/127, and a press if i is listed.
func packet(n int, presses ...int) *protocol.Inputs {
	p := &protocol.Inputs{Newest: uint64(n), Count: min(n, protocol.Redundancy)}
	for slot := range p.Count {
		i := n - p.Count + 1 + slot
		p.Recent[slot] = sim.Input{Forward: float32(i) / 127, Looking: true}
		if slices.Contains(presses, i) {
			p.Recent[slot].Buttons = sim.Interact
		}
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
	got, presses := drain(&b, 17)
	if want := append(slices.Repeat([]int{1}, 16), 0); !slices.Equal(got, want) || presses != 1 || b.next() != (sim.Input{}) {
		t.Errorf("got %v with %d presses", got, presses)
	}
}

func TestABurstLeavesNoLastingDelayAndLosesNoPress(t *testing.T) {
	var b inputBuffer
	b.add(packet(8, 2))
	b.add(packet(16))
	total := 0
	for newest := 18; newest < 120; newest += 2 {
		_, presses := drain(&b, 2)
		total += presses
		b.add(packet(newest))
	}
	if b.count > 2 || total != 1 {
		t.Errorf("%d inputs wait, and %d presses were applied", b.count, total)
	}
}

func TestAHandoverCarriesUnappliedInputs(t *testing.T) {
	sent := Handover{hop: 4, turn: 1}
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
