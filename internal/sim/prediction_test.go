package sim_test

import (
	"math"
	"slices"
	"testing"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/sim"
)

func spell(n *sim.Entities, serial uint32, a sim.Audience) []int32 {
	words := make([]int32, n.Layout(a).Words)
	n.Quantise(words, n.BySerial(serial), a)
	return words
}

func (r *room) premises(things ...ecs.Entity) (premises []sim.Premise) {
	for _, e := range things {
		serial := r.SerialOf(e)
		premises = append(premises, sim.Premise{Serial: serial, Key: r.KeyOf(e), Description: r.AppendDescription(nil, e), Words: spell(r.Entities, serial, sim.Predictor), Audience: sim.Predictor})
	}
	return premises
}

func TestAPredictionHasTheRoomsBitsFromWhereverItIsRewound(t *testing.T) {
	lift := box("lift", vec(4, 0.2, 4), vec(-6, 0.1, 0))
	lift.Path = &level.Path{To: vec(-6, 2, 3), Seconds: 0.7}
	r := newRoom(t, floor(), cart(), lift)
	driver, walker := r.enter("driver", vec(1.5, 0, -1), sim.Exactly), r.enter("walker", vec(-6, 0.3, 0), sim.Exactly)
	things, self := []ecs.Entity{driver, walker, r.ByKey("cart@a")}, r.SerialOf(driver)
	p := sim.NewPrediction(r.blueprint, "a")

	for tick := range 400 {
		in := sim.Input{Forward: float32(tick / 100 % 2), Right: float32(tick / 130 % 2), Handbrake: tick > 250}
		if tick == 30 || tick == 330 {
			in.Buttons = sim.Interact
		}
		if tick%7 == 1 {
			// A wrong guess first, which the rewind must undo.
			p.Step(self, sim.Input{Forward: -1, Buttons: sim.Jump})
			if err := p.Rewind(r.Tick, r.premises(things...)); err != nil {
				t.Fatal(err)
			}
		}
		r.SetInput(driver, in)
		r.SetInput(walker, sim.Input{Right: 0.25})
		r.Step()
		p.Step(self, in)
		for _, e := range things[:min(tick, 1)*len(things)] {
			if field := r.Layout(sim.Predictor).FirstDifference(spell(r.Entities, r.SerialOf(e), sim.Predictor), spell(p.Entities(), r.SerialOf(e), sim.Predictor)); field != "" {
				t.Fatalf("on tick %d, %s differs in %s", tick, r.KeyOf(e), field)
			}
		}
	}
}

func TestAPredictionDropsWhatItIsNoLongerToldOf(t *testing.T) {
	r := newRoom(t, floor(), cart())
	driver, wagon := r.enter("driver", vec(1.5, 0, -1), sim.Exactly), r.ByKey("cart@a")
	r.SetInput(driver, sim.Input{Buttons: sim.Interact})
	r.Step()
	p := sim.NewPrediction(r.blueprint, "a")
	for _, things := range [][]ecs.Entity{{driver, wagon}, {driver}, {wagon}, {driver, wagon}} {
		if err := p.Rewind(r.Tick, r.premises(things...)); err != nil {
			t.Fatal(err)
		}
		p.Step(r.SerialOf(driver), sim.Input{})
		n := p.Entities()
		if n.World.Len() != 1+len(things) || n.Seats.Has(n.ByKey("driver")) != (len(things) == 2) {
			t.Errorf("told of %d things, it has %d entities", len(things), n.World.Len())
		}
	}
}

func TestAPredictionRefusesOrSurvivesAnyWord(t *testing.T) {
	r := newRoom(t, floor(), cart(), crate("crate", vec(0, 1, 1)), lantern("lantern", vec(3, 1, 0)))
	driver := r.enter("driver", vec(1.5, 0, -1), sim.Exactly)
	good := r.premises(driver, r.ByKey("cart@a"), r.ByKey("crate@a"), r.ByKey("lantern@a"))
	bad := []int32{0, 1, 2, 3, 4, 5, 0x7f, 0xff, -1, math.MinInt32, math.MinInt32 + 1, int32(math.Float32bits(1e6)), int32(math.Float32bits(1e30))}
	for i, premise := range good {
		for word := range premise.Words {
			for _, value := range bad {
				spoilt := slices.Clone(good)
				spoilt[i].Words = slices.Clone(premise.Words)
				spoilt[i].Words[word] = value
				p := sim.NewPrediction(r.blueprint, "a")
				for _, premises := range [][]sim.Premise{good, spoilt, good} {
					if p.Rewind(9, premises) != nil {
						break
					}
					p.Step(good[0].Serial, sim.Input{Forward: 1, Buttons: sim.Interact})
					if m := p.Entities().Motions.Get(p.Entities().ByKey("driver")); !m.Position.IsFinite() {
						t.Fatalf("with word %d of thing %d at %d, the driver is at %v", word, i, value, m.Position)
					}
				}
			}
		}
	}
}

func TestEveryChangeThatClientsCouldSeeIsListedAndRestIsNot(t *testing.T) {
	r := newRoom(t, floor(), cart(), crate("crate", vec(0, 1, -6)), crate("far", vec(50, 1, 0)), lantern("lantern", vec(3, 1, 0)))
	driver := r.enter("driver", vec(1.5, 0, -1), sim.Exactly)
	known, things := map[uint32][]int32{}, r.SerialOf(driver)
	var changes []uint32
	for tick := range 900 {
		in := sim.Input{Right: float32(tick / 500 % 2)}
		switch {
		case tick == 150:
			in.Buttons = sim.Interact
		case tick > 160 && tick < 300:
			in.Forward = 1
		case tick == 400:
			r.Give(r.ByKey("lantern@a"), driver)
		case tick == 700:
			r.Remove([]ecs.Entity{driver})
		}
		if r.World.Alive(driver) {
			r.SetInput(driver, in)
		}
		r.Step()
		changes = r.TakeChanges()
		for serial := uint32(1); serial <= things; serial++ {
			words := spell(r.Entities, serial, sim.Everyone)
			if !slices.Equal(words, known[serial]) && !slices.Contains(changes, serial) {
				t.Fatalf("on tick %d, %d went unlisted from %v to %v", tick, serial, known[serial], words)
			}
			known[serial] = words
		}
	}
	if len(changes) > 0 {
		t.Errorf("at rest, %v are listed", changes)
	}
}

func TestARiderWhoSitsStillIsSpeltTheSameWhereverTheCartGoes(t *testing.T) {
	r := newRoom(t, floor(), cart())
	driver := r.enter("driver", vec(1.5, 0, -1), sim.Exactly)
	r.SetInput(driver, sim.Input{Buttons: sim.Interact})
	r.Step()
	layout, first := r.Layout(sim.Everyone), spell(r.Entities, r.SerialOf(driver), sim.Everyone)
	for range 200 {
		r.SetInput(driver, sim.Input{Forward: 1, Right: 1})
		r.Step()
	}
	if field := layout.FirstDifference(first, spell(r.Entities, r.SerialOf(driver), sim.Everyone)); field != "" && field != "gaze.yaw" {
		t.Errorf("%s has changed", field)
	}
	if _, gaze := r.Relative(driver); math.Abs(float64(gaze.Yaw)) > 0.02 || math.Abs(float64(r.Gazes.Get(driver).Yaw)) < 1 {
		t.Errorf("the driver looks %v on the cart and %v in the world", gaze.Yaw, r.Gazes.Get(driver).Yaw)
	}
}
