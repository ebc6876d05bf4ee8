// Package headless runs a region in lockstep, on one goroutine and as fast as it
// can, for scenarios, tests and benchmarks. The rooms, crossings, journal rules
// and clients are those that a server runs; only the clock and network are not.
package headless

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"log/slog"
	"math"
	"slices"
	"time"

	"github.com/wayfare/wayfare/internal/rig"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/physics"
	"github.com/wayfare/wayfare/server/internal/atlas"
	"github.com/wayfare/wayfare/server/internal/plug"
	"github.com/wayfare/wayfare/server/internal/recording"
	"github.com/wayfare/wayfare/server/internal/room"
	"github.com/wayfare/wayfare/server/internal/scribe"
)

const (
	nodeID     = "headless"
	tickLength = time.Second / physics.TickRate
)

// Region is a set of rooms that all run from the start.
type Region struct {
	config  Config
	rooms   []*hosted
	network network
	agents  []*Agent
	atlas   *atlas.Atlas
	tick    uint64
	delay   uint64 // CommitDelay in ticks.

	recordings *recording.Folder
	makers     []room.Maker
}

// hosted is a room with its queue of writes.
type hosted struct {
	*room.Room
	site   *atlas.Pinned
	fence  journal.Fence
	writes []timedWrite
	jobs   []job
	doing  *room.Doing
}

type timedWrite struct {
	scribe.Write
	queued uint64
}

// Start acquires and restores every room of the region.
func Start(ctx context.Context, config Config) (*Region, error) {
	opened, err := plug.Open(config.Game)
	if err != nil {
		return nil, err
	}
	layout, err := opened.LayOut(config.Region)
	if err != nil {
		return nil, err
	}
	config.Log = cmp.Or(config.Log, slog.New(slog.DiscardHandler))
	if config.Observe == nil {
		config.Observe = func(rig.Phase, *sim.State) {}
	}
	r := &Region{config: config, atlas: layout, delay: uint64(math.Round(config.CommitDelay * physics.TickRate))}
	r.network.link, r.network.rules, r.makers = config.Link, opened.Rules, opened.Makers()
	if config.Record != "" {
		if r.recordings, err = recording.OpenFolder(config.Record, nil); err != nil {
			return nil, err
		}
	}
	for _, site := range layout.Sites {
		h := &hosted{}
		r.rooms, r.network.rooms = append(r.rooms, h), append(r.network.rooms, site.ID)
		if h.site, err = site.Pin(); err == nil {
			err = r.start(ctx, h)
		}
		if err != nil {
			r.rooms = r.rooms[:len(r.rooms)-1]
			return nil, errors.Join(err, r.Close())
		}
	}
	return r, nil
}

func (r *Region) start(ctx context.Context, h *hosted) (err error) {
	defer r.blame(&err)
	claim, err := r.config.Journal.Acquire(ctx, h.site.ID, nodeID, room.Fleet(h.site)...)
	if err != nil {
		return err
	}
	return r.open(h, claim, nil, nil)
}

func (r *Region) open(h *hosted, claim journal.Claim, parting []byte, groundwork *room.Groundwork) (err error) {
	if h.Room != nil {
		h.site = h.Site()
	}
	h.fence, h.writes, h.jobs, h.doing = claim.Fence, nil, nil, new(room.Doing)
	h.Room, err = room.New(room.Config{
		Site: h.site, Claim: claim, Network: &r.network, Log: r.config.Log, Games: r.makers, Doing: h.doing,
		Journal:    scribe.Queue(func(w scribe.Write) { h.writes = append(h.writes, timedWrite{w, r.tick}) }),
		KeepAbsent: r.config.KeepAbsent, Recordings: r.recordings, Told: r.config.Told, Parting: parting, Groundwork: groundwork,
		Workshop: func(work, done func()) { h.jobs = append(h.jobs, job{work, done}) }, TilesPerTick: r.config.TilesPerTick,
	})
	return err
}

// Tick advances every room by 1/60 s, and then settles all that is due.
func (r *Region) Tick(ctx context.Context) (err error) {
	defer r.blame(&err)
	r.tick++
	for _, h := range r.rooms {
		r.config.Observe(rig.PhaseTick, h.State())
		h.Tick()
	}
	err = r.settle(ctx, r.delay)
	r.config.Observe(rig.PhaseClients, nil)
	r.network.serveClients(r.Now())
	for _, a := range r.agents {
		a.deputy.Update(r.Now())
	}
	return err
}

// Save checkpoints every room, as a server does when it stops.
func (r *Region) Save(ctx context.Context) (err error) {
	for _, h := range r.rooms {
		err = errors.Join(err, r.config.Journal.Save(ctx, h.fence, *h.Checkpoint()))
	}
	return err
}

// Close finishes the recordings, if there are any, and says which ended early.
func (r *Region) Close() error {
	for _, h := range r.rooms {
		h.Close()
	}
	r.recordings.Wait()
	return r.recordings.Err()
}

// Rooms yields each room's name, like "court:1", and its simulation.
func (r *Region) Rooms() iter.Seq2[string, *sim.State] {
	return func(yield func(string, *sim.State) bool) {
		for _, h := range r.rooms {
			if !yield(atlas.ShortName(h.site.ID), h.State()) {
				return
			}
		}
	}
}

// settle delivers messages, and performs the writes older than delay, until
// neither leads to more.
func (r *Region) settle(ctx context.Context, delay uint64) error {
	for busy := true; busy; {
		busy = r.deliver()
		for _, h := range r.rooms {
			busy = r.build(h) || busy
			// Autosaves hold nothing up, and nothing holds them up.
			i := slices.IndexFunc(h.writes, func(w timedWrite) bool { return !w.IsCommit() || r.tick-w.queued >= delay })
			if i >= 0 {
				busy = true
				r.perform(ctx, h, i)
			}
			if err := errors.Join(h.Err(), ctx.Err()); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *Region) deliver() (delivered bool) {
	for len(r.network.letters) > 0 {
		letter := r.network.letters[0]
		r.network.letters, delivered = r.network.letters[1:], true
		h := r.room(letter.to)
		r.config.Observe(rig.PhaseStage, h.State())
		h.Deliver(letter.message)
	}
	return delivered
}

func (r *Region) perform(ctx context.Context, h *hosted, i int) {
	w := h.writes[i]
	h.writes = slices.Delete(h.writes, i, i+1)
	r.config.Observe(rig.PhaseCommit, h.State())
	w.Perform(ctx, r.config.Journal, h.fence)
	r.config.Observe(rig.PhaseActivate, h.State())
	w.Answer(h.Room)
}

func (r *Region) room(id journal.RoomID) *hosted {
	return r.rooms[slices.IndexFunc(r.rooms, func(h *hosted) bool { return h.site.ID == id })]
}
