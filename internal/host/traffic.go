package host

import (
	"sync/atomic"
	"time"
)

const (
	// maxSilence is how long a client may send no datagram. A hidden browser
	// tab's timers can be a minute apart.
	maxSilence = 90 * time.Second
	// maxStall is how long a connection may take no snapshot.
	maxStall = 10 * time.Second
	// watchEvery is how often those are checked, which spares each datagram a timer.
	watchEvery = 2500 * time.Millisecond
	// loggedSendError is the one that is logged. Any hang-up can cause one or two before it is noticed.
	loggedSendError = 5
)

// Traffic counts the datagrams that [Session.Serve] has moved.
type Traffic struct {
	// Ignored are those beyond the client's rate, which are not among Received.
	Received, Ignored int64
	// SendErrors are the snapshots that the connection refused. Later ones make up for them.
	Sent, SendErrors int64
}

type meter struct {
	received, ignored, sent, sendErrors atomic.Int64
	owing                               atomic.Bool // The last snapshot is blocked, or was refused.
}

// Traffic returns the counts so far.
func (s *Session) Traffic() Traffic {
	m := &s.meter
	return Traffic{Received: m.received.Load(), Ignored: m.ignored.Load(), Sent: m.sent.Load(), SendErrors: m.sendErrors.Load()}
}

func (s *Session) sendSnapshot(conn Conn, snapshot []byte) {
	s.meter.owing.Store(true)
	switch err := conn.SendDatagram(snapshot); {
	case err == nil:
		s.meter.sent.Add(1)
		s.meter.owing.Store(false)
	case !s.closed.Load() && s.meter.sendErrors.Add(1) == loggedSendError:
		s.options.Log.Info("snapshots could not be sent", "error", err)
	}
}

// watch closes the session if its datagrams stop, either way. It returns once the session is closed.
func (s *Session) watch() {
	ticker := time.NewTicker(watchEvery)
	defer ticker.Stop()
	var before Traffic
	var silence, stall time.Duration
	for {
		select {
		case <-ticker.C:
		case <-s.done:
			return
		}
		now := s.Traffic()
		if silence += watchEvery; now.Received != before.Received {
			silence = 0
		}
		if stall += watchEvery; now.Sent != before.Sent || !s.meter.owing.Load() {
			stall = 0
		}
		switch before = now; {
		case silence >= maxSilence:
			s.Close("The client went silent.", true)
		case stall >= maxStall:
			s.Close(tooSlow, true)
		}
	}
}
