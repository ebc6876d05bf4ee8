package headless

import (
	"slices"
	"testing"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/assets/level/ground"
	"github.com/wayfare/wayfare/internal/rig"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/netcode"
)

func TestWhileACommitIsWithheldAllMovesOnTheOldGround(t *testing.T) {
	onBothJournals(t, func(t *testing.T, store *journal.Store) {
		r := openQuarry(t, Config{Journal: store, CommitDelay: 40.0 / second})
		caster, driver := r.enter("caster", 0, 0, 10), r.enter("driver", -28.5, 0, 60)
		driver.Press(sim.Interact)
		r.run(10)
		driver.Steer(1, 0)
		r.run(2 * second)

		caster.Use("dig", 5, 5)
		r.await("the cast", func() bool { return len(heard[netcode.Cast](driver)) == 1 })
		old, snapshots, ticks := r.ground(0), driver.Stats().Snapshots, 0
		for ; r.ground(0) == old; ticks++ {
			if view := driver.View(r.Now()); view.Ground.Version() != 0 || len(heard[netcode.Impact](driver)) > 0 {
				t.Fatal("a client has the crater before the room")
			}
			before := r.motion("cart@" + firstQuarry).Position
			if r.run(1); r.motion("cart@"+firstQuarry).Position.Sub(before).Length() < 0.09 {
				t.Fatalf("the cart stalls on tick %d", r.tick)
			}
		}
		if got := driver.Stats().Snapshots - snapshots; ticks < 38 || ticks > 40 || got < ticks/2 {
			t.Errorf("the crater came after %d ticks and %d snapshots", ticks, got)
		}
		r.run(3 * second)
		if g := r.ground(0); g.Version() != 1 || heightOf(g, 5, 5) != -1 || heightOf(g, 8, 5) != 0 || r.ground(1).Version() != 0 {
			t.Errorf("version %d is %v deep", g.Version(), heightOf(g, 5, 5))
		}
		for name, p := range r.players {
			casts, impacts := heard[netcode.Cast](p), heard[netcode.Impact](p)
			if len(casts) != 1 || len(impacts) != 1 || casts[0].Number != impacts[0].Number || casts[0].Caster != keyOf("caster") {
				t.Errorf("%s heard %+v", name, p.effects)
			}
			r.expectSameGround(p.View(r.Now()).Ground, 0)
		}
		r.audit()
	})
}

func TestACrashAtEachStageGivesOneCraterOrNoneAndChargesToMatch(t *testing.T) {
	for stage, c := range map[string]struct {
		commits         int
		stored, happens bool
	}{
		"admitted": {0, false, false}, "accepted, unanswered": {0, true, true}, "accepted": {1, false, true},
		"applied, unanswered": {1, true, true}, "activated": {2, false, true},
	} {
		t.Run(stage, func(t *testing.T) {
			r := openQuarry(t, Config{CommitDelay: 0.4, KeepAbsent: true})
			r.gunner().Use("blast", 1, 10)
			if r.run(10 + 24*c.commits); c.stored {
				r.performNext()
			}
			for range 2 {
				r.crash(0)
				r.run(2 * second)
			}
			want := [3]float32{0, 3, 3}
			if c.happens {
				want = [3]float32{-0.5, 1, 1}
			}
			if got := [3]float32{heightOf(r.ground(0), 1, 10), float32(r.count("powder")), float32(r.count("vigour"))}; got != want {
				t.Errorf("height, powder and vigour are %v, want %v", got, want)
			}
			r.audit()
		})
	}
}

func TestASkillIsRefusedWithItsReasonAndCostsNothing(t *testing.T) {
	r := openQuarry(t, Config{})
	gunner := r.gunner()
	for i, c := range []struct {
		skill  string
		x      float32
		wait   int
		reason string
	}{
		{"fly", 0, 0, "there is no such skill here"},
		{"blast", 31, 0, "it reaches 30 m"},
		{"bless", 5, 0, "gunner needs the keepsake “Seal”"},
		{"blast", 29, 0, ""},
		{"blast", 29, 0, "it is ready again in 1.9 s"},
		{"blast", 29, 2 * second, "it costs 2 powder"},
	} {
		r.run(c.wait)
		gunner.effects = nil
		gunner.Use(c.skill, c.x, 10)
		r.run(6)
		if got := heard[netcode.Refused](gunner); c.reason == "" && len(got) > 0 || c.reason != "" && !slices.Equal(got, []netcode.Refused{{Skill: c.skill, Reason: c.reason}}) {
			t.Errorf("use %d: got %+v, want %q", i, got, c.reason)
		}
	}
	if r.ground(0).Version() != 1 || r.count("powder") != 1 {
		t.Errorf("%d craters leave %d powder", r.ground(0).Version(), r.count("powder"))
	}
}

