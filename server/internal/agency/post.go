package agency

import (
	"context"
	"log/slog"
	"net/http"
	"runtime/debug"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/wayfare/wayfare/physics"
	"github.com/wayfare/wayfare/server/internal/deputy"
)

// post is one agent's deputy at work, on a goroutine of its own.
type post struct {
	cable   *cable
	started time.Time
	limiter *rate.Limiter
	gone    chan struct{} // Closed once its place is free.

	// mu is never held while a request is read or answered, so no agent can delay its deputy.
	mu     sync.Mutex
	deputy *deputy.Deputy
	heard  time.Duration // When the agent last asked for anything.
	ended  string        // Why the connection is over, once it is.
	final  bool          // Joining again would end the same way.
	// news is closed, and replaced, when an observation waits or the connection ends.
	news chan struct{}
}

func newPost(d *deputy.Deputy, ticket string) *post {
	p := &post{
		cable: newCable(), started: time.Now(), limiter: rate.NewLimiter(requestRate, requestBurst),
		deputy: d, gone: make(chan struct{}), news: make(chan struct{}),
	}
	d.Client.Join(plug{p.cable}, ticket, 0)
	return p
}

func (p *post) now() time.Duration { return time.Since(p.started) }

// run plays until the connection ends.
func (p *post) run(log *slog.Logger) {
	defer func() {
		if cause := recover(); cause != nil {
			log.Error("an agent failed", "panic", cause, "stack", string(debug.Stack()))
			p.end("The agent has failed: see the server's log.")
		}
	}()
	ticker := time.NewTicker(time.Second / physics.TickRate)
	defer ticker.Stop()
	for {
		<-ticker.C
		if reason := p.update(); reason != "" {
			p.end(reason)
			return
		}
	}
}

// update returns why the connection is over, if it is.
func (p *post) update() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	now, client := p.now(), p.deputy.Client
	cut := isClosed(p.cable.closed) // Asked first, so that a reason which came before is read.
	for range len(p.cable.streamDown) {
		client.ReceiveStream(<-p.cable.streamDown)
	}
	for range len(p.cable.datagramsDown) {
		client.ReceiveDatagram(<-p.cable.datagramsDown, now)
	}
	if p.deputy.Update(now); p.deputy.Unread() {
		p.announce()
	}
	switch {
	case p.deputy.Closed() != nil:
		return p.deputy.Closed().Reason
	case now-p.heard > maxSilence:
		return "The agent went silent."
	case cut:
		return "The connection ended."
	default:
		return ""
	}
}

func (p *post) announce() {
	close(p.news)
	p.news = make(chan struct{})
}

// end keeps the first reason given.
func (p *post) end(reason string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.cable.hangUp(); p.ended == "" {
		p.ended = reason
		p.announce()
	}
}

// await calls try with the deputy, now and then after each piece of news, until it says that it is done.
func (p *post) await(ctx context.Context, try func(d *deputy.Deputy) (done bool)) error {
	for {
		news, err := p.attempt(try)
		if news == nil {
			return err
		}
		select {
		case <-news:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (p *post) attempt(try func(d *deputy.Deputy) bool) (news <-chan struct{}, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.ended != "" {
		return nil, refuse(http.StatusGone, "%s", p.ended)
	}
	if p.heard = p.now(); try(p.deputy) {
		return nil, nil
	}
	return p.news, nil
}

// retire lets go of the deputy and its copy of the world, once run has returned.
func (p *post) retire() {
	p.mu.Lock()
	defer p.mu.Unlock()
	closed := p.deputy.Closed()
	p.final, p.deputy = closed != nil && !closed.Retry, nil
}

func isClosed(c chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}
