package host

import (
	"log/slog"
	"slices"
	"time"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/protocol"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/physics"
)

// maxUnsplit is the most viewers that are all served on the tick of a capture.
const maxUnsplit = 48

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
	spare   []*Viewer
	ground  statement
	commons commons
	rules   uint32 // Their digest.
	effects []Effect
	late    []*Viewer // Those who are sent the last capture a tick after it.

	courier      courier
	ledger       ledger
	updates      []protocol.Update
	chosen       bitset
	vicinity     vicinity
	private      *protocol.Coder
	words        []int32
	warmth       int // What warm has read.
	roster       sharedRoster
	extraRosters int    // Left in this capture.
	relays       uint32 // How many have been made.
	heartbeat    protocol.Heartbeat
	slowest      time.Duration // The longest tick since heartbeat.TickTime was set.
}

// NewBroadcaster returns a Broadcaster of the state, which must have no other. It logs desyncs.
func NewBroadcaster(place Place, state *sim.State, log *slog.Logger) *Broadcaster {
	b := &Broadcaster{
		place: place, world: protocol.World{Release: place.Release}, state: state, log: log,
		ledger: newLedger(state), private: protocol.NewCoder(state.Layout(sim.Owner)),
	}
	b.rules = b.store().Book().Digest()
	b.updates = make([]protocol.Update, 0, protocol.MaxSnapshot)
	b.vicinity, b.words = newVicinity(&b.ledger), make([]int32, b.private.Words)
	if g := state.Ground(); g != nil {
		b.SetGround(Ground{Baked: g.Version(), Seed: uint64(g.Fingerprint())})
	}
	return b
}

// Expect makes the viewers for a party ahead of its arrival, whose tick has enough else to do.
func (b *Broadcaster) Expect(party int) {
	const most = 16
	for len(b.spare) < min(party, most) {
		b.spare = append(b.spare, &Viewer{picture: picture{company: newCompany()}})
	}
}

// Admit tells a session's client to enter the room as the traveler self. It
// returns nil if the session has closed, or has been taken by a later handover.
func (b *Broadcaster) Admit(session *Session, self ecs.Entity, h Handover) *Viewer {
	h.hop++
	h.turn = physics.WrapAngle(h.turn)
	if !session.follow(h.hop, h.since(), nil) {
		return nil
	}
	h.recalled = false
	b.Expect(1)
	v := b.spare[len(b.spare)-1]
	b.spare = slices.Delete(b.spare, len(b.spare)-1, len(b.spare))
	v.Handover, v.session, v.self = h, session, self
	b.viewers, b.late = append(b.viewers, v), slices.Grow(b.late, len(b.viewers))
	b.enter(v)
	return v
}

// enter starts a viewer's client afresh.
func (b *Broadcaster) enter(v *Viewer) {
	v.entries, v.status = v.entries+1, nil
	v.picture = newPicture(uint8(v.hop<<4|v.entries%16)&^protocol.GlimpseBit, b.state.SerialOf(v.self), &v.company)
	v.session.send(v.hop, protocol.Enter{
		Era: v.era, Room: b.place.Room, Title: b.place.Title, World: b.world, Self: v.serial,
		Tick: b.state.Tick, Turn: v.turn, Through: v.through, Rules: b.rules,
	})
	v.through, v.outlook, v.groundEdition, v.commonsEdition = Aperture{}, outlook{}, 0, 0
	b.tellGround(v)
}

// TickTook notes how long one of the room's ticks took, for clients to show.
func (b *Broadcaster) TickTook(d time.Duration) { b.slowest = max(b.slowest, d) }

// Broadcast posts the snapshots that are due on this tick. A viewer is forgotten
// once it is no longer open, or its traveler has left.
func (b *Broadcaster) Broadcast() {
	b.redescribe()
	if b.state.Tick/protocol.TicksPerDatagram == b.ledger.capture && b.state.Tick%protocol.TicksPerDatagram != 0 {
		b.serve(slices.DeleteFunc(b.late, b.hasLeft))
		b.late = b.late[:0]
	} else if b.state.Tick%protocol.TicksPerDatagram == 0 {
		b.capture()
	}
}

func (b *Broadcaster) hasLeft(v *Viewer) bool { return !v.Open() || !b.state.World.Alive(v.self) }

func (b *Broadcaster) capture() {
	for _, v := range b.late { // Only if a tick was not broadcast.
		v.catchUp(&b.ledger)
	}
	b.viewers = slices.DeleteFunc(b.viewers, b.hasLeft)
	b.ledger.record(b.viewers)
	b.reviewCommons()
	if b.ground.edition > 0 {
		b.showEffects()
	}
	if b.ledger.capture%protocol.HeartbeatCaptures == 0 {
		b.heartbeat.TickTime, b.slowest = b.slowest, 0
	}
	// This tick has had the capture to make, so it takes the lesser part of a crowd.
	prompt := min(len(b.viewers), max(maxUnsplit, len(b.viewers)*2/5))
	b.late, b.extraRosters = append(b.late[:0], b.viewers[prompt:]...), maxExtraRosters
	b.serve(b.viewers[:prompt])
}

func (b *Broadcaster) serve(viewers []*Viewer) {
	if len(viewers) == 0 {
		return
	}
	b.vicinity.survey()
	b.warmLedger()
	for i, v := range viewers {
		if i%warmBatch == 0 {
			b.warm(viewers[i:min(i+warmBatch, len(viewers))])
		}
		b.hearDoubt(v)
		v.catchUp(&b.ledger)
		b.tellCommons(v)
		b.sendRosters(v)
		b.tellRedefined(v)
		v.snapshot = b.makeSnapshot(v)
		b.sendHeartbeat(v)
	}
	// All at once, since a thread that is woken for each goes to sleep between them.
	b.courier.dispatch(viewers)
}

// makeSnapshot returns nil if the viewer has no buffer free.
func (b *Broadcaster) makeSnapshot(v *Viewer) []byte {
	snapshot := v.session.blank()
	if snapshot == nil {
		return nil
	}
	header := protocol.Header{
		Era: v.era, Capture: b.ledger.capture, Late: b.state.Tick%protocol.TicksPerDatagram != 0, Feed: v.inputs.feed(), Stride: v.schedule.stride,
	}
	b.state.Quantise(b.words, v.self, sim.Owner)
	snapshot = b.private.Append(header.Append(snapshot), b.words)
	snapshot = b.vicinity.appendExact(snapshot, v)
	return b.appendUpdates(snapshot, &v.picture, b.state.Motions.Get(v.self).Position)
}
