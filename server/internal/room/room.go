// Package room runs one instance of a world: its simulation, its players, its
// crossings and its saves. A Room does no I/O and reads no clock. Its owner
// calls [Room.Tick] 60 times a second and, between ticks, hands it whatever has
// arrived, all from one goroutine.
package room

import (
	"cmp"
	"fmt"
	"log/slog"
	"strconv"
	"time"

	"github.com/wayfare/wayfare/internal/host"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/atlas"
	"github.com/wayfare/wayfare/server/internal/crossing"
	"github.com/wayfare/wayfare/server/internal/party"
	"github.com/wayfare/wayfare/server/internal/recording"
	"github.com/wayfare/wayfare/server/internal/stage"
	"github.com/wayfare/wayfare/server/internal/window"
)

// Journal is the room's one ordered queue of writes. No method may block. Save
// is answered by [Room.Saved], Find by [Room.Found], and the others by [Room.Resolve].
type Journal interface {
	stage.Journal
	// Save may use the checkpoint until it has answered.
	Save(checkpoint *journal.Checkpoint)
	Find(key journal.Key)
	accessJournal
	storeJournal
}

// SessionID names a player's connection. Zero stands for none.
type SessionID uint64

// Network reaches what is outside the room. No method may block.
type Network interface {
	// Send gives a message to another room's [Room.Deliver], or loses it.
	Send(to journal.RoomID, message []byte)
	// Announce is Send to every room that is running, this one too. They share the message.
	Announce(message []byte)
	// Session returns nil if the connection has ended.
	Session(id SessionID) *host.Session
}

// Config is what a room is made from.
type Config struct {
	Site     *atlas.Pinned
	Claim    journal.Claim
	Journal  Journal
	Network  Network
	Workshop stage.Workshop
	// TilesPerTick is how many tiles of an edit are built on one tick, or 0 for all.
	TilesPerTick int
	Log          *slog.Logger
	// KeepAbsent keeps travelers who have no connection, as a script's have not.
	KeepAbsent bool
	// Told, if set, hears each notice for a traveler, with their name.
	Told func(traveler, notice string)
	// Recordings, if set, is where this run of the room is recorded.
	Recordings *recording.Folder
	// JournalAway, if set, says when the journal is known not to answer. Lasting changes are then refused at once.
	JournalAway func() bool
	// Parting, if set, is what [Room.Parting] gave the room's last owner, whose players carry on here.
	Parting []byte
	// Groundwork, if set, spares rebuilding the ground.
	Groundwork *Groundwork
	// Games make the authors' code that runs in the room, in order.
	Games []Maker
	// Doing, if set, is where they note what they are in.
	Doing *Doing
	// Meter may be nil.
	Meter Meter
}

// Room is one running instance of a release.
type Room struct {
	site       *atlas.Pinned
	fence      journal.Fence
	journal    Journal
	network    Network
	workshop   stage.Workshop
	log        *slog.Logger
	keepAbsent bool
	chatter    allowance
	told       func(traveler, notice string)
	meter      Meter

	state       *sim.State
	broadcaster *host.Broadcaster
	stage       *stage.Stage
	crossings   *crossing.Machine
	parties     *party.Machine
	windows     *window.Windows
	recorder    *recording.Recorder

	players    []*player
	admission  admission
	access     access
	orders     []order
	errands    []errand
	story      storyRow
	earth      earth
	departures []*departure
	manifest   manifest
	calls      []*call
	strays     []stray
	outlook    outlook
	autosave   autosave
	company    company
	leaving    leaving
	revising   revising
	games      games
	display    *display // Nil in a room with no game.
	ledger     ledger
	stalls     int // Joins in a row that have failed.
	operations uint64
	failure    error
}

// New restores a room from its claim.
func New(c Config) (*Room, error) {
	gate := &commitGate{Journal: c.Journal}
	r := &Room{
		site: c.Site, fence: c.Claim.Fence, journal: c.Journal, network: c.Network, keepAbsent: c.KeepAbsent,
		log:       c.Log.With("room", c.Site.ID),
		state:     sim.NewState(c.Site.Blueprint, string(c.Site.ID), c.Claim.Checkpoint.Tick),
		told:      c.Told,
		meter:     cmp.Or[Meter](c.Meter, unmetered{}),
		stage:     stage.New(gate, c.Workshop),
		workshop:  c.Workshop,
		earth:     earth{tilesPerTick: c.TilesPerTick},
		crossings: crossing.New(c.Claim.Fence),
		manifest:  manifest{},
		games:     games{doing: cmp.Or(c.Doing, new(Doing)), gate: gate, makers: c.Games},
		revising:  revising{untuned: true},
	}
	r.stage.Away, r.stage.Staged = c.JournalAway, r.meter.Staged
	r.games.doing.watch(r.state, r.meter)
	r.state.Observer = r.meter.Phase
	r.parties = party.New(r.fence, partyRoom{r})
	r.recorder = c.Recordings.Record(c.Site, r.state)
	r.state.SetEpoch(r.fence.Epoch)
	place := host.Place{Room: string(c.Site.ID), Title: c.Site.Title, Release: c.Site.Release}
	r.broadcaster = host.NewBroadcaster(place, r.state, r.log)
	r.windows = window.New(window.Config{Place: place, Epoch: r.fence.Epoch, Level: c.Site.Blueprint.Level, Broadcaster: r.broadcaster, Send: c.Network.Send})
	err := r.restore(c.Claim, c.Groundwork)
	if err == nil && c.Parting != nil {
		err = r.carryOn(c.Parting)
	}
	if err != nil {
		r.Close()
		return nil, fmt.Errorf("restoring %s: %w", c.Site.ID, err)
	}
	r.startGames()
	return r, nil
}

