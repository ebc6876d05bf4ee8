package sim_test

import (
	"bytes"
	"math"
	"slices"
	"testing"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/ecs/rules"
	"github.com/wayfare/wayfare/internal/sim"
)

// ruledRoom is a recorded room with rules, restored from another if there is one.
func ruledRoom(t *testing.T, r *rules.Rules, from *recordedRoom) *recordedRoom {
	t.Helper()
	if err := r.Err(); err != nil {
		t.Fatal(err)
	}
	l := &level.Level{ID: "test", Objects: []level.Object{floor(), cart(), crate("crate", vec(-5, 0.25, 0))}}
	blueprint := emptyRoom(t, "a", l, 0).blueprint.With(r)
	ruled := &recordedRoom{room: &room{sim.NewState(blueprint, "a", recordedFrom), t, "a", blueprint}}
	ruled.Record(&ruled.recorded)
	var saved []sim.Saved
	var own []byte
	if from != nil {
		saved, own = from.checkpoint(), from.AppendRoom(nil)
	}
	if err := ruled.Populate(saved, nil); err != nil {
		t.Fatal(err)
	}
	if err := ruled.RestoreRoom(own); err != nil {
		t.Fatal(err)
	}
	return ruled
}

func TestSavedComponentsOutliveABuildThatLacksThemAndARenaming(t *testing.T) {
	type parcel struct {
		Weight int
		For    ecs.Entity
	}
	first := rules.New()
	parcels, laps := rules.Declare[parcel](first, "parcel", rules.Saved), rules.DeclareRoom[int](first, "laps", rules.Saved)
	fleeting := rules.Declare[int](first, "fleeting", rules.Public)
	before := ruledRoom(t, first, nil)
	ada := before.add("ada", vec(5, 0, 5))
	for weight, e := range []ecs.Entity{ada, before.object("crate"), before.object("floor")} {
		parcels.Set(before, e, parcel{weight + 1, ada})
	}
	laps.Set(before, 3)
	fleeting.Set(before, ada, 1)

	type delivery struct {
		Late bool
		For  ecs.Entity
		Mass float32 `was:"Weight"`
	}
	last := rules.New()
	deliveries, rounds := rules.Declare[delivery](last, "delivery", rules.Saved, "parcel"), rules.DeclareRoom[uint8](last, "laps", rules.Saved)
	fleeting = rules.Declare[int](last, "fleeting", rules.Saved)
	after := ruledRoom(t, last, ruledRoom(t, nil, ruledRoom(t, nil, before)))
	ada = after.ByKey("ada")
	for weight, e := range []ecs.Entity{ada, after.object("crate"), after.object("floor")} {
		if got := deliveries.Get(after, e); got != (delivery{For: ada, Mass: float32(weight + 1)}) {
			t.Errorf("%s has %+v", after.KeyOf(e), got)
		}
	}
	if rounds.Get(after) != 3 || fleeting.Has(after, ada) || deliveries.Has(after, after.object("cart")) {
		t.Errorf("%d rounds, and what was never saved is there", rounds.Get(after))
	}
	if replayed, err := after.replay(after.recorded.Bytes()); err != nil || rounds.Get(replayed) != 3 {
		t.Errorf("the restoration does not replay: %v", err)
	}
	if record := before.AppendRoom(nil); after.RestoreRoom(record[:len(record)-1]) == nil {
		t.Error("a record that is cut short is read")
	}
}

func TestTheHashCoversSavedComponents(t *testing.T) {
	r := rules.New()
	score, laps := rules.Declare[int](r, "score", rules.Saved), rules.DeclareRoom[int](r, "laps", rules.Saved)
	room := ruledRoom(t, r, nil)
	hashes := []uint64{room.Hash()}
	score.Set(room, room.object("crate"), 1)
	hashes = append(hashes, room.Hash())
	if laps.Set(room, 1); hashes[0] == hashes[1] || slices.Contains(hashes, room.Hash()) {
		t.Errorf("the hashes are %v and %v", hashes, room.Hash())
	}
}

