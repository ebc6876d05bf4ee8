package game_test

import (
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/ecs/rules"
	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/physics"
	"github.com/wayfare/wayfare/server/game"
	"github.com/wayfare/wayfare/server/gametest"
)

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func poseAt(x, y, z float32) physics.Pose {
	return physics.Pose{Position: physics.Vec3{X: x, Y: y, Z: z}}
}

func TestAShotAtARunnerHitsOnlyAsItsShooterSawThem(t *testing.T) {
	t.Parallel()
	shared := rules.New()
	fire, aim := shared.Button("fire"), shared.Aim()
	var asSeen, asItWas int
	g := &game.Game{
		Rules: shared, Worlds: yardAndHall(),
		OnStart: (*game.Room).KeepHistory,
		Systems: []game.System{{Name: "rifle", Run: func(r *game.Room) {
			for player := range r.Players() {
				if !fire.Pressed(r, player) {
					continue
				}
				ray := r.LineOfSight(player, 50)
				ray.Direction = aim.Direction(r, player)
				if hit, err := r.RayAsSeenBy(player, ray); err == nil && r.IsPlayer(hit.Thing) {
					asSeen++
				}
				if hit, err := r.Ray(ray); err == nil && r.IsPlayer(hit.Thing) {
					asItWas++
				}
			}
		}}},
	}
	s := gametest.Start(t, gametest.Config{Game: g, RoundTrip: 100 * time.Millisecond})
	ada, bo := s.Join("ada"), s.Join("bo")
	r, runner := bo.Where()
	must(t, r.Teleport(runner, poseAt(-12, 0, 15)))
	bo.Steer(0, 1)
	s.Tick(2 * gametest.Second)

	const shots = 10
	for range shots {
		view := ada.Sees()
		target := view.Things[slices.IndexFunc(view.Things, func(thing netcode.Thing) bool { return thing.Key == bo.Key() })]
		ada.Aim(target.Pose.Position.Sub(view.Self.Pose.Position).Add(physics.Vec3{Y: -0.6}).Normalized())
		ada.Hold(fire, true)
		ada.Hold(fire, false)
		s.Tick(gametest.Second / 5)
	}
	if s.Tick(gametest.Second); asSeen != shots || asItWas != 0 {
		t.Errorf("of %d shots, %d hit as they were seen, and %d would have without that", shots, asSeen, asItWas)
	}
}

func TestAProjectileIsSeenAndSendsItsVictimHomeWithNoCommit(t *testing.T) {
	t.Parallel()
	g := &game.Game{Worlds: yardAndHall(), OnHit: func(r *game.Room, hit game.Impact) {
		r.To(hit.Thing).Tell(r.PlayerName(hit.By) + "'s " + hit.Label)
		must(t, r.Respawn(hit.Thing))
	}}
	s := gametest.Start(t, gametest.Config{Game: g, RoundTrip: 100 * time.Millisecond})
	ada, bo := s.Join("ada"), s.Join("bo")
	r, thrower := ada.Where()
	must(t, r.Teleport(thrower, poseAt(20, 0, 20)), r.Teleport(r.ByKey(bo.Key()), poseAt(20, 0, 5)))
	receipts := s.Audit().Receipts

	aim := r.LineOfSight(thrower, 1)
	_, err := r.Launch(game.Projectile{From: aim.From, Velocity: aim.Direction.Scale(20), Radius: 0.1, By: thrower, Label: "snowball"})
	must(t, err)
	s.Until("bo to see it", func() bool {
		return slices.ContainsFunc(bo.Sees().Things, func(thing netcode.Thing) bool { return thing.Kind == netcode.KindProjectile })
	})
	s.Until("the hit", func() bool { return bo.WasTold("ada's snowball") })
	if s.Tick(gametest.Second); bo.Sees().Self.Pose.Position.Length() > 2 || s.Audit().Receipts != receipts {
		t.Errorf("bo is at %v, after %d more commits", bo.Position(), s.Audit().Receipts-receipts)
	}
}

func TestASpawnedVehicleKeepsItsDriverAndChildrenThroughADoorwayAndARestart(t *testing.T) {
	t.Parallel()
	van := fields{"id": "van", "template": true, "box": []float32{1.6, 0.3, 2.4}, "position": []float32{0, 0.6, 0}, "vehicle": fields{}}
	mast := fields{"id": "mast", "parent": "van", "capsule": []float32{0.03, 1}, "position": []float32{0.7, 0.65, 1.1}}
	s := gametest.Start(t, gametest.Config{Game: &game.Game{Worlds: yardAndHall(van, mast)}, RoundTrip: 60 * time.Millisecond})
	ada := s.Join("ada")
	r, driver := ada.Where()
	vehicle, err := r.SpawnTemplate("van", poseAt(0, 0.6, 4))
	lamp, lampErr := r.Spawn(fields{"id": "lamp", "sphere": 0.1, "position": []float32{-0.7, 1, 5}})
	must(t, err, lampErr, r.SetParent(lamp, vehicle), r.Seat(driver, vehicle, game.AnySeat))
	s.Tick(gametest.Second)
	ada.GoTo(0, -20)
	s.Tick(4 * gametest.Second)
	s.Restart()

	r, driver = ada.Where()
	vehicle, _ = r.SeatOf(driver)
	var children []string
	for _, child := range r.Children(vehicle) {
		if children = append(children, r.ObjectID(child)); r.Parent(child) != vehicle || r.Position(child).Sub(r.Position(vehicle)).Length() > 1.6 {
			t.Errorf("the %s has come off, at %v", r.ObjectID(child), r.Position(child))
		}
	}
	if slices.Sort(children); r.World() != "hall" || !slices.Equal(children, []string{"lamp", "mast"}) {
		t.Fatalf("in the %s, the van has %q", r.World(), children)
	}
	if err := r.Destroy(vehicle); !errors.Is(err, game.ErrHasRow) {
		t.Errorf("destroying what has crossed gives %v", err)
	}
	var c game.Change
	c.Destroy(vehicle)
	r.Commit(c, func(err error) { must(t, err) })
	s.Tick(gametest.Second)
	s.Crash()
	r, driver = ada.Where()
	left, err := r.Overlap(game.Volume{Pose: physics.Pose{Position: r.Position(driver).Add(physics.Vec3{Y: 20.1})}, Box: physics.Vec3{X: 40, Y: 40, Z: 40}})
	if must(t, err); !slices.Equal(left, []ecs.Entity{driver}) {
		t.Errorf("%d things are left, and there should be only ada", len(left))
	}
	s.Audit()
}
