package node

import (
	"slices"
	"testing"
	"time"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/physics"
	"github.com/wayfare/wayfare/server/internal/room"
)

var drivingWithLantern = standing{present: true, seat: 0, belongings: 1}

func (g *game) expectTravelers(want int) {
	g.t.Helper()
	if report, err := g.Journal.Audit(g.t.Context()); err != nil || report.Travelers != want {
		g.t.Errorf("the journal has %d travelers, error %v", report.Travelers, err)
	}
}

func TestASilentLinkIsReplacedAndNothingOnItMattersAfterwards(t *testing.T) {
	for _, pause := range []time.Duration{0, time.Second, 2 * time.Second} {
		onTheCourt(t, func(t *testing.T, g *game) {
			old := g.seated()
			key := g.self(old).Key
			old.frozen, old.deaf, old.cable.timedOut = true, true, make(chan struct{})
			time.AfterFunc(30*time.Second, func() { close(old.cable.timedOut) })
			g.run(pause)

			current := g.join(old.credential)
			old.frozen = false
			old.Steer(1, 0)
			g.interact(old)
			g.run(time.Second)
			g.expect(firstCourt, key, drivingWithLantern)
			if at := g.motion(cartKey).Position; at.Z < -0.01 || g.self(current).Key != key {
				t.Errorf("the old link drove the cart to %v, or the new one plays %s", at, g.self(current).Key)
			}
			old.deaf = false
			g.run(time.Second)
			old.expectClosed(t, room.Replaced, false)

			if g.run(24 * time.Second); !old.isServed() {
				t.Fatal("the old link has timed out too soon for the test")
			}
			// Past the timeout, and the 60 s after which an absent traveler would be put away.
			g.run(70 * time.Second)
			current.Steer(1, 0)
			g.run(time.Second)
			g.expect(firstCourt, key, drivingWithLantern)
			if speed := g.motion(cartKey).Velocity.Length(); speed < 1 || old.isServed() || current.closed != nil || len(current.entered) != 1 {
				t.Errorf("the new link drives at %v m/s, entered %v and was told %+v", speed, current.entered, current.closed)
			}
			g.expectTravelers(1)
		})
	}
}

func TestTheLaterLoginWinsWhicheverHelloComesFirst(t *testing.T) {
	for _, order := range [][]int{{0, 1}, {1, 0}} {
		for _, gap := range []time.Duration{0, time.Second} {
			onTheCourt(t, func(t *testing.T, g *game) {
				original := g.seated()
				logins := []*player{g.open(original.credential), g.open(original.credential)}
				for _, i := range order {
					logins[i].Connect(logins[i], g.now())
					g.run(gap)
				}
				g.run(time.Second)
				original.expectClosed(t, room.Replaced, false)
				logins[0].expectClosed(t, room.Replaced, false)
				if logins[1].closed != nil {
					t.Fatalf("with hellos in the order %v, the later login was told %+v", order, logins[1].closed)
				}
				g.expect(firstCourt, g.self(logins[1]).Key, drivingWithLantern)
				g.expectTravelers(1)
			})
		}
	}
}

func TestAnAbsentRiderTravelsWithTheCartForAMinuteAcrossRooms(t *testing.T) {
	onTheCourt(t, func(t *testing.T, g *game) {
		driver, rider := g.seated(), g.seated()
		key, left := g.self(rider).Key, g.now()
		rider.frozen = true
		check(t, rider.cable.Close())

		g.run(20 * time.Second)
		driver.Steer(1, 0)
		g.run(8 * time.Second)
		driver.Steer(0, 0)
		g.run(left + 59800*time.Millisecond - g.now())
		g.expect(firstCourt, key, standing{})
		g.expect(secondCourt, key, standing{present: true, seat: 1})
		g.run(400 * time.Millisecond)
		g.expect(secondCourt, key, standing{})

		rider = g.join(rider.credential)
		g.expect(secondCourt, key, standing{present: true, seat: -1})
		g.interact(rider)
		g.expect(secondCourt, key, standing{present: true, seat: 1})
		g.expectTravelers(2)
	})
}

func TestARiderWhoReturnsWithinTheMinuteIsStillSeatedInTheNextRoom(t *testing.T) {
	onTheCourt(t, func(_ *testing.T, g *game) {
		driver, rider := g.seated(), g.seated()
		rider.frozen = true
		driver.Steer(1, 0)
		g.run(8 * time.Second)
		g.expect(secondCourt, g.self(g.join(rider.credential)).Key, standing{present: true, seat: 1})
	})
}

func TestALongAbsenceEndsOnSafeGroundWhereverTheCartWas(t *testing.T) {
	object := func(l *level.Level, id string) *level.Object {
		return &l.Objects[slices.IndexFunc(l.Objects, func(o level.Object) bool { return o.ID == id })]
	}
	// These leave the cart on something else, and travelers a strip of floor to its left.
	narrow := func(l *level.Level) {
		object(l, "floor").Box.X, object(l, "floor").Pose.Position.X = 10, -6.1
		object(l, "ramp").Pose.Position.Z = 100
	}
	platformTo := func(to physics.Vec3) func(*level.Level) {
		return func(l *level.Level) {
			narrow(l)
			lift := object(l, "lift")
			lift.Box.X, lift.Pose.Position, lift.Path = 2, physics.Vec3{Y: -0.1}, &level.Path{To: to, Seconds: 62}
		}
	}
	for name, change := range map[string]func(*level.Level){
		"parked, and so in the way": func(*level.Level) {},
		"high in the air":           platformTo(physics.Vec3{Y: 12}),
		"on a platform over a void": platformTo(physics.Vec3{X: 20, Y: -0.1}),
		"on a ferry at sea": func(l *level.Level) {
			platformTo(physics.Vec3{X: 20, Y: -0.1})(l)
			l.Sea = &level.Sea{Level: -0.5}
		},
		"afloat": func(l *level.Level) {
			narrow(l)
			l.Sea, object(l, "cart").Vehicle.Drive = &level.Sea{Level: -0.1}, level.Water
			object(l, "cart").Pose.Position.Y = 0
		},
	} {
		t.Run(name, func(t *testing.T) {
			onTheCourt(t, func(t *testing.T, g *game) {
				p := g.seated()
				key := g.self(p).Key
				p.frozen = true
				check(t, p.cable.Close())
				time.Sleep(61 * time.Second)
				g.expect(firstCourt, key, standing{})

				g.join(p.credential)
				arrived := g.motion(key).Position
				g.run(3 * time.Second)
				g.expect(firstCourt, key, standing{present: true, seat: -1, belongings: 1})
				support := look(g, firstCourt, func(s *sim.State) string { return s.KeyOf(s.Stances.Get(s.ByKey(key)).Support) })
				if at := g.motion(key).Position; at.Sub(arrived).Length() > 0.01 || support != "floor#"+string(firstCourt) {
					t.Errorf("the traveler arrived at %v, and is at %v on %q", arrived, at, support)
				}
			}, change)
		})
	}
}
