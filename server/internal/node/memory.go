package node

import (
	"io/fs"
	"math"
	"os"
	"runtime/metrics"
	"strconv"
	"strings"
)

// memory measures how much of its memory the process uses.
type memory struct {
	machine uint64
	samples [4]metrics.Sample
}

func newMemory() *memory {
	return &memory{machine: machineMemory(os.DirFS("/")), samples: [...]metrics.Sample{
		{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"},
		{Name: "/gc/heap/live:bytes"}, {Name: "/gc/gomemlimit:bytes"},
	}}
}

// share is of the machine's memory or of GOMEMLIMIT, whichever is nearer. Against
// the latter only the live heap counts, as garbage is meant to fill the rest.
func (m *memory) share() float64 {
	metrics.Read(m.samples[:])
	value := func(i int) float64 { return float64(m.samples[i].Value.Uint64()) }
	return max((value(0)-value(1))/float64(m.machine), value(2)/value(3))
}

// machineMemory returns the bytes that Linux gives the machine or, if fewer, the container. Elsewhere it knows no limit.
func machineMemory(root fs.FS) uint64 {
	least := uint64(math.MaxUint64)
	for _, source := range []struct {
		file  string
		field int
		unit  uint64
	}{{"proc/meminfo", 1, 1024}, {"sys/fs/cgroup/memory.max", 0, 1}, {"sys/fs/cgroup/memory/memory.limit_in_bytes", 0, 1}} {
		text, _ := fs.ReadFile(root, source.file)
		if fields := strings.Fields(string(text)); len(fields) > source.field {
			if amount, err := strconv.ParseUint(fields[source.field], 10, 64); err == nil && amount > 0 {
				least = min(least, amount*source.unit)
			}
		}
	}
	return least
}
