package node

import (
	"sync/atomic"
	"time"

	"github.com/wayfare/wayfare/physics"
	"github.com/wayfare/wayfare/server/internal/room"
)

const (
	// coldTicks are not timed: a room's first ones fill its caches, and starting a room is not pressure.
	coldTicks = physics.TickRate
	// smoothedTicks is about how many ticks the measured time is the mean of.
	smoothedTicks = 32
)

// gauge is a room's load, as of its last tick.
type gauge struct {
	Tick time.Duration // Smoothed, and 0 for the first second.
	// Queue is how many messages and writes wait.
	Queue int
	// Players have a connection. Seats are taken by them, by the absent, and by reservations.
	Players, Seats int
	// Idle is how long the room has had no player and expected none.
	Idle    time.Duration
	Watched bool
	// Vacant says that the room would park if it were asked.
	Vacant bool
}

// meter is written by the room's goroutine, and read by any.
type meter struct {
	ticks                              int
	took, writes, players, seats, idle atomic.Int64
	watched, vacant                    atomic.Bool
}

func (m *meter) tick(running *room.Room, took time.Duration, writes int) {
	if m.ticks++; m.ticks > coldTicks {
		m.took.Add((int64(took) - m.took.Load()) / smoothedTicks)
	}
	m.writes.Store(int64(writes))
	m.idle.Add(1)
	m.count(running)
}

func (m *meter) count(running *room.Room) {
	players := running.Connected()
	if players > 0 || running.Expecting() {
		m.idle.Store(0)
	}
	m.players.Store(int64(players))
	m.seats.Store(int64(running.Taken()))
	m.watched.Store(running.Watched())
	m.vacant.Store(running.Idle() || running.Quiet() && m.idle.Load() >= returnTicks)
}

// gauge takes no lock.
func (r *runner) gauge() gauge {
	m := &r.meter
	return gauge{
		Tick: time.Duration(m.took.Load()), Queue: len(r.messages) + int(m.writes.Load()),
		Players: int(m.players.Load()), Seats: int(m.seats.Load()), Idle: time.Duration(m.idle.Load()) * tickLength,
		Watched: m.watched.Load(), Vacant: m.vacant.Load(),
	}
}
