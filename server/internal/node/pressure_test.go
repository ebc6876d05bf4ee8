package node

import (
	"math"
	"runtime/debug"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"github.com/wayfare/wayfare/server/internal/room"
)

func TestPressureSetsInAndEndsOnlyOnceItHasLasted(t *testing.T) {
	var l latch
	for i, step := range []struct {
		measure float64
		rounds  int
		want    bool
	}{
		{9, roundsToPress - 1, false}, {1, 1, false}, {9, roundsToPress - 1, false}, {1.1, 1, true},
		{0.9, 100, true}, {0, roundsToEase - 1, true}, {0.9, 1, true}, {0, roundsToEase, false}, {0.9, 100, false},
	} {
		for range step.rounds {
			l.feed(step.measure)
		}
		if l.on.Load() != step.want {
			t.Fatalf("after step %d, %+v, the latch is the other way", i, step)
		}
	}
}

func TestARoomWithALongQueueIsPressedAndAColdOneIsNot(t *testing.T) {
	inBubble(t, func(t *testing.T, n *Node) {
		tickOf(t, n)
		r, heap := n.running[first].Load(), newMemory()
		pressedAfter := func(tick time.Duration, queue int) (is bool) {
			check(t, r.ask(t.Context(), func(_ *room.Room, done func(error)) {
				r.meter.took.Store(int64(tick))
				r.meter.writes.Store(int64(queue))
				for range roundsToEase {
					n.measure(heap)
				}
				is = n.Room(first).Pressed
				done(nil)
			}))
			return is
		}
		time.Sleep(100 * time.Millisecond) // Between two of the node's own rounds.
		synctest.Wait()
		cold, queued := pressedAfter(0, maxQueuedMessages), pressedAfter(time.Millisecond, maxQueuedMessages)
		if calm, slow := pressedAfter(time.Millisecond, 0), pressedAfter(tickLength, 0); cold || !queued || calm || !slow {
			t.Errorf("pressed when cold: %v, with a queue: %v, calm: %v, slow: %v", cold, queued, calm, slow)
		}
	})
}

func TestMemoryIsMeasuredAgainstTheNearestLimit(t *testing.T) {
	meminfo := &fstest.MapFile{Data: []byte("MemTotal:  4096 kB\nMemFree: 1 kB\n")}
	for want, files := range map[uint64]fstest.MapFS{
		math.MaxUint64: {},
		4 << 20:        {"proc/meminfo": meminfo, "sys/fs/cgroup/memory.max": {Data: []byte("max\n")}},
		1 << 20:        {"proc/meminfo": meminfo, "sys/fs/cgroup/memory.max": {Data: []byte("1048576\n")}},
	} {
		if got := machineMemory(files); got != want {
			t.Errorf("got %d bytes, want %d", got, want)
		}
	}
	heap := newMemory()
	heap.machine = 1 << 50
	ample := heap.share()
	if heap.machine = 1 << 20; ample > 0.01 && debug.SetMemoryLimit(-1) == math.MaxInt64 || heap.share() < 1 {
		t.Errorf("the process uses %v of a petabyte, and %v of a megabyte", ample, heap.share())
	}
}
