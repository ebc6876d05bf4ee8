package mesh_test

import (
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/wayfare/wayfare/server/internal/mesh"
	"github.com/wayfare/wayfare/server/internal/mesh/meshtest"
)

// end keeps its messages, and counts the bytes of its datagrams.
type end struct {
	*mesh.Circuit
	messages chan string
	bytes    atomic.Int64
}

func newEnd() *end { return &end{messages: make(chan string, 1000)} }

func (e *end) Receive(message []byte) error {
	if e.messages <- string(message); string(message) == "nonsense" {
		return errors.New("nonsense")
	}
	return nil
}

func (e *end) ReceiveDatagram(data []byte) { e.bytes.Add(int64(len(data))) }

// connect opens a circuit from one node to another.
func connect(from, to *node) (near, far *end) {
	near, accepted := newEnd(), make(chan *end, 1)
	to.Accept(func(c *mesh.Circuit, _ []byte) mesh.End {
		far := newEnd()
		far.Circuit = c
		accepted <- far
		return far
	})
	near.Circuit = from.Open(to.Self(), near)
	near.Send([]byte("opening"))
	return near, <-accepted
}

func TestACircuitLosesNothingBeforeItsClose(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		network, a, b := pair(t, narrow)
		near, far := connect(a, b)
		if far.Send([]byte("back")); <-near.messages != "back" {
			t.Error("the reply changed")
		}
		time.AfterFunc(300*time.Millisecond, network.Cut(2))
		for i := range cap(far.messages) {
			near.Send(fmt.Appendf(nil, "%100d", i))
		}
		near.Close()
		<-far.Done()
		if len(far.messages) != cap(far.messages) {
			t.Fatalf("%d messages came", len(far.messages))
		}
		for i := range cap(far.messages) {
			if got := <-far.messages; got != fmt.Sprintf("%100d", i) {
				t.Fatalf("message %d is %q", i, got)
			}
		}
		a.ping(t, 2)
	})
}

func TestACircuitEndsIfItIsRefusedMisreadOrCutOff(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		network, a, b := pair(t, narrow)
		refused := a.Open(2, newEnd())
		refused.Send(nil)
		if <-refused.Done(); a.Reach(2) != nil {
			t.Errorf("a refusal cost the link: %v", a.Reach(2))
		}

		near, _ := connect(a, b)
		near.Send([]byte("nonsense"))
		if <-near.Done(); !strings.Contains(a.Reach(2).Error(), "malformed: nonsense") {
			t.Errorf("got %v", a.Reach(2))
		}

		near, far := connect(b, a)
		network.Cut(1)
		cut := time.Now()
		if _, _ = <-near.Done(), <-far.Done(); time.Since(cut) > 1200*time.Millisecond {
			t.Errorf("both ends knew after %v", time.Since(cut))
		}
	})
}

func TestDatagramsShareFullPackets(t *testing.T) {
	for _, c := range []struct{ mtu, size, mostPackets int }{
		{1200, 70, 8}, {1200, mesh.MaxDatagramBytes, 100}, {1452, 650, 50},
	} {
		synctest.Test(t, func(t *testing.T) {
			network, a, b := pair(t, meshtest.Path{Latency: time.Millisecond, MTU: c.mtu})
			var nears, fars [100]*end
			for i := range nears {
				nears[i], fars[i] = connect(a, b)
			}
			for range 50 { // The path is measured only while it is in use.
				a.ping(t, 2)
				time.Sleep(10 * time.Millisecond)
			}
			before := network.Packets()
			for _, near := range nears {
				near.SendDatagram(make([]byte, c.size))
				near.SendDatagram(make([]byte, mesh.MaxDatagramBytes+1))
			}
			time.Sleep(30 * time.Millisecond)
			for i, far := range fars {
				if got := far.bytes.Load(); got != int64(c.size) {
					t.Fatalf("%+v: circuit %d got %d bytes", c, i, got)
				}
			}
			// Every second packet is acknowledged, and the link may show a sign of life.
			if packets := int(network.Packets() - before); packets > c.mostPackets*3/2+2 {
				t.Errorf("%+v: %d packets", c, packets)
			}
		})
	}
}
