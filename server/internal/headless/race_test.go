package headless

import (
	"slices"
	"testing"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/physics"
	"github.com/wayfare/wayfare/server/agent"
	"github.com/wayfare/wayfare/server/internal/autopilot"
)

// racer is a driver, and what has been measured of their race in the room itself.
type racer struct {
	*program
	slowest, fastest, widest, seconds float32
	craters                           int
}

// race has two drivers on one route, and a gunner who rides with the second.
type race struct {
	*field
	path   *autopilot.Path
	racers [2]*racer
	gunner *program
	// aimed is how far along the route each shot was aimed, and firedOn the tick of the last.
	aimed   []float32
	firedOn uint64
}

func TestBothChassisFinishBothRoutesUnderFire(t *testing.T) {
	world, err := assets.Builtin("heather-downs")
	if err != nil || len(world.Courses) != 2 {
		t.Fatalf("got %v", err)
	}
	world.Doorways = nil // They lead to other worlds.
	for _, course := range world.Courses {
		for style, top := range map[agent.Style]float32{agent.Careful: 5, agent.Fast: 9} {
			t.Run(course.ID+"/"+string(style), func(t *testing.T) {
				t.Parallel()
				r := &race{field: &field{trial: play(t, Config{Region: regionOf(world, 1), CommitDelay: 0.4})}, path: autopilot.NewPath(course.Points, course.Width)}
				r.start(follow(course.ID, style))
				r.finish()
				for _, racer := range r.racers {
					t.Logf("%s: %.0f m in %.1f s, at %.1f to %.1f m/s, within %.1f m, under %d craters",
						racer.name, r.path.Length(), racer.seconds, racer.slowest, racer.fastest, racer.widest, racer.craters)
					if r.path.Length() < 100 || racer.slowest < 1 || racer.fastest < top-0.2 || racer.fastest > top+0.5 || racer.widest > course.Width/2+1 || racer.craters < 5 {
						t.Errorf("%s fell short", racer.name)
					}
					if edits := racer.seen.Ground.Edits; edits != uint64(len(r.aimed)) || len(racer.heard(agent.Impact)) != len(r.aimed) {
						t.Errorf("of %d shots, %s sees %d in the ground and heard %d", len(r.aimed), racer.name, edits, len(racer.heard(agent.Impact)))
					}
				}
				if refused := r.gunner.heard(agent.Refused); len(refused) > 0 {
					t.Errorf("got %+v", refused)
				}
				r.audit()
			})
		}
	}
}

func (r *race) start(intent agent.Intent) {
	for i, chassis := range []string{"buggy", "wagon"} {
		r.racers[i] = &racer{program: r.enter(chassis), slowest: 100}
		r.board(r.racers[i].program, chassis)
	}
	r.gunner = r.enter("gunner")
	r.board(r.gunner, "wagon")
	for _, racer := range r.racers {
		racer.keep(intent)
	}
	r.pass(0.2)
	r.gunner.think = r.shoot
}

// shoot aims at each racer's own line in turn, so that the ground gives way from
// 16 m ahead of them to right under their wheels.
func (r *race) shoot() {
	const reload, flight = 1.6 * physics.TickRate, 0.8 // A shot lands after two commits.
	shot := len(r.aimed)
	target := r.racers[shot%2]
	distance := target.seen.Progress.Distance + flight*target.speed() + []float32{16, 8, 0, 12, 4}[shot%5]
	at := r.path.At(distance, target.seen.Progress.Offset)
	if at.Sub(physics.Vec3{X: r.gunner.seen.Self.Position.X, Z: r.gunner.seen.Self.Position.Z}).Length() > 38 {
		target = r.racers[1]
		distance = target.seen.Progress.Distance + 16
		at = r.path.At(distance, target.seen.Progress.Offset)
	}
	// Two craters in one place make a pit that can stop a wagon.
	fresh := !slices.ContainsFunc(r.aimed, func(other float32) bool { return max(other-distance, distance-other) < 4 })
	if r.tick-r.firedOn >= reload && fresh && distance > 10 && distance < r.path.Length()-10 {
		r.gunner.do(agent.Intent{Do: agent.Use, Skill: "crater", At: &agent.Point{X: at.X, Z: at.Z}})
		r.aimed, r.firedOn = append(r.aimed, distance), r.tick
	}
}

// finish runs the race, and looks at the room on every tick.
func (r *race) finish() {
	const ends = 6 // Metres in which to set off, and to pull up.
	state, _ := r.Find("gunner")
	start, lead, landed := r.tick, r.tick-state.Tick, 0
	r.within(90, "finish", func() bool {
		if r.tick-state.Tick != lead {
			r.t.Fatalf("the room stalled on tick %d", state.Tick)
		}
		impacts := len(r.gunner.heard(agent.Impact))
		for _, racer := range r.racers {
			if racer.seen.Self.Seat != 1 {
				r.t.Fatalf("%s lost their seat at %+v", racer.name, racer.seen.Progress)
			}
			progress, velocity := racer.seen.Progress, r.motion(racer.seen.Self.In).Velocity
			speed := physics.Vec3{X: velocity.X, Z: velocity.Z}.Length()
			if progress.Distance > ends && progress.Distance < progress.Length-ends {
				racer.slowest, racer.fastest = min(racer.slowest, speed), max(racer.fastest, speed)
				racer.widest = max(racer.widest, progress.Offset, -progress.Offset)
			}
			if !progress.Finished {
				racer.seconds = float32(r.tick-start) * physics.TickSeconds
			}
			// A crater counts against those who have it within 25 m ahead when it opens.
			if impacts > landed && r.aimed[landed] > progress.Distance && r.aimed[landed] < progress.Distance+25 {
				racer.craters++
			}
		}
		landed = impacts
		return !slices.ContainsFunc(r.racers[:], func(racer *racer) bool { return !racer.finished() })
	})
	r.pass(1)
}
