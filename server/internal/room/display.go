package room

import (
	"maps"
	"slices"

	"github.com/wayfare/wayfare/internal/host"
	"github.com/wayfare/wayfare/internal/wire"
	"github.com/wayfare/wayfare/physics"
)

// boardTicks is the least time between two boards for a client. Changes meanwhile are sent together.
const boardTicks = physics.TickRate / 10

// display keeps what the room's games show. It is a [Game] itself, so that it is
// saved with their memories, and hears who leaves.
type display struct {
	Bystander
	room      *Room
	common    board
	screens   map[string]*screen // By the traveler's key, which outlasts an aborted crossing.
	merged    host.Board
	lastSound uint64 // The newest handle.
}

// screen is one player's part of a display.
type screen struct {
	host.Screen
	own board
	// sent is the sum of the editions of the two boards that the client has.
	sent           uint64
	sentAt, seenAt uint64
	cues           []host.Cue
	lines, played  allowance
}

func newDisplay(r *Room) *display { return &display{room: r, screens: map[string]*screen{}} }

func (d *display) Name() string { return "display" }

func (d *display) Start(fresh bool, memory []byte) {
	if fresh {
		return
	}
	in := wire.NewReader(memory)
	d.common.Read(&in)
	for range in.Count() {
		d.screenOf(in.Text()).own.Read(&in)
	}
	if err := in.Finish(); err != nil {
		d.room.log.Error("the saved labels and buttons are malformed, and were dropped", "error", err)
		*d = *newDisplay(d.room)
	}
}

func (d *display) AppendMemory(b []byte) []byte {
	b = wire.AppendUint(d.common.Append(b), uint64(len(d.screens)))
	for _, key := range slices.Sorted(maps.Keys(d.screens)) {
		b = d.screens[key].own.Append(wire.AppendBytes(b, key))
	}
	return b
}

func (d *display) Leave(v Visit) { delete(d.screens, v.Key) }

func (d *display) screenOf(key string) *screen {
	s := d.screens[key]
	if s == nil {
		s = &screen{seenAt: d.room.state.Tick}
		d.screens[key] = s
	}
	return s
}

func (d *display) screenOfPlayer(p *player) *screen {
	return d.screenOf(d.room.state.KeyOf(p.traveler))
}

// update sends each client what is new to it. A room with no game has a nil display.
func (d *display) update() {
	if d == nil {
		return
	}
	now := d.room.state.Tick
	for _, p := range d.room.players {
		s := d.screenOfPlayer(p)
		if p.viewer != nil {
			d.send(s, p.viewer, now)
		}
		s.cues, s.seenAt = s.cues[:0], now
	}
	if now%absenceTicks == 0 { // A guest who was sent back never joined, and so never leaves.
		maps.DeleteFunc(d.screens, func(_ string, s *screen) bool { return now-s.seenAt > absenceTicks })
	}
}

func (d *display) send(s *screen, viewer *host.Viewer, now uint64) {
	edition := d.common.edition + s.own.edition
	switch {
	case s.Blank(viewer) || edition != s.sent && now >= s.sentAt+boardTicks:
		d.merged.Labels = overlay(d.merged.Labels, d.common.Labels, s.own.Labels)
		d.merged.Buttons = overlay(d.merged.Buttons, d.common.Buttons, s.own.Buttons)
		if s.Send(viewer, &d.merged, s.cues) {
			s.sent, s.sentAt = edition, now
		}
	case len(s.cues) > 0:
		s.Send(viewer, nil, s.cues)
	}
}

// offers reports whether a player is being shown a button.
func (d *display) offers(p *player, button string) bool {
	return d != nil && (indexOfCaption(d.common.Buttons, button) >= 0 || indexOfCaption(d.screenOfPlayer(p).own.Buttons, button) >= 0)
}