func TestARoundThatTheJournalRefusesChargesNothingAndLosesNoAcceptedCast(t *testing.T) {
	r := openQuarry(t, Config{CommitDelay: 0.4})
	gunner := r.gunner()
	abort := func() {
		op, _ := r.rooms[0].writes[0].Outcome()
		if _, err := r.config.Journal.Abort(t.Context(), op.ID, "the disk is full"); err != nil {
			t.Fatal(err)
		}
		r.run(30)
	}
	gunner.Use("blast", 20, 10)
	r.run(5)
	if abort(); !slices.Equal(heard[netcode.Refused](gunner), []netcode.Refused{{Skill: "blast", Reason: "the disk is full"}}) || r.count("powder") != 3 {
		t.Fatalf("they heard %+v, and have %d powder", gunner.effects, r.count("powder"))
	}
	gunner.Use("blast", 20, 10)
	r.await("the cast", func() bool { return len(heard[netcode.Cast](gunner)) == 1 })
	if abort(); r.ground(0).Version() != 0 {
		t.Fatal("an aborted edit was installed")
	}
	if r.run(3 * second); r.ground(0).Version() != 1 || r.count("powder") != 1 {
		t.Errorf("%d craters leave %d powder", r.ground(0).Version(), r.count("powder"))
	}
}

func TestAnAcceptedSkillStaysBehindItsCasterAndACrossingCancelsAnother(t *testing.T) {
	r := openQuarry(t, Config{CommitDelay: 0.4})
	caster := r.enter("caster", 0, 0, 10)
	caster.Use("dig", 30, 30)
	caster.Use("dig", -30, 30) // It waits for the first one's round.
	caster.Visit("route:test:quarry:2")
	r.run(3 * second)
	if g := r.ground(0); heightOf(g, 30, 30) != -1 || g.Version() != 1 || r.ground(1).Version() != 0 || len(caster.entered) != 2 {
		t.Errorf("the rooms have %d and %d craters", g.Version(), r.ground(1).Version())
	}
}

func TestEditsThatArriveTogetherKeepTheirOrder(t *testing.T) {
	r := openQuarry(t, Config{CommitDelay: 0.4})
	r.reshape(crater(0, 0))
	r.reshape(level.Brush{Kind: level.Flatten, Radius: 5, Amount: 3})
	r.run(1)
	r.reshape(crater(0, 0))
	if r.run(2 * 24); r.ground(0).Version() != 3 || heightOf(r.ground(0), 0, 0) != 2 {
		t.Errorf("after two commits, %d edits leave the ground at %v", r.ground(0).Version(), heightOf(r.ground(0), 0, 0))
	}
}

func TestALargeEditIsBuiltOverTicksAndAppearsAtOnce(t *testing.T) {
	builds := 0
	r := openQuarry(t, Config{TilesPerTick: 2, Observe: func(phase rig.Phase, _ *sim.State) {
		if phase == rig.PhaseBuild {
			builds++
		}
	}})
	r.reshape(level.Brush{Kind: level.Lower, Radius: 60, Amount: 2})
	ticks := 0
	for ; r.ground(0).Version() == 0; ticks++ {
		if heightOf(r.ground(0), -40, -40) != 0 || builds > ticks+1 {
			t.Fatalf("after %d ticks and %d slices, part of it shows", ticks, builds)
		}
		r.run(1)
	}
	if g := r.ground(0); ticks < 7 || heightOf(g, -40, -40) >= 0 || heightOf(g, 40, 40) != heightOf(g, -40, -40) {
		t.Errorf("after %d ticks it is %v and %v deep", ticks, heightOf(g, -40, -40), heightOf(g, 40, 40))
	}
}

func TestAnImpulseAddsToTheMotionThatABodyHasWhenItLands(t *testing.T) {
	r := openQuarry(t, Config{CommitDelay: 0.4})
	gunner, walker := r.gunner(), r.enter("walker", 10, 0, 5)
	gunner.Use("blast", 9, 0)
	walker.Steer(1, 0)
	var before sim.Motion
	r.await("the crater", func() bool {
		landed := r.ground(0).Version() == 1
		if !landed {
			before = r.motion(keyOf("walker"))
		}
		return landed
	})
	now, crate := r.motion(keyOf("walker")), r.motion("crate@"+firstQuarry)
	if now.Position.Sub(before.Position).Length() > 0.07 || now.Position.Z > 2.5 || now.Velocity.Y < 1 || crate.Velocity.Y < 2 || crate.Velocity.X < 0.5 {
		t.Errorf("the walker went from %+v to %+v, and the crate has %v", before, now, crate.Velocity)
	}
}

func TestWhatRestsOnChangedGroundEndsOnTheNewSurface(t *testing.T) {
	r := openQuarry(t, Config{KeepAbsent: true})
	r.enter("idler", 15, 0, 5)
	r.run(10 * second)
	keys := []string{keyOf("idler"), "crate@" + firstQuarry, "cart@" + firstQuarry, "lantern@" + firstQuarry}
	var rest []float32
	for _, key := range keys {
		rest = append(rest, r.motion(key).Position.Y)
	}
	for _, height := range []float32{-1, 1} {
		for _, key := range keys {
			at := r.motion(key).Position
			r.reshape(level.Brush{Kind: level.Flatten, X: at.X, Z: at.Z, Radius: 30, Amount: height})
		}
		for tick := range 4 * second {
			r.run(1)
			for i, key := range keys {
				m := r.motion(key)
				above := m.Position.Y - heightOf(r.ground(0), m.Position.X, m.Position.Z) - rest[i]
				if tick == 1 && m.Asleep || m.Position.Y > rest[i]+max(0, height)+0.3 || tick == 4*second-1 && max(above, -above) > 0.03 {
					t.Fatalf("%d ticks after the ground went to %v, %s is %v above its rest: %+v", tick, height, key, above, m)
				}
			}
		}
	}
}

