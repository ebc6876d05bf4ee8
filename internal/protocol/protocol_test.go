package protocol

import (
	"math"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/internal/wire"
)

var heartbeat = Heartbeat{World: World{2, "beef"}, Capture: 9, TickTime: time.Millisecond, Checked: true, Unsettled: []uint32{4, 900}, Digests: Digests{5: 1 << 31}}

var messages = []Message{
	Hello{Version: Version, Build: "b1", Ticket: "signed"},
	Goodbye{Reason: "Bye.", Retry: true},
	Enter{Era: 3, Room: "route:a:b:1", Title: "B", World: World{2, "beef"}, Self: 9, Tick: 1 << 33, Turn: -1.5, Rules: 1 << 31, Through: Aperture{From: "a", To: "b", Yaw: 2}},
	Outlook{Openings: []Opening{{3, Reserved, "route:a:c:1", "C", "cafe"}}, Vistas: []Vista{{7, "route:a:c:1", "C", "cafe"}}},
	Sights{Vista: 7, Roster: Roster{Capture: 5, Gone: []uint32{2}}},
	Command{Verb: Visit, Subject: "route:a:c:1"},
	Roster{Capture: 1 << 40, Gone: []uint32{300, 1}, Come: []Description{{Serial: 301, Record: []byte{1, 2}, State: []byte{3}}}},
	heartbeat,
	Underway{},
	Said{Name: "chat", Data: "\x00\xff"},
	Commons{Components: []byte{1, 2}},
	Ground{Vista: 2, Baked: 64, Seed: 1 << 60, Brushes: [][]byte{{1}}},
	Effect{Kind: CastRefused, Number: 4, Skill: "dig", Text: "no", Radius: 3},
	Doubt{Era: 3, Capture: 77, Bucket: WholeSnapshot, Things: []byte{4}},
	Notice{Text: "No."},
	Status{Hold: "Wait.", Party: []Person{{"a", "Ada"}, {"b", "Bo"}}, Inviter: Person{"c", "Cy"}},
	Listing{Rooms: true, Page: 2, Pages: 900, Refusal: "No.", Destinations: []Destination{{"w", "W", "needs a key", true}}},
}

func TestMessagesSurviveBeingCutAnywhere(t *testing.T) {
	var whole, pending []byte
	for _, m := range messages {
		whole = append(whole, Frame(m)...)
	}
	var got []Message
	for _, b := range whole {
		m, rest, err := NextMessage(append(pending, b), MaxServerFrame)
		if err != nil {
			t.Fatal(err)
		}
		if pending = rest; m != nil {
			got = append(got, m)
		}
	}
	if diff := cmp.Diff(messages, got); diff != "" {
		t.Error(diff)
	}
}

func TestAHeartbeatCanBeFramedInPlace(t *testing.T) {
	if m, rest, err := NextMessage(heartbeat.AppendFrame(nil), MaxServerFrame); !cmp.Equal(m, heartbeat) || len(rest) > 0 {
		t.Errorf("got %v, %v", m, err)
	}
}

func TestALongFrameIsRefusedByItsHeader(t *testing.T) {
	if _, _, err := NextMessage(wire.AppendUint(nil, MaxClientFrame+1), MaxClientFrame); err == nil {
		t.Error("no error")
	}
}

func TestAHelloOfAnyVersionCanBeRead(t *testing.T) {
	m, _, err := NextMessage(wire.AppendBytes(nil, []byte{kindHello, Version + 1, 1, 'b', 0xff, 0xff}), MaxClientFrame)
	if err != nil || m != (Hello{Version: Version + 1, Build: "b"}) {
		t.Errorf("got %v, %v", m, err)
	}
}

func TestInputsAreClampedAndKeepTheirMeaning(t *testing.T) {
	sent := Inputs{Ack: Ack{Era: 2, Newest: 1 << 40, Earlier: 5}, View: HindsightOf(12.5, true), Newest: 1 << 41, Count: 2}
	plain := sim.Input{Forward: 1, Right: -0.5, Buttons: sim.Jump, Handbrake: true, Gaze: sim.Gaze{Yaw: -math.Pi, Pitch: 0.3}, Looking: true}
	sent.Recent[0] = Pack(plain)
	sent.Recent[1] = Pack(sim.Input{Forward: 1e9, Right: float32(math.NaN()), Gaze: sim.Gaze{Yaw: 7, Pitch: -9}})
	want := []sim.Input{plain, {Forward: 1, Gaze: sim.Gaze{Yaw: 7 - 2*math.Pi, Pitch: -sim.MaxPitch}, Looking: true}}

	var got Inputs
	if err := got.Read(sent.Append(nil)); err != nil || got != sent {
		t.Fatalf("got %+v: %v", got, err)
	}
	if diff := cmp.Diff(want, []sim.Input{got.Recent[0].Unpack(), got.Recent[1].Unpack()}, cmpopts.EquateApprox(0, 0.004)); diff != "" {
		t.Error(diff)
	}
}

func TestOverdueInputsAreFewAndOlderThanTheRecent(t *testing.T) {
	press := Pack(sim.Input{Buttons: sim.Interact})
	for behind, sound := range map[uint8]bool{Redundancy - 1: false, Redundancy: true, 29: true, 30: false} {
		sent := Inputs{Newest: 30, Count: Redundancy, Overdue: [MaxOverdue]Overdue{{behind, press}}}
		var got Inputs
		if err := got.Read(sent.Append(nil)); (err == nil) != sound || sound && got != sent {
			t.Errorf("%d behind: got %+v: %v", behind, got.Overdue, err)
		}
	}
	datagram := (&Inputs{Newest: 30}).Append(nil)
	for count := range byte(MaxOverdue + 1) {
		datagram = press.Append(append(datagram, Redundancy+count))
		if err := new(Inputs).Read(datagram); (err == nil) != (count < MaxOverdue) {
			t.Errorf("with %d: %v", count+1, err)
		}
	}
}

func FuzzMessage(f *testing.F) {
	for _, m := range messages {
		f.Add(Frame(m))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		m, _, err := NextMessage(data, MaxServerFrame)
		if err != nil || m == nil {
			return
		}
		if again, _, err := NextMessage(Frame(m), MaxServerFrame); err != nil || !cmp.Equal(m, again) {
			t.Errorf("%v became %v: %v", m, again, err)
		}
	})
}

func FuzzInputs(f *testing.F) {
	f.Add((&Inputs{Newest: 9, Count: 2}).Append(nil))
	f.Add((&Inputs{Newest: 20, Count: 1, Overdue: [MaxOverdue]Overdue{{Behind: 9}}}).Append(nil))
	f.Add([]byte{0, 0, 0, 0, 1, 1, 0x80, 0x80, 0xff, 0, 0x80, 0, 0x80})
	f.Fuzz(func(t *testing.T, data []byte) {
		var p Inputs
		if p.Read(data) != nil {
			return
		}
		for _, packed := range p.Recent[:p.Count] {
			if in := packed.Unpack(); in != in.Clamped() {
				t.Errorf("%+v is out of range", in)
			}
		}
	})
}
