package netcode_test

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/ecs/rules"
	"github.com/wayfare/wayfare/internal/host"
	"github.com/wayfare/wayfare/internal/lossy"
	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/physics"
)

type badge struct {
	Title string `max:"12"`
	Foe   ecs.Entity
}

type chat struct {
	Text string `max:"5000"`
	To   ecs.Entity
}

// race has a bit of everything. Its boost works while the room's flag is down.
type race struct {
	*rules.Rules
	burnt, presses rules.Component[int32]
	badge          rules.Component[badge]
	secret         rules.Component[int]
	flag           rules.RoomComponent[bool]
	boost          rules.Button
	lean           rules.Axis
	aim            rules.Aim
	chat           rules.Message[chat]
}

func newRace() *race {
	r := rules.New()
	g := &race{
		r, rules.Declare[int32](r, "burnt", rules.Saved|rules.Predicted), rules.Declare[int32](r, "presses", rules.Public|rules.Predicted),
		rules.Declare[badge](r, "badge", rules.Public), rules.Declare[int](r, "secret", rules.Private), rules.DeclareRoom[bool](r, "flag", rules.Public),
		r.Button("boost"), r.Axis("lean", "", ""), r.Aim(), rules.NewMessage[chat](r, "chat"),
	}
	r.System("boost", func(s *rules.Step) {
		for _, p := range s.Players() {
			if cart := s.Driving(p); g.boost.Held(s, p) && !g.flag.Get(s) {
				s.ScaleSpeed(cart, 2)
				s.ScaleAcceleration(cart, 2)
				g.burnt.Set(s, cart, g.burnt.Get(s, cart)+1)
			}
			if g.boost.Pressed(s, p) {
				g.presses.Set(s, p, g.presses.Get(s, p)+1)
			}
		}
	})
	return g
}

func TestABoostIsHardlyCorrected(t *testing.T) {
	t.Parallel()
	g := newRace()
	long := cart("cart", 0, 0, 8)
	long.Vehicle.Seats = append(long.Vehicle.Seats, [2]float32{0, 0})
	r := newRuledRig(t, g.Rules, 0, long)
	driver, rider := r.join(phone, 1.6, 0, -1), r.join(steady, 1.6, 0, 0)
	r.board(driver)
	r.board(rider)
	random, fastest := rand.New(rand.NewPCG(3, 3)), float32(0)
	driver.steer = func() {
		if fastest = max(fastest, driver.motion().Velocity.Length()); random.IntN(30) == 0 {
			driver.Steer(1, 0.2*float32(random.IntN(3)-1))
			driver.Hold(g.boost, random.IntN(3) > 0)
		}
	}
	corrections := driver.corrections()
	r.run(20 * time.Second)
	if driver.expectNoDesync(); corrections(99) > 0.02 || fastest < 15 {
		t.Errorf("at up to %v m/s, the driver's p99 is %v m", fastest, corrections(99))
	}

	// A passenger foresees a boost that is held, and the room's flag ends it for both.
	driver.steer = nil
	driver.Steer(1, 0)
	driver.Hold(g.boost, true)
	for _, flag := range []bool{false, true} {
		g.flag.Set(r.state, flag)
		r.run(time.Second)
		corrections = rider.corrections()
		if r.run(time.Second); corrections(100) > 0.002 {
			t.Errorf("with the flag %v, the passenger is corrected by %v m", flag, corrections(100))
		}
	}
}

func TestEachPressActsOnceAndShowsAtOnce(t *testing.T) {
	t.Parallel()
	g := newRace()
	r := newRuledRig(t, g.Rules, 0)
	p := r.join(lossy.Conditions{Delay: 75 * time.Millisecond, Jitter: 60 * time.Millisecond, Loss: 0.1}, 0, 0, 0)
	r.run(2 * time.Second)
	const taps = 40
	for i := range taps {
		p.Hold(g.boost, true)
		p.Hold(g.boost, false)
		if r.run(40 * time.Millisecond); i == 0 && (g.presses.Get(p, p.Self()) != 1 || g.presses.Get(r.state, p.self) != 0) {
			t.Errorf("the client foresees %d presses when the room has %d", g.presses.Get(p, p.Self()), g.presses.Get(r.state, p.self))
		}
	}
	if r.run(time.Second); g.presses.Get(r.state, p.self) != taps || g.presses.Get(p, p.Self()) != taps {
		t.Errorf("the room counts %d presses, and the client %d", g.presses.Get(r.state, p.self), g.presses.Get(p, p.Self()))
	}
}

