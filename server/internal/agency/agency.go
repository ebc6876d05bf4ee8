// Package agency serves the HTTP routes by which programs play. Each agent gets a
// deputy, whose connection the node cannot tell from a player's.
package agency

import (
	"context"
	"crypto/sha256"
	"errors"
	"log/slog"
	"net/http"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/wayfare/wayfare/netcode/host"
	"github.com/wayfare/wayfare/server/agent"
	"github.com/wayfare/wayfare/server/internal/deputy"
)

const (
	maxBodyBytes       = 4 << 10
	maxCredentialBytes = 64
	maxNameBytes       = 128
	// Requests a second, for each agent. The burst is less than the commands that a session queues.
	requestRate, requestBurst = 30, 30
	// Joins a second, for the node: each may store a traveler.
	joinRate, joinBurst = 8, 64
	// maxSilence is how long an agent can go without a request. Why its connection ended is kept for as long.
	maxSilence = time.Minute
	// maxWait bounds a request that waits: for a room, an observation or a stop.
	maxWait = 20 * time.Second
)

// Config is what the routes need of their node.
type Config struct {
	// Play serves a player's connection until it ends.
	Play func(host.Conn)
	// Release returns what GET /releases/{name} would.
	Release func(name string) []byte
	// MaxAgents is how many may play at once.
	MaxAgents int
	Log       *slog.Logger
}

type agency struct {
	Config
	joins *rate.Limiter

	mu      sync.Mutex
	playing int
	posts   map[[sha256.Size]byte]*post // By the hash of the credential, so that a look-up's time tells nothing.
}

// join starts a deputy, and returns its credential once it has something to observe.
func (a *agency) join(ctx context.Context, name, credential string) (string, error) {
	// An agent that returns takes its own place, even on a full node.
	if earlier := a.find(credential); earlier != nil {
		earlier.end("This traveler is now being played by another connection.")
		<-earlier.gone
	}
	if err := a.admit(); err != nil {
		return "", err
	}
	p := newPost(deputy.New(name, credential, a.Release))
	go a.Play(p.cable)
	go func() {
		p.run(a.Log)
		a.dismiss(p)
	}()
	err := p.await(ctx, func(d *deputy.Deputy) bool {
		credential = d.Credential()
		return d.Unread()
	})
	if err != nil {
		p.end("The agent did not get in.")
		return "", p.joinFailure(err)
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	a.posts[sha256.Sum256([]byte(credential))] = p
	return credential, nil
}

// joinFailure tells a refusal that will stand, as of a name, from one that may pass.
func (p *post) joinFailure(err error) error {
	<-p.gone
	if refusal, ok := errors.AsType[*agent.Error](err); ok {
		refusal.Status = http.StatusServiceUnavailable
		if p.final {
			refusal.Status = http.StatusBadRequest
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

func (a *agency) dismiss(p *post) {
	key := sha256.Sum256([]byte(p.retire()))
	a.mu.Lock()
	defer a.mu.Unlock()
	a.playing--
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
