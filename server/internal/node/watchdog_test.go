package node

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/atlas"
	"github.com/wayfare/wayfare/server/internal/room"
)

// hang sticks a room's goroutine until wake is called. It then goes on with what it was doing.
func (y *yard) hang(id journal.RoomID, then func(*room.Room)) (wake func()) {
	asleep := make(chan struct{})
	go func() { _ = y.visit(id, func(r *room.Room) { <-asleep; then(r) }) }()
	y.wait(0)
	return func() { close(asleep) }
}

func TestAHungRoomCostsOnlyItselfAndIsHarmlessWhenItWakes(t *testing.T) {
	inTheYard(t, 2, func(t *testing.T, y *yard) {
		ada, bo := y.admit(firstYard, "ada", false), y.admit(secondYard, "bo", false)
		y.wait(5 * time.Second)
		old, next := runnerIn(y.Node, firstYard), new(room.SessionID)
		wake := y.hang(firstYard, func(r *room.Room) {
			r.Resume(journal.Whereabouts{Traveler: journal.Row{Thing: journal.Thing{Key: newcomer("ada").Key}}}, *next, func(error) {})
			r.Enrol(newcomer("ghost"), 0, func(error) {})
			r.Tick()
			r.Dismiss("The ghost says so.")
		})
		if y.wait(4900 * time.Millisecond); ada.told() != "" {
			t.Fatalf("a slow room was given up: %q", ada.told())
		}
		if y.wait(time.Second); !strings.Contains(ada.told(), "start again from its last save") || bo.told() != "" || !y.written.has("it has hung") {
			t.Fatalf("Ada was told %q, and Bo %q", ada.told(), bo.told())
		}
		if !y.written.has("(*yard).hang") {
			t.Error("the log does not say where it hangs")
		}
		if err := y.Journal.Save(t.Context(), *old.fence.Load(), journal.Checkpoint{}); !errors.Is(err, journal.ErrFenced) {
			t.Errorf("under the hung room's epoch, a save gives %v", err)
		}

		again, err := rent(y.Node, true)
		y.must(err)
		*next = again.id
		wake()
		y.wait(0)
		if y.must(again.seat(t.Context(), y.Node, firstYard, "ada")); y.tickOf(firstYard) != 240 {
			t.Errorf("the room started again from tick %d", y.tickOf(firstYard))
		}
		y.wait(time.Second)
		if _, err := y.Journal.Find(t.Context(), newcomer("ghost").Key); !errors.Is(err, journal.ErrUnknown) || again.told() != "" || again.entered != 1 {
			t.Errorf("the ghost's row gives %v; Ada entered %d times, and was told %q", err, again.entered, again.told())
		}
	})
}

func TestAJobThatNeverEndsCostsItsRoomAndASlowOneDoesNot(t *testing.T) {
	inTheYard(t, 2, func(t *testing.T, y *yard) {
		_, _ = y.tickOf(firstYard), y.tickOf(secondYard)
		hung, slow, asleep := runnerIn(y.Node, firstYard), runnerIn(y.Node, secondYard), make(chan struct{})
		defer close(asleep)
		y.must(y.visit(firstYard, func(*room.Room) { hung.work(func() { <-asleep }, func() { t.Error("a hung job was followed up") }) }))
		y.must(y.visit(secondYard, func(*room.Room) { slow.work(func() { time.Sleep(59 * time.Second) }, func() {}) }))
		y.wait(50 * time.Second)
		ada, bo := y.admit(firstYard, "ada", false), y.admit(secondYard, "bo", false)
		if y.wait(9 * time.Second); y.written.has("room failed") {
			t.Fatal("a job was given up within a minute")
		}
		if y.wait(2 * time.Second); !strings.Contains(ada.told(), "start again from its last save") || bo.told() != "" {
			t.Errorf("Ada was told %q, and Bo %q", ada.told(), bo.told())
		}
		if !y.written.has("it has hung in its work off the tick") || !y.written.has("TestAJobThatNeverEnds") {
			t.Error("the log does not say where it hangs")
		}
	})
}

func TestAPanicInAWriteOrAStartCostsOnlyItsRoom(t *testing.T) {
	inTheYard(t, 2, func(t *testing.T, y *yard) {
		ada, bo := y.admit(firstYard, "ada", false), y.admit(secondYard, "bo", false)
		y.must(y.visit(firstYard, func(*room.Room) {
			runnerIn(y.Node, firstYard).writes.queue().ReadStore(func(context.Context, *journal.Store) ([]journal.Entry, error) { panic("a bug") })
		}))
		if y.wait(time.Second); !strings.Contains(ada.told(), "start again from its last save") || !y.written.has("panic in its work off the tick: a bug") {
			t.Fatalf("Ada was told %q", ada.told())
		}

		worldless := newRunner(y.Node, &atlas.Site{ID: firstYard})
		if err := worldless.run(); !errors.Is(err, ErrUnstartable) || !y.written.has("nil pointer") {
			t.Errorf("a start that panics gives %v", err)
		}
		if y.tickOf(firstYard); bo.told() != "" {
			t.Errorf("Bo was told %q", bo.told())
		}
	})
}

func TestAHungRoomDoesNotKeepItsNodeFromStopping(t *testing.T) {
	inTheYard(t, 1, func(t *testing.T, y *yard) {
		y.admit(firstYard, "ada", false)
		defer y.hang(firstYard, func(*room.Room) {})()
		began := time.Now()
		if _ = y.Stop(); time.Since(began) > 7*time.Second {
			t.Errorf("it took %v", time.Since(began))
		}
	})
}

func TestARoomThatKeepsCrashingWaitsLongerEachTimeAndSaysSo(t *testing.T) {
	inTheYard(t, 2, func(t *testing.T, y *yard) {
		crash := func() {
			t.Helper()
			if err := y.visit(firstYard, func(*room.Room) { panic("a bug") }); !errors.Is(err, errCrashed) && !errors.Is(err, ErrNoAnswer) {
				t.Fatalf("a panic gives %v", err)
			}
			y.wait(0)
		}
		for _, seconds := range []int{0, 0, 1, 2, 4, 8, 16, 32, 60, 60} {
			if crash(); seconds == 0 {
				continue
			}
			y.wait(time.Duration(seconds)*time.Second - time.Second/2)
			if err := y.visit(firstYard, func(*room.Room) {}); err == nil || err.Error() != "the room keeps crashing, and can start again in 1 s" {
				t.Fatalf("before a wait of %d s is over, a visit gives %v", seconds, err)
			}
			y.wait(time.Second / 2)
		}
		if y.tickOf(secondYard); !y.written.has(`msg="the room keeps crashing" room=route:test:yard:1 crashes=10 wait=1m0s`) {
			t.Error("the log does not say so")
		}
		y.wait(crashMemory)
		crash()
		y.tickOf(firstYard)
	})
}
