package headless

import (
	"testing"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/physics"
	"github.com/wayfare/wayfare/server/agent"
)

func TestALapEndsAtItsEndAndStartsAgainAfterAStop(t *testing.T) {
	f := onTheTrack(t)
	p := f.driver()
	for lap := range 2 {
		start, widest := f.Now(), float32(0)
		p.keep(follow("lap", agent.Fast))
		f.pass(0.5)
		f.within(30, "finish", func() bool {
			widest = max(widest, p.seen.Progress.Offset, -p.seen.Progress.Offset)
			return p.finished()
		})
		if took := (f.Now() - start).Seconds(); took < 96.0/9 || widest > 4 {
			t.Fatalf("lap %d of 96 m took %.1f s, and strayed %v m", lap, took, widest)
		}
		if f.pass(2); !p.finished() || p.speed() > 0.1 || p.seen.Braking != agent.Arrived {
			t.Fatalf("renewing the intent started another lap: %+v", p.seen)
		}
		p.do(agent.Intent{Do: agent.Stop})
	}
}

func TestTheAutopilotGoesRoundWhatItCanAndStopsForTheRest(t *testing.T) {
	at, size := physics.Vec3{Y: 0.5, Z: 10}, physics.Vec3{X: 1, Y: 1, Z: 1}
	for name, c := range map[string]struct {
		inTheWay level.Object
		route    string
		want     agent.Reason
	}{
		"a crate, with room":    {block("crate", at, size, 20), "straight", agent.Arrived},
		"a crate, with no room": {block("crate", at, size, 20), "lane", agent.Traffic},
		"a post, with room":     {block("post", at, physics.Vec3{X: 0.1, Y: 1, Z: 0.1}, 0), "straight", agent.Arrived},
		"a wall":                {block("wall", at, physics.Vec3{X: 30, Y: 1, Z: 0.1}, 0), "straight", agent.Obstacle},
		"a low slab":            {block("slab", physics.Vec3{Z: 10}, physics.Vec3{X: 30, Y: 0.2, Z: 6}, 0), "lane", agent.Arrived},
		"a beam overhead":       {block("beam", physics.Vec3{Y: 4, Z: 10}, physics.Vec3{X: 30, Y: 1, Z: 1}, 0), "lane", agent.Arrived},
		"the world's edge":      {block("post", at, size, 0), "cliff", agent.Obstacle},
	} {
		t.Run(name, func(t *testing.T) {
			f := onTheTrack(t, c.inTheWay)
			p := f.driver()
			p.keep(follow(c.route, agent.Fast))
			f.pass(1)
			f.within(20, "stop", func() bool { return p.speed() < 0.05 })
			if f.pass(3); p.seen.Braking != c.want || p.finished() != (c.want == agent.Arrived) || p.speed() > 0.05 || p.seen.Progress.Distance < 20 {
				t.Errorf("it brakes for %q at %v m/s, with %+v", p.seen.Braking, p.speed(), p.seen.Progress)
			}
			if c.inTheWay.Mass > 0 && f.motion("crate@route:test:track:1").Position.Sub(at).Length() > 0.02 {
				t.Error("the crate was hit")
			}
		})
	}
}

func TestAFastDriverPassesACarefulOneAndBothFinish(t *testing.T) {
	second := block("van", physics.Vec3{Y: 0.6, Z: 56}, physics.Vec3{X: 1.6, Y: 0.3, Z: 2.4}, 200)
	second.Vehicle = &level.Vehicle{Speed: 9, Acceleration: 4, Steering: 0.5, Travel: 0.25, Grip: 0.8, EyeHeight: 1, Seats: [][2]float32{{0, 0}}}
	f := onTheTrack(t, second)
	slow, fast := f.driver(), f.enter("fast")
	f.board(fast, "van")
	slow.keep(follow("straight", agent.Careful))
	fast.keep(follow("straight", agent.Fast))
	f.within(20, "finish", func() bool { return slow.finished() || fast.finished() })
	if slow.finished() {
		t.Errorf("the fast one is still at %+v", fast.seen.Progress)
	}
	f.within(5, "second finish", slow.finished)
}

func TestAFinishIsReachedFromRightBehindWhatIsParkedOnIt(t *testing.T) {
	f := onTheTrack(t, block("wagon", physics.Vec3{Y: 0.3, Z: -20}, physics.Vec3{X: 2.1, Y: 0.6, Z: 4.6}, 900))
	p := f.driver()
	p.keep(agent.Intent{Do: agent.GoTo, At: &agent.Point{Z: -14}, Style: agent.Fast})
	f.within(12, "stop", func() bool { return p.seen.Vehicle.Position.Z < -13 && p.speed() < 0.05 })
	p.keep(follow("straight", agent.Fast))
	if f.within(10, "finish", p.finished); p.seen.Vehicle.Yaw < -0.1 || p.seen.Vehicle.Yaw > 0.2 {
		t.Errorf("it swung towards the wagon: %+v", p.seen.Vehicle)
	}
}

func TestTheAutopilotTurnsRoundAndBacksAwayFromAWall(t *testing.T) {
	f := onTheTrack(t, block("wall", physics.Vec3{Y: 1, Z: 38}, physics.Vec3{X: 40, Y: 2, Z: 1}, 0))
	p := f.driver()
	p.keep(agent.Intent{Do: agent.Steer, Forward: 0.2})
	f.pass(4) // Its nose is now against the wall.
	p.keep(agent.Intent{Do: agent.GoTo, At: &agent.Point{X: 8, Z: 56}})
	backed := false
	f.within(30, "arrival", func() bool {
		backed = backed || p.seen.Braking == agent.Stuck
		return p.seen.Braking == agent.Arrived && p.speed() < 0.05
	})
	if gap := physics.Vec3(p.seen.Vehicle.Position).Sub(physics.Vec3{X: 8, Z: 56}).Length(); gap > 2 || !backed {
		t.Errorf("it stopped %v m from the place; backed away: %v", gap, backed)
	}
}
