// Package lobby is how players get into a region's rooms: it finds a visitor a
// place, has the room reserve it, signs a ticket, and brings the connection that
// presents the ticket to the room. Every node has one, and they share no state.
package lobby

import (
	"context"
	"crypto/sha256"
	"log/slog"
	"math/rand/v2"
	"net/http"
	"net/netip"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/wayfare/wayfare/internal/host"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/atlas"
	"github.com/wayfare/wayfare/server/internal/node"
	"github.com/wayfare/wayfare/server/internal/room"
)

const (
	// maxPending is how many requests a node works on at once.
	maxPending = 8192
	// maxJournalCalls leaves most of the journal's connections to the rooms and the lease, however many arrive.
	maxJournalCalls = 4
	// requestTimeout bounds the work on one request.
	requestTimeout = 15 * time.Second
	// movingRetry is the pause before asking again about a traveler who is between rooms.
	movingRetry = 50 * time.Millisecond
)

// Node is what a lobby needs of its [node.Node].
type Node interface {
	Ready() error
	Ask(ctx context.Context, id journal.RoomID, request []byte) ([]byte, error)
	Room(id journal.RoomID) node.RoomStatus
	Nodes() []node.Status
	Register(session *host.Session) (id room.SessionID, leave func(), err error)
	SigningKey(purpose string) []byte
	Release(ctx context.Context, name string) []byte
}

// Config is what a lobby is made from.
type Config struct {
	Node    Node
	Atlas   *atlas.Atlas
	Journal *journal.Store
	// Build names the browser bundle that is served. A page of another is told to reload.
	Build string
	// Log must bear lines that clients provoke, as a node's does.
	Log *slog.Logger
	Policy
}

// Policy says who is let in. Its zero value lets in any guest, with the default limits.
type Policy struct {
	// Passphrase, if set, is what a guest needs to start a journey.
	Passphrase string
	// Origins are those of other pages that may use the region, beyond its nodes' own.
	Origins []string
	// TrustedProxies may say, in X-Forwarded-For, whose request they pass on.
	TrustedProxies []netip.Prefix
	// PerAddress is how many connections one address may have. Its rates follow from that.
	PerAddress int
	Gatekeeper Gatekeeper
	// SignIn, if set, is asked about every visitor whom the gatekeeper does not know.
	SignIn SignIn
}

// ConfigOf returns the config of a node's lobby.
func ConfigOf(n *node.Node, policy Policy) Config {
	return Config{Node: n, Atlas: n.Atlas, Journal: n.Journal, Build: n.Build, Log: n.Log, Policy: policy}
}

// Lobby is one node's way in.
type Lobby struct {
	config     Config
	passphrase [sha256.Size]byte
	tickets    signer
	vacancies  *vacancies
	addresses  *addresses
	downloads  *keeper
	peers      peers
	routes     *http.ServeMux
	named      atomic.Uint64

	pending, journalCalls *semaphore.Weighted
	// starts are of rooms, and landings of travelers who are new or dormant.
	starts, landings turns
}

// New returns a lobby, which keeps track of the other nodes until ctx ends.
func New(ctx context.Context, config Config) *Lobby {
	if config.Gatekeeper == nil {
		config.Gatekeeper = openGate{}
	}
	l := &Lobby{
		config: config, passphrase: sha256.Sum256([]byte(config.Passphrase)), tickets: signer{config.Node.SigningKey("tickets")},
		vacancies: newVacancies(config.Atlas, config.Node), addresses: newAddresses(config.PerAddress), routes: http.NewServeMux(),
		pending: semaphore.NewWeighted(maxPending), journalCalls: semaphore.NewWeighted(maxJournalCalls),
		starts: newTurns(), landings: newTurns(), downloads: newKeeper(),
	}
	l.routes.HandleFunc("GET /releases/{hash}", l.serveRelease)
	l.routes.HandleFunc("GET /assets/{hash}", l.serveAsset)
	l.Handle("GET /lobby", l.serveOverview)
	l.Handle("POST /lobby/enter", l.serveRequest(l.Enter))
	l.Handle("POST /lobby/continue", l.serveRequest(l.Continue))
	l.named.Store(rand.Uint64()) // Or every node would start with the same bird.
	l.peers.note(config.Node.Nodes(), config.Origins)
	go l.followPeers(ctx)
	return l
}

// ask gives a request to a room, wherever it is.
func (l *Lobby) ask(ctx context.Context, id journal.RoomID, request *room.Request) (room.Answer, error) {
	reply, err := l.config.Node.Ask(ctx, id, request.Encode())
	if err != nil {
		return room.Answer{}, err
	}
	return room.DecodeAnswer(reply)
}

// Consult makes a call that may reach the journal, once it is its turn.
func (l *Lobby) Consult(ctx context.Context, call func() error) error {
	if err := l.journalCalls.Acquire(ctx, 1); err != nil {
		return node.ErrNoJournal
	}
	defer l.journalCalls.Release(1)
	return call()
}

// pause sleeps, and reports false if ctx ended first.
func pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
