// Package agency serves the HTTP routes by which programs play. Each agent gets a
// deputy, whose connection the node cannot tell from a player's.
package agency

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"log/slog"
	"net/http"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/wayfare/wayfare/ecs/rules"
	"github.com/wayfare/wayfare/server/agent"
	"github.com/wayfare/wayfare/server/internal/deputy"
	"github.com/wayfare/wayfare/server/internal/lobby"
)

const (
	maxBodyBytes       = 4 << 10
	maxCredentialBytes = 256
	// Requests a second, for each agent. The burst is less than the commands that a session queues.
	requestRate, requestBurst = 30, 30
	// Joins a second, for the node: each may store a traveler.
	joinRate, joinBurst = 8, 64
	// maxSilence is how long an agent can go without a request. Why its connection ended is kept for as long.
	maxSilence = time.Minute
	// maxWait bounds a request that waits: for a room, an observation or a stop.
	maxWait = 20 * time.Second
	// fetchTimeout bounds the wait for a level that another node or the journal has.
	fetchTimeout = 5 * time.Second
)

// Config is what the routes need of their node.
type Config struct {
	Lobby *lobby.Lobby
	// Release returns what GET /releases/{name} would.
	Release func(ctx context.Context, name string) []byte
	// MaxAgents is how many may play at once.
	MaxAgents int
	Log       *slog.Logger
	// Rules are the game's, if it has any.
	Rules *rules.Rules
}

type agency struct {
	Config
	joins *rate.Limiter

	mu      sync.Mutex
	playing int
	posts   map[[sha256.Size]byte]*post // By the hash of the credential, so that a look-up's time tells nothing.
}

// join gets an agent a ticket and starts its deputy. It returns the credential once there is something to observe.
func (a *agency) join(ctx context.Context, caller lobby.Caller, request lobby.Request) (string, error) {
	// An agent that returns takes its own place, even on a full node.
	if earlier := a.find(caller.Bearer); earlier != nil {
		earlier.end("This traveler is now being played by another connection.")
		<-earlier.gone
	}
	if err := a.admit(); err != nil {
		return "", err
	}
	grant, leave, err := a.enter(ctx, caller, request)
	if err != nil {
		a.vacate()
		refusal := a.Lobby.Explain(err)
		return "", refuse(refusal.Status(), "%s", refusal.Message)
	}
	p, credential := newPost(deputy.New(a.fetch, a.Rules), grant.Ticket), cmp.Or(grant.Credential, caller.Bearer)
	key := sha256.Sum256([]byte(credential))
	go func() {
		defer leave()
		a.Lobby.Play(p.cable)
	}()
	go func() {
		p.run(a.Log)
		a.dismiss(p, key)
	}()
	if err := p.await(ctx, (*deputy.Deputy).Unread); err != nil {
		p.end("The agent did not get in.")
		return "", p.joinFailure(err)
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	a.posts[key] = p
	return credential, nil
}

// enter continues the caller's last journey, unless they ask for a place or have none. They count as a connection until leave is called.
func (a *agency) enter(ctx context.Context, caller lobby.Caller, request lobby.Request) (grant *lobby.Grant, leave func(), err error) {
	fresh := caller.Bearer == "" || request.Room != "" || request.World != ""
	if !fresh {
		grant, err = a.Lobby.Continue(ctx, caller, request)
		refusal, refused := errors.AsType[*lobby.RefusalError](err)
		fresh = refused && refusal.Code == lobby.NoSuchJourney
	}
	if fresh {
		grant, err = a.Lobby.Enter(ctx, caller, request)
	}
	if err == nil {
		leave, err = a.Lobby.Connect(caller.Address)
	}
	return grant, leave, err
}

func (a *agency) fetch(name string) []byte {
	ctx, cancel := context.WithTimeout(context.Background(), fetchTimeout)
	defer cancel()
	return a.Release(ctx, name)
}

// joinFailure tells a refusal that will stand, as of a ban, from one that may pass.
func (p *post) joinFailure(err error) error {
	<-p.gone
	if refusal, ok := errors.AsType[*agent.Error](err); ok {
		refusal.Status = http.StatusServiceUnavailable
		if p.final {
			refusal.Status = http.StatusForbidden
		}
	}
	return err
}

func (a *agency) admit() error {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.playing >= a.MaxAgents {
		return refuse(http.StatusServiceUnavailable, "this server takes at most %d agents at once", a.MaxAgents)
	}
	a.playing++
	return nil
}

func (a *agency) vacate() {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.playing--
}

func (a *agency) dismiss(p *post, key [sha256.Size]byte) {
	p.retire()
	a.vacate()
	close(p.gone)
	time.AfterFunc(maxSilence, func() {
		a.mu.Lock()
		defer a.mu.Unlock()
		if a.posts[key] == p {
			delete(a.posts, key)
		}
	})
}

func (a *agency) find(credential string) *post {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.posts[sha256.Sum256([]byte(credential))]
}
