package host

import (
	"bytes"
	"context"
	"io"
	"net"
	"sync"
	"testing"
	"testing/synctest"
)

// gatedConn takes a datagram at once unless it is full, and otherwise when its gate opens.
type gatedConn struct {
	*stalledConn
	gate chan struct{}

	sync.Mutex
	full         bool
	sent, waited []byte // The first byte of every datagram, and of those that went by SendDatagram.
}

func (c *gatedConn) TrySendDatagram(data []byte) bool {
	c.Lock()
	defer c.Unlock()
	if !c.full {
		c.sent = append(c.sent, data[0])
	}
	return !c.full
}

func (c *gatedConn) SendDatagram(data []byte) error {
	<-c.gate
	c.Lock()
	defer c.Unlock()
	c.sent, c.waited = append(c.sent, data[0]), append(c.waited, data[0])
	return nil
}

func (c *gatedConn) setFull(full bool) {
	c.Lock()
	defer c.Unlock()
	c.full = full
}

func gatedViewer(t *testing.T) (*Viewer, *gatedConn) {
	near, far := net.Pipe()
	s, conn := NewSession(Options{}), &gatedConn{stalledConn: &stalledConn{near, make(chan []byte), make(chan struct{})}, gate: make(chan struct{})}
	go s.Serve(conn, func(context.Context, Hello) {})
	t.Cleanup(func() {
		s.Close("", false)
		_, _ = io.ReadAll(far)
	})
	synctest.Wait()
	return &Viewer{session: s}, conn
}

func TestACourierPassesAStalledClientByAndKeepsItsOrder(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		slow, slowConn := gatedViewer(t)
		quick, quickConn := gatedViewer(t)
		var c courier
		for i := range byte(7) {
			if slowConn.setFull(i == 1); i == 5 {
				close(slowConn.gate)
				synctest.Wait()
			}
			slow.snapshot, quick.snapshot = append(slow.session.blank(), i), append(quick.session.blank(), i)
			c.dispatch([]*Viewer{slow, quick})
			synctest.Wait()
		}
		if !bytes.Equal(quickConn.sent, []byte{0, 1, 2, 3, 4, 5, 6}) || len(quickConn.waited) > 0 || quick.session.Traffic().Sent != 7 {
			t.Errorf("the quick client was sent %v, and %v by its own goroutine", quickConn.sent, quickConn.waited)
		}
		if !bytes.Equal(slowConn.sent, []byte{0, 1, 4, 5, 6}) || !bytes.Equal(slowConn.waited, []byte{1, 4}) {
			t.Errorf("the slow client was sent %v, and %v by its own goroutine", slowConn.sent, slowConn.waited)
		}
	})
}

type willingConn chan struct{}

func (c willingConn) TrySendDatagram([]byte) bool {
	c <- struct{}{}
	return true
}

func TestACourierDoesNotAllocate(t *testing.T) {
	sent := make(willingConn)
	var conn eagerConn = sent
	viewers := []*Viewer{{session: NewSession(Options{})}}
	viewers[0].session.eager.Store(&conn)
	var c courier
	if allocations := testing.AllocsPerRun(1000, func() {
		viewers[0].snapshot = <-viewers[0].session.spare
		c.dispatch(viewers)
		<-sent
	}); allocations != 0 {
		t.Errorf("a snapshot takes %v allocations", allocations)
	}
}