func TestOwnControlsReachTheRoomAndGoNeutralInSilence(t *testing.T) {
	g := newRace()
	r := newRuledRig(t, g.Rules, 0)
	p := r.join(steady, 0, 0, 0)
	r.run(time.Second)
	at := physics.Vec3{X: 0.6, Y: -0.8}
	p.Look(2, 0.5)
	p.Aim(at.Scale(9))
	p.Tilt(g.lean, -0.5)
	p.Hold(g.boost, true)
	p.Steer(1, 0)
	r.run(time.Second)
	if aim, lean := g.aim.Direction(r.state, p.self), g.lean.Value(r.state, p.self); aim.Sub(at).Length() > 0.001 || math.Abs(float64(lean)+0.5) > 0.005 || !g.boost.Held(r.state, p.self) {
		t.Errorf("the room has the aim %v and the axis %v", aim, lean)
	}
	p.fps = 0
	if r.run(400 * time.Millisecond); g.boost.Held(r.state, p.self) || g.lean.Value(r.state, p.self) != 0 {
		t.Error("a silent player's controls are still held")
	}
}

func TestComponentsReachWhomTheyAreFor(t *testing.T) {
	g := newRace()
	r := newRuledRig(t, g.Rules, 0, cart("cart", 0, 0, 8))
	ada, bo := r.watch(phone, 1.6, 0, -1), r.join(phone, 50, 0, 0)
	r.board(ada)
	r.run(3 * time.Second)
	cart, _ := r.thing("cart")
	g.badge.Set(r.state, cart, badge{"Zoë's cart, first", r.add("cy", 9, 0, 9)})
	g.burnt.Set(r.state, cart, 7)
	g.secret.Set(r.state, ada.self, -1<<40)
	g.flag.Set(r.state, true)
	r.run(time.Second)
	late := r.join(phone, 60, 0, 0)
	r.run(3 * time.Second)
	for _, p := range []*player{ada, bo, late} {
		want := map[string]any{"badge": map[string]any{"title": "Zoë's cart,", "foe": "cy"}, "flag": true, "burnt": nil, "secret": map[string]any{}}
		if p == ada {
			want["burnt"], want["secret"] = 7., map[string]any{"player0": float64(-1 << 40)}
		}
		got := map[string]any{}
		for _, name := range []string{"badge", "flag", "burnt"} {
			got[name], _ = p.ReadAny(name, "cart@a")
		}
		got["secret"], _ = p.ReadAllAny("secret")
		if p.expectNoDesync(); !cmp.Equal(want, got) {
			t.Error(cmp.Diff(want, got))
		}
	}
	g.badge.Remove(r.state, cart)
	if r.run(time.Second); g.badge.Has(bo, bo.ByKey("cart@a")) {
		t.Error("a removed component stays")
	}
	if _, err := bo.ReadAny("bagde", ""); err == nil || !strings.Contains(err.Error(), `"badge"`) {
		t.Errorf("got %v", err)
	}
}

func TestTheLargestComponentsFitInSnapshots(t *testing.T) {
	book := rules.New()
	public, private, predicted := rules.Declare[[64]uint32](book, "a", rules.Public), rules.Declare[[32]uint32](book, "b", rules.Private), rules.Declare[[32]uint32](book, "c", rules.Predicted)
	r := newRuledRig(t, book, 0, crates(12, 0.01)...)
	p, random := r.join(steady, 4, 0, 1), rand.New(rand.NewPCG(1, 1))
	var noise [64]uint32
	r.afterTick = func() {
		for i := range noise {
			noise[i] = random.Uint32()
		}
		for serial := range uint32(13) {
			public.Set(r.state, r.state.BySerial(serial+1), noise)
			predicted.Set(r.state, r.state.BySerial(serial+1), [32]uint32(noise[:]))
		}
		private.Set(r.state, p.self, [32]uint32(noise[:]))
	}
	r.run(time.Second)
	r.afterTick = nil
	r.run(3 * time.Second)
	agreed := 0
	public.Each(p, func(_ ecs.Entity, got [64]uint32) {
		if got == noise {
			agreed++
		}
	})
	if p.expectNoDesync(); agreed != 13 || private.Get(p, p.Self()) != [32]uint32(noise[:]) || predicted.Get(p, p.Self()) != [32]uint32(noise[:]) {
		t.Errorf("%d things agree, in snapshots of up to %d bytes", agreed, p.largest)
	}
}

