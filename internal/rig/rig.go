// Package rig is how the benchmarks reach a headless region, which lies among the
// server's own packages. It has the settings of one, and all that they do with it.
package rig

import (
	"context"
	"iter"
	"log/slog"
	"time"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/server/game"
)

// Start starts a region. Importing package server sets it.
var Start func(context.Context, Config) (Region, error)

// Region is a set of rooms that run in lockstep. Package headless describes its methods.
type Region interface {
	Add(context.Context, Traveler) error
	Find(name string) (*sim.State, ecs.Entity)
	Rooms() iter.Seq2[string, *sim.State]
	Tick(context.Context) error
	Now() time.Duration
	Reshape(level.Brush) error
	Apply(context.Context, *level.Level) error
	Save(context.Context) error
	Close() error
}

// Config is what a Region is made from.
type Config struct {
	Region  *assets.Region
	Journal *journal.Store
	// Game, if set, runs in every room. Its worlds count only as far as Region has them.
	Game *game.Game
	// Log, if set, gets what the rooms, their games and their scripts log.
	Log *slog.Logger
	// CommitDelay is how long a pickup, crossing or edit takes to commit, in simulated seconds.
	CommitDelay float64
	// TilesPerTick spreads the building of a large edit over ticks, as a server does. With 0 it takes no time.
	TilesPerTick int
	// KeepAbsent keeps travelers without a client in their rooms for good, not for 60 s.
	KeepAbsent bool
	// Link is what lies between each client and the region. The zero value loses nothing and takes no time.
	Link Link
	// Record, if set, is a folder in which each room is recorded for `wayfare replay`.
	// Ticks then wait for a slow disk. Close the region at the end.
	Record string
	// Told, if set, hears each notice for a traveler, with their name.
	Told func(traveler, notice string)
	// Observe, if set, is called as each phase begins, with the room that it is for.
	// That is nil for PhaseClients.
	Observe func(Phase, *sim.State)
}

// Link describes a bad network, the same each way.
type Link struct {
	// Each packet takes Delay, and up to Jitter more or less.
	Delay, Jitter time.Duration
	// Loss is the share of packets that are lost, from 0 to 1. Those of the control stream are sent again.
	Loss float64
	// Seed decides which.
	Seed uint64
}

// Traveler is someone to add.
type Traveler struct {
	// Name must be unique in the journal.
	Name string
	// Room is where they start, like "court:2". If it is empty, that is the first.
	Room string
	// At is exactly where they start. If nil, that is a free spot by the spawn.
	At *level.Spawn
	// Client, if set, plays them, and is updated on every tick. Otherwise give
	// them inputs through the region's Find.
	Client *netcode.Client
}

// Phase is a part of a tick.
type Phase uint8

// The phases. All but PhaseCommit, PhaseClients and PhaseBuild are work that a server does on
// a room's goroutine.
const (
	PhaseTick     Phase = iota // A room's tick: inputs, simulation, snapshots.
	PhaseStage                 // Rooms answering each other: reserving, freezing, lodging.
	PhaseCommit                // Writes to the journal.
	PhaseActivate              // Rooms taking the journal's answers.
	PhaseClients               // Clients reading and sending.
	PhaseBuild                 // Building the tiles of an edit.
)
