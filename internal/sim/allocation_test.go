package sim_test

import (
	"runtime"
	"strings"
	"testing"

	"github.com/wayfare/wayfare/internal/sim"
)

// allocationsOf counts those made within State's methods. testing.AllocsPerRun would
// also count the runtime's own, which come now and then on a busy machine.
func allocationsOf(work func()) int64 {
	defer func(rate int) { runtime.MemProfileRate = rate }(runtime.MemProfileRate)
	runtime.MemProfileRate = 1
	before := allocationsSoFar()
	work()
	return allocationsSoFar() - before
}

func allocationsSoFar() (count int64) {
	runtime.GC() // The profile is as of the last collection.
	n, _ := runtime.MemProfile(nil, true)
	records := make([]runtime.MemProfileRecord, n+100)
	n, _ = runtime.MemProfile(records, true)
	for _, record := range records[:n] {
		for frames, more := runtime.CallersFrames(record.Stack()), true; more; {
			var frame runtime.Frame
			if frame, more = frames.Next(); strings.Contains(frame.Function, "/internal/sim.(*State).") {
				count += record.AllocObjects
				break
			}
		}
	}
	return count
}

func TestAStepDoesNotAllocate(t *testing.T) {
	r, driver := loaded(t)
	circle := func() { r.hold(driver, sim.Input{Forward: 1, Right: 1}, 600) }
	circle()
	if n := allocationsOf(circle); n != 0 {
		t.Errorf("%v allocations in 600 steps", n)
	}
	if n := allocationsOf(func() { r.Island(driver) }); n == 0 {
		t.Error("an allocation goes unnoticed")
	}
}
