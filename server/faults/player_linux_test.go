package faults

import (
	"context"
	"errors"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/wayfare/wayfare/internal/transport"
	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/server/internal/dialer"
	"github.com/wayfare/wayfare/server/internal/lobby"
)

// player is a real client that redials as a page does. It does not predict, so all that it sees has happened.
type player struct {
	client *netcode.Client
	http   *http.Client
	region *dialer.Region
	dialer *dialer.Dialer
	room   string
	// act is called after each snapshot that shows the player, and hear with each event.
	act  func(*netcode.View)
	hear func(netcode.Event)

	connections, snapshots atomic.Int64
	// longestGap is the most nanoseconds that have passed between two snapshots.
	longestGap atomic.Int64
	heard      time.Time

	results    <-chan dialer.Result // Of the search for another connection, or nil.
	stopSearch func()
}

func newPlayer(first *node, room string, act func(*netcode.View)) *player {
	p := &player{client: netcode.NewClient(netcode.Config{}), http: &http.Client{Transport: &http.Transport{}}, act: act, hear: func(netcode.Event) {}}
	p.region = dialer.NewRegion(p.http, first.page())
	p.dialer = p.region.Visitor("", lobby.Request{Room: room})
	return p
}

func now() time.Duration { return time.Since(dawn) }

// run plays until ctx ends, or returns the refusal that ended it sooner. Another run continues the journey.
func (p *player) run(ctx context.Context) (err error) {
	defer p.http.CloseIdleConnections()
	defer p.endSearch()
	for line := (*dialer.Line)(nil); ctx.Err() == nil && err == nil; {
		if line != nil {
			line, err = p.playOn(ctx, line)
			continue
		}
		select {
		case result := <-p.search(ctx):
			if result.Final {
				line, err = result.Line, result.Err
			}
		case <-ctx.Done():
		}
	}
	select {
	case <-ctx.Done():
		return nil
	default:
		return err
	}
}

func (p *player) search(ctx context.Context) <-chan dialer.Result {
	if p.results == nil {
		p.results, p.stopSearch = p.dialer.Search(ctx, transport.WebTransport)
	}
	return p.results
}

func (p *player) endSearch() {
	if p.results != nil {
		p.stopSearch()
		p.results = nil
	}
}

// playOn returns the line that replaces this one, if one is open already.
func (p *player) playOn(ctx context.Context, line *dialer.Line) (*dialer.Line, error) {
	p.endSearch()
	p.dialer.Use(line)
	p.connections.Add(1)
	link, frames := transport.NewLink(line.Conn), time.NewTicker(time.Second/60)
	defer link.Close()
	defer frames.Stop()
	for p.client.Join(link, line.Ticket, now()); ctx.Err() == nil; {
		select {
		case data, open := <-link.Stream():
			if p.client.ReceiveStream(data); !open {
				p.client.Disconnect("The connection ended.")
			}
		case datagram := <-link.Datagrams():
			p.receive(datagram)
		case <-frames.C:
			if p.client.Update(now()); p.client.Silence() < dialer.Patience {
				p.endSearch()
			} else if p.results == nil {
				p.region.Doubt(line.Node)
				p.search(ctx)
			}
		case result := <-p.results:
			if result.Final {
				return result.Line, result.Err
			}
		}
		if closed := p.handleEvents(); closed != nil && closed.Retry {
			return nil, nil
		} else if closed != nil {
			return nil, errors.New(closed.Reason)
		}
	}
	return nil, nil
}

func (p *player) handleEvents() *netcode.Closed {
	for _, event := range p.client.Events() {
		switch p.hear(event); e := event.(type) {
		case netcode.Entered:
			p.room = e.Room
		case netcode.Closed:
			return &e
		}
	}
	return nil
}

func (p *player) receive(datagram []byte) {
	if !p.client.ReceiveDatagram(datagram, now()) {
		return
	}
	if view := p.client.ViewAt(p.client.Tick(), now()); view != nil && view.Self != nil {
		if p.snapshots.Add(1) > 1 {
			p.longestGap.Store(max(p.longestGap.Load(), int64(time.Since(p.heard))))
		}
		p.heard = time.Now()
		p.act(view)
	}
}
