package host

import "sync"

// eagerConn is a [Conn] that can send without waiting.
type eagerConn interface {
	// TrySendDatagram reports false, having sent nothing, if the datagram is for SendDatagram.
	TrySendDatagram(data []byte) bool
}

type delivery struct {
	session  *Session
	snapshot []byte
}

// courier sends a room's snapshots in one goroutine, which costs less than waking
// each session's own. It never waits for a client, and runs only while it has work.
type courier struct {
	lock          sync.Mutex
	queued, taken []delivery
	running       bool
	start         func() // run, bound once.
}

// dispatch takes the snapshots that the viewers have ready.
func (c *courier) dispatch(viewers []*Viewer) {
	c.lock.Lock()
	defer c.lock.Unlock()
	for _, v := range viewers {
		switch {
		case v.snapshot == nil:
		case v.session.eager.Load() == nil:
			v.session.post(v.snapshot)
		default:
			c.queued = append(c.queued, delivery{v.session, v.snapshot})
		}
	}
	if len(c.queued) > 0 && !c.running {
		if c.running = true; c.start == nil {
			c.start = c.run
		}
		go c.start()
	}
}

func (c *courier) run() {
	for c.take() {
		for _, d := range c.taken {
			d.session.sendOrPost(d.snapshot)
		}
		clear(c.taken)
	}
}

func (c *courier) take() bool {
	c.lock.Lock()
	defer c.lock.Unlock()
	c.queued, c.taken = c.taken[:0], c.queued
	c.running = len(c.taken) > 0
	return c.running
}

// sendOrPost leaves to the session's own goroutine a snapshot that cannot go at once, or would overtake another.
func (s *Session) sendOrPost(snapshot []byte) {
	if s.closed.Load() || s.meter.owing.Load() || len(s.mailbox) > 0 || !(*s.eager.Load()).TrySendDatagram(snapshot) {
		s.post(snapshot)
		return
	}
	s.meter.sent.Add(1)
	s.spare <- snapshot
}
