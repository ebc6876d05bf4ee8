package recording

import (
	"bytes"
	"log/slog"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/physics"
	"github.com/wayfare/wayfare/server/internal/atlas"
)

// disk is one file in memory, which can be full or stuck.
type disk struct {
	mu       sync.Mutex
	content  []byte
	capacity int
	// stuck, if set, holds every write until it is closed.
	stuck chan struct{}
}

func (d *disk) Write(b []byte) (int, error) {
	if d.stuck != nil {
		<-d.stuck
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	n := min(len(b), d.capacity-len(d.content))
	if d.content = append(d.content, b[:n]...); n < len(b) {
		return n, syscall.ENOSPC
	}
	return n, nil
}

func (d *disk) Truncate(size int64) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.content = d.content[:size]
	return nil
}

func (d *disk) Close() error { return nil }

func (d *disk) read() []byte {
	d.mu.Lock()
	defer d.mu.Unlock()
	return bytes.Clone(d.content)
}

// folderOn returns a folder for rooms in real time, and what it logs above Info.
func folderOn(d *disk) (*Folder, *disk) {
	logged := &disk{capacity: 1 << 20}
	log := slog.New(slog.NewTextHandler(logged, &slog.HandlerOptions{Level: slog.LevelWarn}))
	space := &quota{most: maxFolder, measure: func() int64 { return int64(len(d.read())) }}
	return &Folder{log: log, build: "a test", maxFile: maxFile, quota: space, create: func(string) (file, string, error) { return d, "memory", nil }}, logged
}

// court is a room of the example world, with one traveler who walks in circles.
type court struct {
	*sim.State
	recorder *Recorder
	walker   ecs.Entity
}

func newCourt(t testing.TB, folder *Folder) *court {
	t.Helper()
	region, err := assets.RegionOfWorlds([]string{"../../../examples/court.json"})
	if err != nil {
		t.Fatal(err)
	}
	layout, err := atlas.New(region)
	if err != nil {
		t.Fatal(err)
	}
	site, err := layout.Sites[0].Pin()
	if err != nil {
		t.Fatal(err)
	}
	c := &court{State: sim.NewState(site.Blueprint, string(site.ID), 0)}
	c.recorder = folder.Record(site, c.State)
	if err := c.Populate(nil, nil); err != nil {
		t.Fatal(err)
	}
	island, _, err := c.Land([][]byte{sim.NewTraveler("walker", "Wren", physics.Vec3{}, 0)}, sim.Entry{Way: sim.AtSpawn})
	if err != nil {
		t.Fatal(err)
	}
	c.walker = island[0]
	return c
}

// run calls between after each tick.
func (c *court) run(ticks int, between func()) {
	for range ticks {
		c.SetInput(c.walker, sim.Input{Forward: 1, Looking: true, Gaze: sim.Gaze{Yaw: float32(c.Tick) / 20}})
		c.Step()
		between()
	}
}

// recorded returns the whole file of a run.
func recorded(t testing.TB, ticks int) []byte {
	t.Helper()
	d := &disk{capacity: 1 << 20}
	folder, _ := folderOn(d)
	folder.log = nil
	c := newCourt(t, folder)
	c.run(ticks, func() {})
	c.recorder.Close()
	if folder.Wait(); folder.Err() != nil {
		t.Fatal(folder.Err())
	}
	return d.read()
}

// play returns how many ticks of a file match.
func play(content []byte) (ticks int, whole bool, err error) {
	replay, err := Open(bytes.NewReader(content), nil)
	if err != nil {
		return 0, false, err
	}
	err = replay.Play(func(time.Duration) error { ticks++; return nil })
	return ticks, replay.Whole, err
}
