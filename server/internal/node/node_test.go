package node

import (
	"errors"
	"fmt"
	"log/slog"
	"testing"
	"testing/synctest"
	"time"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/internal/host"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/atlas"
	"github.com/wayfare/wayfare/server/internal/room"
)

const first = journal.RoomID("route:test:flat:1")

// inBubble runs a test on a node whose clock is synctest's.
func inBubble(t *testing.T, test func(*testing.T, *Node)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		flat := &level.Level{ID: "flat", Terrain: &level.Terrain{SamplesX: 2, SamplesZ: 2, Cell: 50}}
		layout, err := atlas.New(&assets.Region{ID: "test", Worlds: []assets.RegionWorld{{ID: "flat", Level: flat, Instances: 1, PlayerCap: 4}}})
		if err != nil {
			t.Fatal(err)
		}
		store, err := journal.OpenMemory(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		n, err := Start(t.Context(), Config{Atlas: layout, Journal: store, Log: slog.New(slog.DiscardHandler)})
		if err != nil {
			t.Fatal(err)
		}
		test(t, n)
		if err := errors.Join(n.Stop(), store.Close()); err != nil || n.Ready() == nil {
			t.Errorf("stopping: %v; ready afterwards: %v", err, n.Ready() == nil)
		}
	})
}

// arrive joins the node with a session that has no connection.
func arrive(t *testing.T, n *Node, credential [32]byte, returning bool) *host.Session {
	t.Helper()
	session := host.NewSession(host.Options{})
	id, leave, err := n.Register(session)
	check(t, err)
	go func() {
		<-session.Done()
		leave()
	}()
	join := func(r *room.Room, done func(error)) {
		r.Enrol(room.Newcomer{Key: journal.Key(fmt.Sprintf("traveler:%x", credential)), Name: "Wren", Credential: credential}, id, done)
	}
	if returning {
		found, err := n.Journal.Locate(t.Context(), credential)
		check(t, err)
		join = func(r *room.Room, done func(error)) { r.Resume(found, id, done) }
	}
	check(t, n.ask(t.Context(), first, join))
	return session
}

func tickOf(t *testing.T, n *Node) (tick uint64) {
	t.Helper()
	if err := n.ask(t.Context(), first, func(r *room.Room, done func(error)) { tick = r.State().Tick; done(nil) }); err != nil {
		t.Fatal(err)
	}
	return tick
}

func TestARoomTicks60TimesASecondAndCatchesUpOnlyALittle(t *testing.T) {
	inBubble(t, func(t *testing.T, n *Node) {
		start := tickOf(t, n)
		time.Sleep(10*time.Second + tickLength/2)
		if ticks := tickOf(t, n) - start; ticks != 600 {
			t.Errorf("%d ticks in 10 s", ticks)
		}

		start = tickOf(t, n)
		_ = n.ask(t.Context(), first, func(_ *room.Room, done func(error)) { time.Sleep(5 * time.Second); done(nil) })
		synctest.Wait()
		if ticks := tickOf(t, n) - start; ticks != 1+maxCatchUp { // The one that was due, too.
			t.Errorf("%d ticks were run at once after a stall", ticks)
		}
	})
}

func TestAnEmptyRoomIsParkedAndStartsAgainForItsTraveler(t *testing.T) {
	inBubble(t, func(t *testing.T, n *Node) {
		session := arrive(t, n, [32]byte{1}, false)
		time.Sleep(200 * time.Second)
		if n.running[first].Load() == nil {
			t.Fatal("a room with a player in it was parked")
		}
		session.Close("Gone.", true)
		time.Sleep(61 * time.Second)
		if n.running[first].Load() != nil {
			t.Fatal("the room is still running")
		}
		arrive(t, n, [32]byte{1}, true)
		if tick := tickOf(t, n); tick < 260*60 {
			t.Errorf("the room started again from tick %d", tick)
		}
	})
}

func TestARoomThatFailsDismissesItsPlayersAndStartsFromItsSave(t *testing.T) {
	for name, fail := range map[string]func(*testing.T, *Node){
		"retired": func(t *testing.T, n *Node) {
			if _, err := n.Journal.Acquire(t.Context(), first, n.id); err != nil {
				t.Fatal(err)
			}
		},
		"panicked off the tick": func(_ *testing.T, n *Node) {
			n.running[first].Load().work(func() { panic("a bug") }, func() {})
		},
		"panicked": func(t *testing.T, n *Node) {
			if err := n.ask(t.Context(), first, func(*room.Room, func(error)) { panic("a bug") }); !errors.Is(err, errCrashed) {
				t.Errorf("got %v", err)
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			inBubble(t, func(t *testing.T, n *Node) {
				session := arrive(t, n, [32]byte{1}, false)
				time.Sleep(5 * time.Second)
				fail(t, n)
				select {
				case <-session.Done():
				case <-time.After(5 * time.Second):
					t.Fatal("the player was not dismissed")
				}
				synctest.Wait()
				if arrive(t, n, [32]byte{1}, true); tickOf(t, n) != 240 {
					t.Errorf("the room started again from tick %d", tickOf(t, n))
				}
			})
		})
	}
}