func TestAComponentGoesWithItsThing(t *testing.T) {
	r := rules.New()
	score := rules.Declare[int](r, "score", rules.Saved)
	room := ruledRoom(t, r, nil)
	ada, bo, cy := room.add("ada", vec(5, 0, 5)), room.add("bo", vec(7, 0, 5)), room.add("cy", vec(9, 0, 5))
	for i, e := range []ecs.Entity{ada, bo, cy, {}} {
		score.Set(room, e, i+1)
	}
	var visited []int
	score.Each(room, func(_ ecs.Entity, value int) {
		visited = append(visited, value)
		room.Remove([]ecs.Entity{bo})
		score.Remove(room, ada)
	})
	heir := room.add("heir", vec(7, 0, 5))
	if score.Set(room, bo, 9); !slices.Equal(visited, []int{1, 3}) || score.Has(room, heir) || score.Has(room, bo) || score.Get(room, cy) != 3 {
		t.Errorf("visited %v; the heir to a slot has %d", visited, score.Get(room, heir))
	}
}

// tally is a game whose system adds a player's controls to their score and the room's, times a factor.
type tally struct {
	*rules.Rules
	score rules.Component[float32]
	total rules.RoomComponent[float32]
	input sim.Input
}

func newTally(forPlayer, forRoom float32) *tally {
	r := rules.New()
	g := &tally{Rules: r, score: rules.Declare[float32](r, "score", rules.Predicted), total: rules.DeclareRoom[float32](r, "total", 0)}
	button, axis, aim := r.Button("b"), r.Axis("a", "", ""), r.Aim()
	g.input.Own.Hold(button, true)
	g.input.Own.Tilt(axis, -7)
	g.input.Own.AimOff(math.Pi/2, 0)
	r.System("tally", func(s *rules.Step) {
		for _, p := range s.Players() {
			if button.Held(s, p) && button.Pressed(s, p) {
				gain := axis.Value(s, p) * aim.Direction(s, p).X
				g.score.Set(s, p, g.score.Get(s, p)+gain*forPlayer)
				g.total.Set(s, g.total.Get(s)+gain*forRoom)
			}
		}
	})
	return g
}

