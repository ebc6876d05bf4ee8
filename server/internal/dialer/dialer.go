// Package dialer is the Go client of the lobby. It gets a visitor a ticket and a
// connection, from whichever of a region's nodes answers.
package dialer

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"github.com/wayfare/wayfare/internal/transport"
	"github.com/wayfare/wayfare/server/internal/lobby"
)

const (
	// Patience is how long a connection may be silent before another is dialled.
	Patience = time.Second
	// hedgeAfter is how long a node has before the next is tried beside it.
	hedgeAfter = 500 * time.Millisecond
	retryAfter = 200 * time.Millisecond
	// attemptTimeout is above the time that a lobby gives a room to start.
	attemptTimeout = 10 * time.Second
)

// Dialer is one visitor. Once a lobby has given them a journey, it always asks for that one.
type Dialer struct {
	region *Region

	mu         sync.Mutex
	credential string
	request    lobby.Request
}

// Visitor returns the dialer of someone who will make a request, or follow the region's invitation.
func (r *Region) Visitor(credential string, request lobby.Request) *Dialer {
	request.Region, request.Room = cmp.Or(request.Region, r.invitation.Region), cmp.Or(request.Room, r.invitation.Room)
	return &Dialer{region: r, credential: credential, request: request}
}

// Line is an open connection, and the ticket to say hello with.
type Line struct {
	transport.Conn
	// Grant's Credential is the visitor's, new or not.
	*lobby.Grant
	Node string
}

// Dial makes one attempt, at one node.
func (d *Dialer) Dial(ctx context.Context, node string, kind transport.Kind) (*Line, error) {
	ctx, cancel := context.WithTimeout(ctx, attemptTimeout)
	defer cancel()
	d.mu.Lock()
	credential, request := d.credential, d.request
	d.mu.Unlock()
	grant, err := d.region.Enter(ctx, node, credential, request)
	if err != nil {
		return nil, err
	}
	// Kept even if the connection fails, so that the next attempt takes the same place.
	grant.Credential = cmp.Or(grant.Credential, credential)
	d.adopt(grant, false)
	conn, err := transport.Dial(ctx, d.region.http, node, kind)
	if err != nil {
		return nil, err
	}
	return &Line{Conn: conn, Grant: grant, Node: node}, nil
}

func (d *Dialer) adopt(grant *lobby.Grant, chosen bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if chosen || d.request.Journey == "" {
		d.credential, d.request.Journey = grant.Credential, grant.Journey
	}
}

// Result is a line, or why an attempt gave none.
type Result struct {
	Line *Line
	Err  error
	// Final says that no more results follow: there is a line, or a refusal that will stand.
	Final bool
}

// Search tries the region's nodes until a result is final or stop is called. One
// that is slow is left to go on, while the next is tried beside it.
func (d *Dialer) Search(ctx context.Context, kind transport.Kind) (_ <-chan Result, stop func()) {
	ctx, stop = context.WithCancel(ctx)
	results := make(chan Result)
	go func() {
		defer stop()
		d.search(ctx, kind, results)
	}()
	return results, stop
}

type attempt struct {
	node string
	Result
}

func (d *Dialer) search(ctx context.Context, kind transport.Kind, results chan<- Result) {
	attempts, busy, next := make(chan attempt), map[string]bool{}, time.NewTimer(0)
	defer next.Stop()
	for {
		select {
		case <-next.C:
			if node := d.region.pick(busy); node != "" {
				busy[node] = true
				go func() {
					line, err := d.Dial(ctx, node, kind)
					hand(ctx, attempts, attempt{node, Result{Line: line, Err: err}}, line)
				}()
			}
			next.Reset(hedgeAfter)
		case a := <-attempts:
			delete(busy, a.node)
			wait, again := pauseAfter(a.Err)
			if a.Final = !again; a.Err != nil {
				d.region.Doubt(a.node)
			}
			if !hand(ctx, results, a.Result, a.Line) || a.Final {
				return
			}
			next.Reset(wait)
		case <-ctx.Done():
			return
		}
	}
}

// Use says that a line is the one that the visitor plays on, and so settles which journey is theirs.
func (d *Dialer) Use(line *Line) { d.adopt(line.Grant, true) }

// hand sends a value, or closes its line if nobody wants it any more.
func hand[T any](ctx context.Context, to chan<- T, value T, line *Line) bool {
	select {
	case to <- value:
		return true
	case <-ctx.Done():
		if line != nil {
			_ = line.Close() // Nothing was said on it.
		}
		return false
	}
}

func pauseAfter(err error) (wait time.Duration, again bool) {
	if refusal, ok := errors.AsType[*lobby.RefusalError](err); ok && refusal.Code != lobby.Unavailable {
		return time.Duration(refusal.RetryAfter) * time.Second, refusal.Retry
	}
	return retryAfter, err != nil
}
