package lobby

import (
	"bytes"
	"net"
	"strings"
	"sync"
	"time"

	"github.com/wayfare/wayfare/netcode"
)

// player is a real client, and the server's end of its connection.
type player struct {
	said    chan []byte
	hungUp  chan struct{}
	hangUp  func()
	settled chan struct{} // Closed at the first snapshot, or the end.
	settle  func()

	mu              sync.Mutex
	client          *netcode.Client
	room            string
	heardBeforeRoom int // Messages on the stream.
	closed          *netcode.Closed
}

type playerLink struct{ *player }

func (l playerLink) SendStream(data []byte) { l.said <- bytes.Clone(data) }
func (playerLink) SendDatagram([]byte)      {}

// Read hands over a message in pieces, as the session's buffer may be shorter.
func (p *player) Read(buffer []byte) (int, error) {
	select {
	case data := <-p.said:
		if len(data) > len(buffer) {
			p.said <- data[len(buffer):]
		}
		return copy(buffer, data), nil
	case <-p.hungUp:
		return 0, net.ErrClosed
	}
}

func (p *player) Write(data []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.client.ReceiveStream(data)
	for _, event := range p.client.Events() {
		switch e := event.(type) {
		case netcode.Entered:
			p.room = e.Room
		case netcode.Closed:
			p.closed = &e
			p.settle()
			p.hangUp()
		}
	}
	if p.room == "" {
		p.heardBeforeRoom++
	}
	return len(data), nil
}

func (p *player) SendDatagram([]byte) error {
	p.settle()
	return nil
}

func (p *player) ReceiveDatagram() ([]byte, error) {
	<-p.hungUp
	return nil, net.ErrClosed
}

func (p *player) Close() error {
	p.hangUp()
	return nil
}

// present connects with a ticket, and returns at the first snapshot or the refusal.
func (d *desk) present(ticket string) *player {
	p := &player{client: netcode.NewClient(netcode.Config{Build: d.build}), said: make(chan []byte, 8), hungUp: make(chan struct{}), settled: make(chan struct{})}
	p.hangUp, p.settle = sync.OnceFunc(func() { close(p.hungUp) }), sync.OnceFunc(func() { close(p.settled) })
	p.client.Join(playerLink{p}, ticket, 0)
	go d.Play(p)
	<-p.settled
	return p
}

// play fails the test unless the grant leads into its room.
func (d *desk) play(grant *Grant) *player {
	d.Helper()
	p := d.present(grant.Ticket)
	time.Sleep(10 * time.Millisecond) // A snapshot can overtake the stream.
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed != nil || p.room != "route:west:"+grant.Room {
		d.Fatalf("the player is in %q, and was told %+v", p.room, p.closed)
	}
	return p
}

// visit makes a new guest, who leaves at once. It returns their grant.
func (d *desk) visit(q Request) *Grant {
	d.Helper()
	grant := d.enter("", q)
	d.play(grant).hangUp()
	return grant
}

// told checks why a player's connection has ended. With no reason, it must be open.
func (r *region) told(p *player, reason string, retry bool) {
	r.Helper()
	time.Sleep(100 * time.Millisecond)
	p.mu.Lock()
	defer p.mu.Unlock()
	if (p.closed == nil) != (reason == "") || p.closed != nil && (!strings.Contains(p.closed.Reason, reason) || p.closed.Retry != retry) {
		r.Errorf("the player was told %+v, want %q and retry %v", p.closed, reason, retry)
	}
}
