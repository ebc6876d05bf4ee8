package host

import (
	"log/slog"
	"slices"
	"time"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/ecs/sim"
	"github.com/wayfare/wayfare/netcode/internal/protocol"
	"github.com/wayfare/wayfare/physics"
)

// Place names a room to its clients.
type Place struct {
	Room, Title, Release string
}

// Broadcaster makes one room's snapshots. It belongs to the room's goroutine.
type Broadcaster struct {
	place   Place
	world   protocol.World
	state   *sim.State
	log     *slog.Logger
	viewers []*Viewer

	ledger       ledger
	updates      []protocol.Update
	chosen       bitset
	vicinity     vicinity
	private      *protocol.Coder
	words        []int32
	warmth       int // What warm has read.
	extraRosters int // Left in this capture.
	heartbeat    protocol.Heartbeat
	slowest      time.Duration // The longest tick since heartbeat.TickTime was set.
}

// NewBroadcaster returns a Broadcaster of the state, which must have no other. It logs desyncs.
func NewBroadcaster(place Place, state *sim.State, log *slog.Logger) *Broadcaster {
	b := &Broadcaster{
		place: place, world: protocol.World{Release: place.Release}, state: state, log: log,
		ledger: newLedger(state), private: protocol.NewCoder(state.Layout(sim.Owner)),
	}
	b.updates = make([]protocol.Update, 0, protocol.MaxSnapshot)
	b.vicinity, b.words = newVicinity(&b.ledger), make([]int32, b.private.Words)
	return b
}

// Admit tells a session's client to enter the room as the traveler self. It
// returns nil if the session has closed, or has been taken by a later handover.
func (b *Broadcaster) Admit(session *Session, self ecs.Entity, h Handover) *Viewer {
	h.hop++
	h.turn = physics.WrapAngle(h.turn)
	if !session.follow(h.hop) {
		return nil
	}
	v := &Viewer{Handover: h, session: session, self: self}
	b.viewers = append(b.viewers, v)
	b.enter(v)
	return v
}

// enter starts a viewer's client afresh.
func (b *Broadcaster) enter(v *Viewer) {
	v.entries++
	v.picture = newPicture(uint8(v.hop<<4|v.entries%16), b.state.SerialOf(v.self))
	v.session.send(v.hop, protocol.Enter{
		Era: v.era, Room: b.place.Room, Title: b.place.Title, World: b.world, Self: v.serial, Turn: v.turn,
	})
}

// SetRelease says that the room now runs another release. Clients hear of it with their next heartbeat.
func (b *Broadcaster) SetRelease(release string) {
	b.world = protocol.World{Version: b.world.Version + 1, Release: release}
}

// TickTook notes how long one of the room's ticks took, for clients to show.
func (b *Broadcaster) TickTook(d time.Duration) { b.slowest = max(b.slowest, d) }

// Broadcast posts every viewer's snapshot, if they are due on this tick. A viewer
// is forgotten once it is no longer open, or its traveler has left.
func (b *Broadcaster) Broadcast() {
	if b.state.Tick%protocol.TicksPerDatagram != 0 {
		return
	}
	b.viewers = slices.DeleteFunc(b.viewers, func(v *Viewer) bool { return !v.Open() || !b.state.World.Alive(v.self) })
	b.ledger.record(b.viewers)
	if b.ledger.capture%protocol.HeartbeatCaptures == 0 {
		b.heartbeat.TickTime, b.slowest = b.slowest, 0
	}
	if len(b.viewers) == 0 {
		return
	}
	b.vicinity.survey()
	b.extraRosters = maxExtraRosters
	for i, v := range b.viewers {
		if i%warmBatch == 0 {
			b.warm(b.viewers[i:min(i+warmBatch, len(b.viewers))])
		}
		b.hearDoubt(v)
		v.catchUp(&b.ledger)
		b.sendRosters(v)
		b.sendSnapshot(v)
		b.sendHeartbeat(v)
	}
}

func (b *Broadcaster) sendSnapshot(v *Viewer) {
	snapshot := v.session.blank()
	if snapshot == nil {
		return
	}
	header := protocol.Header{Era: v.era, Capture: b.ledger.capture, Feed: v.inputs.feed(), Stride: v.schedule.stride}
	b.state.Quantise(b.words, v.self, sim.Owner)
	snapshot = b.private.Append(header.Append(snapshot), b.words)
	snapshot = b.vicinity.appendExact(snapshot, v)
	v.session.post(b.appendUpdates(snapshot, &v.picture, b.state.Motions.Get(v.self).Position))
}