func TestMessagesGoBothWaysWithinTheirLimits(t *testing.T) {
	g := newRace()
	r := newRuledRig(t, g.Rules, 0)
	p := r.join(phone, 0, 0, 0)
	refuses := func(err error, want string) {
		t.Helper()
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	refuses(g.chat.Send(p, chat{}), "in no room")
	r.afterTick = func() {
		if c, ok := p.viewer.NextCommand(); ok && c.Verb == host.Say {
			said, _ := g.chat.Unpack(r.state, rules.Envelope{Name: c.Subject, Data: c.Object})
			echo, _ := g.chat.Pack(r.state, chat{said.Text + "!", said.To})
			p.viewer.Post(echo)
		}
	}
	r.run(time.Second)
	refuses(g.chat.Send(p, chat{Text: strings.Repeat("a", 4500)}), "a client's can take 4096")
	refuses(p.SendAny("chat", map[string]any{"txt": "hi"}), `no field "txt", only text, to`)
	refuses(p.SendAny("chart", nil), `no message "chart", only ["chat"]`)
	sent := 0
	for p.SendAny("chat", map[string]any{"text": "<b>", "to": "player0"}) == nil {
		sent++
	}
	refuses(g.chat.Send(p, chat{}), "20 a second")
	r.run(2 * time.Second)
	echoes := 0
	for _, event := range p.Events() {
		if m, ok := event.(netcode.Message); ok {
			value, _ := p.UnpackAny(m.Envelope)
			if got, _ := g.chat.Unpack(p, m.Envelope); got == (chat{"<b>!", p.Self()}) && cmp.Equal(value, map[string]any{"text": "<b>!", "to": "player0"}) {
				echoes++
			}
		}
	}
	if err := g.chat.Send(p, chat{}); sent != 16 || echoes != sent || err != nil {
		t.Errorf("%d were sent and %d came back, and then %v", sent, echoes, err)
	}
}

func TestAClientWithOtherRulesIsRefusedByName(t *testing.T) {
	fuel := func(r *rules.Rules) { rules.Declare[int](r, "fuel", rules.Saved|rules.Public) }
	horn := func(r *rules.Rules) { r.Button("horn", "KeyH") }
	declare := func(declarations ...func(*rules.Rules)) *rules.Rules {
		r := rules.New()
		for _, declare := range declarations {
			declare(r)
		}
		return r
	}
	server := declare(fuel, horn, func(r *rules.Rules) { rules.Declare[int](r, "servers-own", rules.Saved) })
	for want, theirs := range map[string]*rules.Rules{
		``:                              declare(fuel, horn),
		`it lacks the component "fuel"`: nil,
		`it has another form of the component "fuel"`:    declare(func(r *rules.Rules) { rules.Declare[int8](r, "fuel", rules.Saved|rules.Public) }, horn),
		`the server lacks the system "fly"`:              declare(fuel, horn, func(r *rules.Rules) { r.System("fly", func(*rules.Step) {}) }),
		`it declares the button "horn" in another order`: declare(horn, fuel),
	} {
		r := newRuledRig(t, server, 0)
		p := r.watch(steady, 0, 0, 0)
		p.streamUp, p.Client = lossy.NewPipe(lossy.Conditions{}, 0), netcode.NewClient(netcode.Config{Rules: theirs})
		p.Connect(p, r.now)
		r.run(time.Second)
		got := ""
		for _, event := range p.Events() {
			if closed, ok := event.(netcode.Closed); ok {
				got = closed.Reason
			}
		}
		// The rig admits before the Hello, as a room on a node of another build would.
		if (got == "") != (want == "") || want != "" && !strings.Contains(got, "other rules") {
			t.Errorf("a room's Enter gave %q, for %q", got, want)
		}

		session, said := host.NewSession(host.Options{Rules: server}), ""
		p.Connect(p, r.now)
		p.streamUp.Deliver(r.now, func(data []byte) { session.ReceiveStream(data) })
		session.Flush(func(data []byte) { said += string(data) }, nil)
		if (said == "") != (want == "") || !strings.Contains(said, want) {
			t.Errorf("a Hello was answered with %q, want %q", said, want)
		}
	}
}