// Close ends the room's recording, if it has one. It does not wait.
func (r *Room) Close() { r.recorder.Close() }

// Recorder returns nil unless this run is recorded.
func (r *Room) Recorder() *recording.Recorder { return r.recorder }

// Tick advances the room by 1/60 s.
func (r *Room) Tick() {
	r.reviewCompany()
	r.reviewPresence()
	r.readInputs()
	r.judgePresses()
	r.state.Step()
	r.meter.Phase("requests")
	r.playGames()
	r.retryErrands()
	r.obeyCommands() // Before any of those who gave them can leave.
	r.serveRequests()
	r.meter.Phase("crossings")
	r.advanceCrossings()
	r.advanceParties()
	r.advanceCalls()
	r.meter.Phase("staging")
	r.stage.Tick()
	r.followEdits()
	r.beginRound()
	r.warmGround()
	r.meter.Phase("admission")
	r.reviewAdmission()
	r.reviewAccess()
	r.stowAbsent()
	r.meter.Phase("snapshots")
	r.tellPurses()
	r.display.update()
	r.releaseStrays()
	r.updateOutlooks()
	r.broadcaster.Broadcast()
	r.windows.Tick(r.state.Tick)
	r.saveIfDue()
}

// TickTook says how long the last tick took, for players to see.
func (r *Room) TickTook(d time.Duration) { r.broadcaster.TickTook(d) }

// Deliver takes a message from another room.
func (r *Room) Deliver(message []byte) {
	deliver := r.crossings.Deliver
	switch {
	case window.Owns(message):
		deliver = r.windows.Deliver
	case party.Owns(message):
		deliver = r.parties.Deliver
	case isAboutCalls(message):
		deliver = r.hearOfCall
	case r.Leaving() && r.crossings.AsksAfresh(message):
		return // It is asked again, of the next owner.
	}
	if err := deliver(message); err != nil {
		r.log.Error("dropped a message", "error", err)
	}
	r.runPartyEffects()
	r.runEffects()
}

// Resolve takes the journal's answer to a commit or an abort.
func (r *Room) Resolve(id journal.OperationID, receipt journal.Receipt, err error) {
	if err != nil {
		r.log.Warn("the outcome of a commit is unknown", "operation", id, "error", err)
	} else if !receipt.Committed {
		r.log.Warn("a commit was refused", "operation", id, "reason", receipt.Reason)
	}
	r.stage.Resolve(id, receipt, err)
	r.runEffects()
}

// State returns the simulation, to read it or give it inputs between ticks.
func (r *Room) State() *sim.State { return r.state }

// Site returns the room with the release that it runs now.
func (r *Room) Site() *atlas.Pinned { return r.site }

// Runs returns the hash of the release that the room runs.
func (r *Room) Runs() string { return r.site.Release }

// Err returns why the room must stop without saving, if it must.
func (r *Room) Err() error { return r.failure }

// Idle reports whether the room has no travelers and nothing under way.
func (r *Room) Idle() bool { return len(r.players) == 0 && r.Quiet() }

// Expecting reports whether a place is held for someone, or a crossing is under way.
func (r *Room) Expecting() bool { return !r.admission.idle() || !r.crossings.Idle() }

// Quiet reports whether nothing is under way, so that a checkpoint would hold all that there is.
func (r *Room) Quiet() bool {
	return !r.Expecting() && r.stage.Idle() && r.revising.staged == nil && r.ledger.idle() && (r.earth.works == nil || r.earth.works.Idle())
}

// Watched reports whether players in other rooms are looking in.
func (r *Room) Watched() bool { return r.windows.Watched() }

func (r *Room) serveRequests() {
	for _, request := range r.state.Requests() {
		if !r.state.World.Alive(request.Who) {
			continue // They have just left with an island.
		}
		switch request.Kind {
		case sim.RequestTake:
			r.undertake(errand{kind: errandTake, traveler: request.Who, thing: request.Item})
		case sim.RequestOpen:
			r.undertake(errand{kind: errandOpen, traveler: request.Who, thing: request.Item})
		case sim.RequestClose:
			r.undertake(errand{kind: errandClose, traveler: request.Who, thing: request.Item})
		case sim.RequestWork:
			r.undertake(errand{kind: errandUse, traveler: request.Who, thing: request.Item})
		case sim.RequestUse:
			r.use(request.Who, request.Doorway)
		case sim.RequestApproach:
			r.approach(request.Who, request.Doorway)
		case sim.RequestPass:
			r.pass(request.Who, request.Doorway)
		case sim.RequestNotice:
			r.notify(request.Text, request.Who)
		}
	}
}

// newOperation returns an id that no other owner of any room can make.
func (r *Room) newOperation() journal.OperationID {
	r.operations++
	return journal.OperationID(string(r.fence.Room) + "/" + strconv.FormatInt(r.fence.Epoch, 10) + "/" + strconv.FormatUint(r.operations, 10))
}

func (r *Room) asOwner() journal.Owner { return journal.Owner{Room: r.fence.Room} }