func TestAReplayRunsPredictedSystemsAndRepeatsOtherWrites(t *testing.T) {
	g := newTally(1, 1)
	room := ruledRoom(t, g.Rules, nil)
	ada, crate := room.add("ada", vec(5, 0, 5)), room.object("crate")
	g.score.Set(room, ada, 100)
	g.score.Set(room, crate, 1)
	g.total.Set(room, 200)
	room.hold(ada, g.input, 5)
	g.score.Remove(room, crate)
	room.run(5)
	replayed, err := room.replay(room.recorded.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	near(t, "the score", g.score.Get(replayed, replayed.ByKey("ada")), 105, 0.001)
	near(t, "the total", g.total.Get(replayed), 205, 0.001)
	if g.score.Has(replayed, replayed.ByKey("crate@a")) {
		t.Error("the removal was not replayed")
	}
	for want, other := range map[string]*rules.Rules{
		`tick 1001 differs, in "ada"`:                     newTally(2, 1).Rules,
		"tick 1001 differs, in the room's own components": newTally(1, 2).Rules,
		`tick 1001 cannot be replayed: it has the component "score", which this build does not declare`: nil,
	} {
		room.blueprint = room.blueprint.With(other)
		room.expectFailure(room.recorded.Bytes(), want)
	}
}

func TestRulesAllocateNothingInAStepOrASave(t *testing.T) {
	type label struct {
		Text string `max:"8"`
		On   ecs.Entity
	}
	g := newTally(1, 1)
	labels := rules.Declare[label](g.Rules, "label", rules.Saved|rules.Public)
	g.System("label", func(s *rules.Step) {
		g.score.Each(s, func(e ecs.Entity, _ float32) {
			labels.Remove(s, e)
			labels.Set(s, e, label{"a long label", s.Object("cart")})
			s.ScaleSpeed(e, 2)
		})
	})
	room := ruledRoom(t, g.Rules, nil)
	ada, words := room.add("ada", vec(5, 0, 5)), make([]int32, room.Layout(sim.Everyone).Words)
	room.recorded.Grow(1 << 16)
	var record []byte
	tick := func() {
		room.hold(ada, g.input, 1)
		room.Quantise(words, ada, sim.Everyone)
		record = room.AppendRoom(room.AppendRecord(record[:0], ada))
	}
	for range 120 {
		tick()
	}
	if n := testing.AllocsPerRun(100, tick); n != 0 || !bytes.Contains(record, []byte("a long l")) {
		t.Errorf("%v allocations a tick, and the record is %q", n, record)
	}
}

// once returns a room, and a function that runs one step of it with a system.
func once(t *testing.T) (*recordedRoom, func(system func(*rules.Step))) {
	r := rules.New()
	var next func(*rules.Step)
	r.System("test", func(s *rules.Step) {
		if next != nil {
			next(s)
		}
	})
	room := ruledRoom(t, r, nil)
	return room, func(system func(*rules.Step)) {
		next = system
		room.Step()
		next = nil
	}
}

func TestASystemSeesTheRoom(t *testing.T) {
	room, step := once(t)
	driver, rider, walker := room.board("driver"), room.board("rider"), room.add("walker", vec(5, 0, 5))
	room.run(10)
	room.SetInput(walker, sim.Input{Forward: 0.5, Right: -1})
	step(func(s *rules.Step) {
		forward, right := s.Movement(walker)
		hit, ok := s.Ray(vec(-5, 3, 0), vec(0, -9, 0), s.Object("crate"))
		if _, missed := s.Ray(vec(-5, 3, 0), vec(0, 9, 0), ecs.Entity{}); !ok || missed || hit.Thing != room.object("floor") || hit.Normal.Y < 0.99 {
			t.Errorf("the ray gave %+v", hit)
		}
		if s.Driving(driver) != room.object("cart") || !s.Driving(rider).IsZero() || !s.Driving(walker).IsZero() || !s.Object("none").IsZero() {
			t.Error("the wrong one drives")
		}
		if len(s.Players()) != 3 || forward != 0.5 || right != -1 || !s.Grounded(walker) || s.Tick() != room.Tick || room.Running() != "test" {
			t.Errorf("%d players, moving %v and %v, in the system %q", len(s.Players()), forward, right, room.Running())
		}
		nearPoint(t, "the walker", s.Pose(walker).Position, vec(5, 0, 5), 0.02)
		nearPoint(t, "the floor", s.Pose(s.Object("floor")).Position, vec(0, -0.5, 0), 0)
	})
	if room.Running() != "" {
		t.Errorf("%q still runs", room.Running())
	}
}

func TestASystemPushesAndScales(t *testing.T) {
	room, step := once(t)
	driver, jumper, flier := room.board("driver"), room.add("jumper", vec(5, 0, 5)), room.add("flier", vec(9, 0, 5))
	room.run(120)
	nan := float32(math.NaN())
	room.SetInput(jumper, sim.Input{Buttons: sim.Jump})
	step(func(s *rules.Step) {
		s.ScaleJump(jumper, 4)
		s.ScaleJump(jumper, 0.5)
		s.Push(flier, vec(0, 6, 0))
		s.Push(s.Object("crate"), vec(0, 3, 0))
		for _, e := range []ecs.Entity{{}, s.Object("floor"), driver, s.Object("cart")} {
			s.Push(e, vec(nan, 0, 0))
			s.ScaleSpeed(e, nan)
		}
	})
	near(t, "the jump", room.motion(jumper).Velocity.Y, 10, 0.3)
	near(t, "the flier's rise", room.motion(flier).Velocity.Y, 6, 0.3)
	near(t, "the crate's rise", room.motion(room.object("crate")).Velocity.Y, 3, 0.3)
	for range 150 {
		room.SetInput(driver, sim.Input{Forward: 1})
		step(func(s *rules.Step) { s.ScaleSpeed(s.Driving(driver), 2); s.ScaleAcceleration(s.Driving(driver), 2) })
	}
	near(t, "the boosted cart's speed", room.motion(room.object("cart")).Velocity.Length(), 8, 0.1)
	room.hold(driver, sim.Input{Forward: 1}, 180)
	near(t, "its speed afterwards", room.motion(room.object("cart")).Velocity.Length(), 4, 0.1)
}
