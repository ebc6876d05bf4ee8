package protocol

import (
	"testing"

	"github.com/wayfare/wayfare/ecs/rules"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/internal/wire"
)

func TestOwnControlsCostOnlyWhatIsInUse(t *testing.T) {
	for size, own := range map[int]rules.Controls{
		7:  {},
		10: {Held: 1},
		20: {Held: 0xffff, Pressed: 0x8000, Axes: [4]int8{-127, 1, -1, 127}, Aim: [2]int16{-32767, 1}},
	} {
		want := sim.Input{Buttons: sim.Jump, Handbrake: true, Looking: true, Own: own}
		packed := Pack(want)
		r := wire.NewReader(packed.Append(nil))
		if sent, got := r.Len(), ReadPacked(&r).Unpack(); sent != size || got != want || r.Finish() != nil {
			t.Errorf("%+v takes %d bytes, and comes as %+v", own, sent, got)
		}
	}
}
