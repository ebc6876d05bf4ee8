package game_test

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/ecs/rules"
	"github.com/wayfare/wayfare/server/game"
	"github.com/wayfare/wayfare/server/gametest"
)

func TestJoinAndLeaveAlternate(t *testing.T) {
	t.Parallel()
	var d diary
	g := d.visits(&game.Game{Worlds: yardAndHall()})
	g.OnConnect = func(r *game.Room, e ecs.Entity) { d.note(r, "connect ", r.PlayerName(e)) }
	s := gametest.Start(t, gametest.Config{Game: g, RoundTrip: 100 * time.Millisecond, CommitDelay: 50 * time.Millisecond})

	ada := s.Join("ada")
	d.expect(t, "a first join", "yard:1 join ada /", "yard:1 connect ada")
	if err := ada.Reload(); err != nil {
		t.Fatal(err)
	}
	d.expect(t, "a reload", "yard:1 connect ada")
	s.Restart()
	d.expect(t, "a restart", "yard:1 connect ada")
	s.Move("yard:1")
	s.Tick(gametest.Second)
	d.expect(t, "a move", "yard:1 connect ada")
	ada.GoTo(0, -20)
	d.expect(t, "a crossing", "yard:1 leave ada hall/arch", "hall:1 join ada yard/arch", "hall:1 connect ada")

	ada.Disconnect()
	s.Tick(59 * gametest.Second)
	if hall, e := ada.Where(); hall.Connected(e) || !slices.Contains(slices.Collect(hall.Players()), e) {
		t.Error("an absent traveler should be a player, and not connected")
	}
	d.expect(t, "59 s away")
	s.Tick(2 * gametest.Second)
	d.expect(t, "61 s away", "hall:1 leave ada /")
	if err := ada.Reload(); err != nil {
		t.Fatal(err)
	}
	d.expect(t, "waking", "hall:1 join ada /", "hall:1 connect ada")
	s.Audit()
}

// What a hook did is lost in a crash along with the knowledge that it ran, so it runs again.
func TestACrashNeitherLosesNorDoublesAJoin(t *testing.T) {
	t.Parallel()
	type count struct{ Inside int32 }
	shared := rules.New()
	census := rules.DeclareRoom[count](shared, "census", rules.Saved)
	add := func(n int32) func(*game.Room, game.Visit) {
		return func(r *game.Room, _ game.Visit) { census.Set(r, count{census.Get(r).Inside + n}) }
	}
	s := gametest.Start(t, gametest.Config{Game: &game.Game{Rules: shared, Worlds: yardAndHall(), OnJoin: add(1), OnLeave: add(-1)}})
	expect := func(after string, yard, hall int32) {
		t.Helper()
		if y, h := census.Get(s.Room("yard:1")).Inside, census.Get(s.Room("hall:1")).Inside; y != yard || h != hall {
			t.Errorf("after %s the rooms count %d and %d, want %d and %d", after, y, h, yard, hall)
		}
	}
	ada := s.Join("ada")
	s.Crash()
	expect("a crash before any autosave", 1, 0)
	s.Tick(5 * gametest.Second)
	s.Crash()
	expect("a crash after one", 1, 0)
	ada.GoTo(0, -20)
	s.Crash()
	expect("a crash after a crossing", 0, 1)
}

func TestOnCreateRunsOnceInARoomsLife(t *testing.T) {
	t.Parallel()
	var d diary
	noteIn := func(what string) func(*game.Room) {
		return func(r *game.Room) {
			if r.Name() == "yard:1" {
				d.note(r, what)
			}
		}
	}
	s := gametest.Start(t, gametest.Config{Game: &game.Game{Worlds: yardAndHall(), OnCreate: noteIn("create"), OnStart: noteIn("start")}})
	d.expect(t, "the first start", "yard:1 create", "yard:1 start")
	s.Tick(1)
	s.Crash()
	d.expect(t, "a crash on the first tick", "yard:1 start")
	s.Restart()
	d.expect(t, "a restart", "yard:1 start")
	s.Move("yard:1")
	d.expect(t, "a move", "yard:1 start")
}

func TestMayEnterRefusesANewcomer(t *testing.T) {
	t.Parallel()
	var d diary
	g := d.visits(&game.Game{Worlds: yardAndHall(), MayEnter: func(_ *game.Room, v game.Visit) error {
		if v.Name == "eve" {
			return errors.New("the race has begun")
		}
		return nil
	}})
	s := gametest.Start(t, gametest.Config{Game: g})
	if _, err := s.TryJoin("eve", ""); err == nil || !strings.Contains(err.Error(), "the race has begun") {
		t.Errorf("eve's join gave %v", err)
	}
	s.Join("ada")
	d.expect(t, "one refusal and one join", "yard:1 join ada /")
	if report := s.Audit(); report.Travelers != 1 {
		t.Errorf("the journal has %d travelers", report.Travelers)
	}
}
