package host

import (
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/wayfare/wayfare/ecs/rules"
	"github.com/wayfare/wayfare/internal/protocol"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/internal/wire"
)

func TestOwnControlsAndALatePressFollowAHandover(t *testing.T) {
	held := rules.Controls{Held: 1 << 15, Axes: [4]int8{0, 0, -127}, Aim: [2]int16{0, -300}}
	pressing := func(newest uint64, pressed uint16) *protocol.Inputs {
		in := sim.Input{Own: held}
		in.Own.Pressed = pressed
		return &protocol.Inputs{Newest: newest, Count: 1, Recent: [protocol.Redundancy]protocol.Packed{protocol.Pack(in)}}
	}
	var sent, got Handover
	sent.inputs.add(pressing(1, 0))
	drain(&sent.inputs, 2)
	sent.inputs.add(pressing(2, 1<<9))
	sent.inputs.add(pressing(5, 2))
	r := wire.NewReader(sent.Append(nil))
	if got.Read(&r); r.Finish() != nil {
		t.Fatal(r.Finish())
	}
	for _, held.Pressed = range []uint16{1 << 9, 0, 2, 0} {
		if in := got.inputs.next(); in.Own != held {
			t.Errorf("got %+v, want %+v", in.Own, held)
		}
	}
}

func TestAGamesMessagesCrossTheRelay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := NewSession(Options{})
		v := farSite(t, "far", s, time.Millisecond).admit(Handover{})
		expect(t, s, "enter far")
		said := Command{Verb: Say, Subject: "chat", Object: strings.Repeat("\x00\xff", protocol.MaxSaidBytes/2)}
		s.ReceiveStream(slices.Concat(protocol.Frame(protocol.Hello{Version: protocol.Version}), protocol.Frame(said)))
		v.Post(rules.Envelope{Name: "score", Data: "\x02\x07"})
		settle()
		if got, ok := v.NextCommand(); !ok || got != said {
			t.Errorf("the room got %d bytes", len(got.Object))
		}
		var stream []byte
		s.Flush(func(data []byte) { stream = append(stream, data...) }, nil)
		if got, _, err := protocol.NextMessage(stream, protocol.MaxServerFrame); got != (protocol.Said{Name: "score", Data: "\x02\x07"}) {
			t.Errorf("the client got %v, %v", got, err)
		}
	})
}

func TestARoomDropsMessagesBeyondTheLimits(t *testing.T) {
	v := &Viewer{session: NewSession(Options{})}
	taken := func(bytes, count int) (n int) {
		for range count {
			v.session.queueCommand(Command{Verb: Say, Object: strings.Repeat("a", bytes)})
			if _, ok := v.NextCommand(); ok {
				n++
			}
		}
		return n
	}
	oversized, burst := taken(protocol.MaxSaidBytes+1, 1), taken(10, 100)
	v.capture += 30
	if second := taken(1024, 100); oversized != 0 || burst != 64 || second != 10 {
		t.Errorf("it took %d that were too large, a burst of %d, and then %d KiB in a second", oversized, burst, second)
	}
}