func TestALongHistoryIsCompactedAndEveryoneHasTheSameGround(t *testing.T) {
	r := openQuarry(t, Config{Link: phone})
	early := r.enter("early", 0, 0, 100)
	for i := range 300 {
		r.reshape(crater(float32(i*37%101-50), float32(i*53%97-50)))
		r.run(1)
	}
	r.run(second)
	if r.expectSameGround(early.View(r.Now()).Ground, 0); early.fetched != 1 || len(heard[netcode.Impact](early)) != 300 {
		t.Errorf("one who saw it all fetched %d times, and heard %d impacts", early.fetched, len(heard[netcode.Impact](early)))
	}
	before := r.ground(0)
	r.crash(0)
	r.expectSameGround(before, 0)
	if statement := r.statement(); len(statement.Brushes) > 70 {
		t.Errorf("a late joiner is sent %d brushes", len(statement.Brushes))
	}

	late := r.enter("late", 0, 0, 100)
	r.run(second)
	if r.expectSameGround(late.View(r.Now()).Ground, 0); len(late.effects) > 0 || late.fetched != 2 {
		t.Errorf("a late joiner fetched %d times, and heard %+v", late.fetched, late.effects)
	}
	r.audit()
}

func TestRestartsDoNotPutCompactionOff(t *testing.T) {
	r := openQuarry(t, Config{})
	for i := range 150 {
		r.reshape(crater(float32(i%50), float32(i/50*5)))
		if r.run(1); i%20 == 19 {
			r.crash(0)
		}
	}
	if statement := r.statement(); statement.Baked+uint64(len(statement.Brushes)) != 150 || len(statement.Brushes) > 70 {
		t.Errorf("%d brushes are baked, and %d are not", statement.Baked, len(statement.Brushes))
	}
}

func TestTheSameGroundAgainIsNoWorkAndNoSound(t *testing.T) {
	r := openQuarry(t, Config{})
	p := r.enter("player", 0, 0, 50)
	r.reshape(crater(0, 40))
	r.run(10)
	before := p.View(r.Now()).Ground
	if err := r.Connect(t.Context(), "player", p.Client); err != nil {
		t.Fatal(err)
	}
	if r.run(second); len(p.entered) != 2 || p.View(r.Now()).Ground != before || len(p.effects) != 1 {
		t.Errorf("after %d entries the ground was built again, or they heard %+v", len(p.entered), p.effects)
	}
}

func TestCratersShowThroughAWindowAndArePredictedOnArrival(t *testing.T) {
	r := openQuarry(t, Config{Link: distant, CommitDelay: 0.4})
	walker := r.enter("walker", 0, 0, -6)
	for i := range 80 { // Enough for a base.
		if err := r.rooms[1].Reshape(level.Brush{Kind: level.Lower, X: float32(i % 3), Z: -8, Radius: 3.5, Amount: 0.01}); err != nil {
			t.Fatal(err)
		}
		r.run(2)
	}
	r.run(2 * second)
	r.expectSameGround(r.throughTheArch(walker).Ground, 1)

	grounds := map[*ground.Ground]bool{r.throughTheArch(walker).Ground: true, walker.View(r.Now()).Ground: true}
	r.frame = func(_ string, view *netcode.View) { grounds[view.Ground] = true }
	walker.Steer(1, 0)
	r.run(4 * second)
	if r.expectSeamless("walker"); len(grounds) != 2 || walker.Stats().Corrections > 0 {
		t.Errorf("%d grounds were drawn, with %+v", len(grounds), walker.Stats())
	}
}

func TestCratersAndBlastsReplay(t *testing.T) {
	r := openQuarry(t, Config{CommitDelay: 0.1, Record: t.TempDir()})
	r.gunner().Use("blast", 9, 0)
	r.run(second)
	crashed := r.rooms[0].State()
	r.crash(0)
	r.reshape(crater(11, 1))
	r.run(second)
	r.expectReplays(crashed)
}

func TestABarrageCannotKeepItsVictimFromCrossing(t *testing.T) {
	r := openQuarry(t, Config{CommitDelay: 0.4})
	dig := r.config.Region.Worlds[0].Level.Skill("dig")
	dig.Brush.Amount, dig.Damage = 0.001, []level.Resource{{Name: "vigour", Count: 1}}
	gunner, victim := r.enter("gunner", 0, 0, 10), r.enter("victim", 20, 0, 20)
	for tick := range 4 * second {
		if tick%10 == 0 {
			gunner.Use("dig", 20, 20)
		}
		if r.run(1); tick == 2*second {
			victim.Visit("route:test:quarry:2")
		}
	}
	if len(victim.entered) != 2 {
		t.Error("they are still under fire")
	}
}
