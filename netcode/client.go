// Package netcode is Wayfare's one client, which bots, tests and the browser's
// wasm all run. The server's half is in netcode/host, and WebTransport in
// netcode/transport.
//
// A [Client] does no I/O and starts no goroutine. Its owner gives it what
// arrives and the time, calls [Client.Update] about 60 times a second, and
// handles its [Client.Events]. It is not safe for concurrent use.
package netcode

import (
	"errors"
	"fmt"
	"time"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/netcode/internal/protocol"
)

// How long a client waits before it gives a connection up.
const (
	maxJoinWait = 20 * time.Second
	maxSilence  = 3 * time.Second
	// maxCountedPause keeps a stall of the client's own from counting as silence.
	maxCountedPause = 100 * time.Millisecond
)

// Link sends to the server. Neither method may block or keep its argument.
type Link interface {
	SendStream(data []byte)
	SendDatagram(data []byte)
}

// Config says who a Client is.
type Config struct {
	// Name is for a new traveler. If it is empty, the server picks one.
	Name string
	// Credential is that of an earlier [Welcomed], or empty.
	Credential string
}

// Client plays one traveler, over one connection after another. Times are read
// from any monotonic clock.
type Client struct {
	config Config
	link   Link // Nil while disconnected.
	stream []byte
	events []Event

	updated time.Duration
	silence time.Duration
	pilot   pilot
	replica *replica // Nil until the first Entered.
	entered bool     // The replica belongs to this connection.
	levels  map[string]*level.Level
	view    View
}

// NewClient returns a Client that is not connected.
func NewClient(config Config) *Client {
	return &Client{config: config, levels: map[string]*level.Level{}}
}

// Connect starts on a new connection, and forgets any earlier one along with
// the controls that were held. The last room stays in view until the next [Entered].
func (c *Client) Connect(link Link, now time.Duration) {
	c.link, c.stream, c.updated, c.silence, c.entered = link, nil, now, 0, false
	c.pilot = pilot{}
	link.SendStream(protocol.Frame(protocol.Hello{
		Version: protocol.Version, Name: c.config.Name, Credential: c.config.Credential,
	}))
}

// Disconnect tells the client that its connection has ended. Unless it had
// closed already, a [Closed] event follows, with Retry set.
func (c *Client) Disconnect(reason string) { c.close(reason, true) }

// Update sends the inputs that are due, and notices a silent server. Calling it
// more often is harmless: call it after datagrams too where timers are throttled.
func (c *Client) Update(now time.Duration) {
	if c.link == nil {
		return
	}
	c.silence += min(now-c.updated, maxCountedPause)
	c.updated = now
	switch {
	case c.entered && c.silence > maxSilence, c.silence > maxJoinWait:
		c.close("The server stopped answering.", true)
	case c.entered:
		c.pilot.update(now, c.replica.ack, c.link)
	}
}

// ReceiveStream takes the next bytes of the control stream, cut anywhere.
func (c *Client) ReceiveStream(data []byte) {
	if c.link == nil {
		return
	}
	c.stream = append(c.stream, data...)
	for c.link != nil {
		message, rest, err := protocol.NextMessage(c.stream, protocol.MaxServerFrame)
		if err == nil && message == nil {
			return
		}
		c.stream = rest
		if err == nil {
			err = c.handle(message)
		}
		c.closeOn(err)
	}
}

// ReceiveDatagram takes a snapshot. It reports whether that was news, as
// opposed to one overtaken by another or left over from the last room.
func (c *Client) ReceiveDatagram(datagram []byte, now time.Duration) bool {
	if c.link == nil || !c.entered {
		return false
	}
	fresh, err := c.replica.apply(datagram, now)
	c.closeOn(err)
	if fresh {
		c.silence = 0
	}
	return fresh
}

// LoadLevel takes the bytes that a [LevelWanted] asked for.
func (c *Client) LoadLevel(encoded []byte) error {
	decoded, err := level.Decode(encoded)
	if err != nil {
		return fmt.Errorf("the world cannot be read: %w", err)
	}
	release := level.Hash(encoded)
	c.levels[release] = decoded
	if c.replica != nil && c.replica.Release == release {
		c.emit(LevelReady{Release: release, Level: decoded})
	}
	return nil
}

func (c *Client) handle(message protocol.Message) error {
	switch m := message.(type) {
	case protocol.Welcome:
		c.config.Credential = m.Credential
		c.emit(Welcomed{Credential: m.Credential})
	case protocol.Enter:
		c.enter(m)
	case protocol.Roster:
		if !c.entered {
			return errors.New("a roster came before any room")
		}
		return c.replica.amend(m, c.emit)
	case protocol.Notice:
		c.emit(Notice{Text: m.Text})
	case protocol.Goodbye:
		c.close(m.Reason, m.Retry)
	default:
		return fmt.Errorf("unexpected message %T", m)
	}
	return nil
}

func (c *Client) enter(m protocol.Enter) {
	crossed := c.entered && c.replica.Room != m.Room
	c.replica, c.entered, c.silence = newReplica(m), true, 0
	c.emit(Entered{Room: m.Room, Title: m.Title, Release: m.Release, Self: m.Self, Crossed: crossed})
	if known := c.levels[m.Release]; known != nil {
		c.emit(LevelReady{Release: m.Release, Level: known})
	} else {
		c.emit(LevelWanted{Release: m.Release})
	}
}

func (c *Client) closeOn(err error) {
	if err != nil {
		c.close("The server sent something that this client cannot read: "+err.Error(), false)
	}
}

func (c *Client) close(reason string, retry bool) {
	if c.link != nil {
		c.link = nil
		c.emit(Closed{Reason: reason, Retry: retry})
	}
}
