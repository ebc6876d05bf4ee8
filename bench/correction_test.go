package bench

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/internal/rig"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/physics"
)

// phone is the link that play must feel good on.
var phone = rig.Link{Delay: 75 * time.Millisecond, Jitter: 20 * time.Millisecond, Loss: 0.05}

// BenchmarkCorrection plays on a phone's link, with keys that change about three times
// a second and a mouse that never rests, and reports how far each snapshot moves the
// predicted traveler. One op is a minute of play. client-us is one client's CPU time a
// tick, with its view, and lag-frames the most frames before a walker's key shows.
func BenchmarkCorrection(b *testing.B) {
	court, err := assets.Builtin("alder-court")
	if err != nil {
		b.Fatal(err)
	}
	b.Run("walker", func(b *testing.B) { benchmarkCorrection(b, court, 1, 0, wander) })
	b.Run("driver", func(b *testing.B) { benchmarkCorrection(b, cartsAt(9, 1), 1, 1, wander) })
	// Any faster, a crash would throw the drivers from their seats.
	b.Run("colliding", func(b *testing.B) { benchmarkCorrection(b, cartsAt(5, 2), 2, 1, ram) })
}

func cartsAt(speed float32, carts int) *level.Level {
	world := hillsWithCarts(carts)
	for _, o := range world.Objects {
		o.Vehicle.Speed, o.Vehicle.Acceleration = speed, 4
	}
	return world
}

// player is a client and what is measured of it.
type player struct {
	*netcode.Client
	random                         *rand.Rand
	snapshots, backingOff, crashes int
	// aloof leaves corrections out, while there is nothing near to collide with.
	aloof       bool
	corrections []float32
}

func wander(p *player, _ *netcode.View) {
	if p.Look(0.02*p.random.Float32(), 0); p.random.IntN(20) == 0 {
		p.Steer([...]float32{1, 1, 1, 0, -1}[p.random.IntN(5)], float32(p.random.IntN(3)-1))
	}
}

// ram drives at the other cart, and after each crash backs off for another run.
func ram(p *player, v *netcode.View) {
	const near, touching, aimed, backOffTicks = 5, 2.7, 0.1, 100
	own := v.Thing(v.Self.Vehicle)
	if own == nil {
		p.Press(sim.Interact)
		return
	}
	other := v.Things[slices.IndexFunc(v.Things, func(t netcode.Thing) bool { return t.Kind == sim.KindVehicle && t.Serial != own.Serial })]
	ahead := own.Pose.ApplyInverse(other.Pose.Position)
	p.aloof = ahead.Length() > near
	if p.backingOff--; ahead.Length() < touching && p.backingOff < 0 {
		p.backingOff, p.crashes = backOffTicks, p.crashes+1
	}
	if p.random.IntN(5) > 0 {
		return
	}
	var side float32
	if bearing := physics.Atan2(ahead.X, -ahead.Z); bearing > aimed {
		side = 1
	} else if bearing < -aimed {
		side = -1
	}
	if p.Steer(1, side); p.backingOff > 0 || max(ahead.X, -ahead.X) > -ahead.Z {
		p.Steer(-1, -side)
	}
}

func benchmarkCorrection(b *testing.B, world *level.Level, travelers, perCart int, play func(*player, *netcode.View)) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	var began, took time.Duration
	store, err := journal.OpenMemory(b.Context())
	region := startRegion(b, world, 1, rig.Config{Journal: closeAfter(b, store, err), Link: phone, Observe: func(phase rig.Phase, _ *sim.State) {
		if phase == rig.PhaseClients {
			began = threadTime()
		}
	}})
	players := joinPlayers(b, region, world, travelers, perCart)
	ticks := 0
	for b.Loop() {
		for range 60 * physics.TickRate {
			runTicks(b, region, 1)
			for _, p := range players {
				play(p, p.View(region.Now()))
				p.note()
			}
			took, ticks = took+threadTime()-began, ticks+len(players)
		}
	}
	reportCorrections(b, players)
	b.ReportMetric(microseconds(took)/float64(ticks), "client-us")
	if perCart == 0 {
		b.ReportMetric(float64(framesUntilAKeyShows(b, region, players[0])), "lag-frames")
	} else if travelers > 1 {
		crashes := float64(players[0].crashes) / float64(b.N)
		if b.ReportMetric(crashes, "crashes/op"); crashes < 5 {
			b.Fatalf("only %v crashes a minute", crashes)
		}
	}
}

func joinPlayers(b *testing.B, region rig.Region, world *level.Level, travelers, perCart int) (players []*player) {
	for i := range travelers {
		p := &player{Client: netcode.NewClient(netcode.Config{Predict: true}), random: rand.New(rand.NewPCG(1, uint64(i)))}
		t := rig.Traveler{Name: fmt.Sprint(i), Client: p.Client}
		if perCart > 0 {
			t.At = &level.Spawn{Position: world.Objects[i].Pose.Position.Add(physics.Vec3{X: -1.5})}
		}
		if err := errors.Join(p.LoadLevel(world.Encode()), region.Add(b.Context(), t)); err != nil {
			b.Fatal(err)
		}
		if runTicks(b, region, 2*physics.TickRate); perCart > 0 {
			p.Press(sim.Interact)
		}
		runTicks(b, region, physics.TickRate)
		if state, e := region.Find(t.Name); state.Seats.Has(e) != (perCart > 0) || p.Stats().Predicted == 0 {
			b.Fatalf("traveler %d is not ready: %+v", i, p.Stats())
		}
		players = append(players, p)
	}
	return players
}

func (p *player) note() {
	stats := p.Stats()
	if stats.Snapshots > p.snapshots && !p.aloof {
		p.corrections = append(p.corrections, stats.Correction)
	}
	p.snapshots = stats.Snapshots
}

func reportCorrections(b *testing.B, players []*player) {
	var all []float32
	for _, p := range players {
		if all = append(all, p.corrections...); p.Stats().Desyncs > 0 {
			b.Fatalf("a client was out of step: %+v", p.Stats())
		}
	}
	slices.Sort(all)
	b.ReportMetric(100*float64(all[len(all)*99/100]), "p99-cm")
	b.ReportMetric(100*float64(all[len(all)-1]), "max-cm")
}

func framesUntilAKeyShows(b *testing.B, region rig.Region, p *player) (most int) {
	for try := range 20 {
		p.Steer(0, 0)
		runTicks(b, region, 2*physics.TickRate+try)
		before, frames := p.View(region.Now()).Self.Pose.Position, 0
		p.Press(sim.Jump)
		for ; p.View(region.Now()).Self.Pose.Position.Y <= before.Y && frames < physics.TickRate; frames++ {
			runTicks(b, region, 1)
		}
		most = max(most, frames)
	}
	return most
}
