package host

import (
	"bytes"
	"context"
	"log/slog"
	"testing"
	"testing/synctest"
	"time"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/protocol"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/physics"
)

// slowWire is one direction of a wire, on which everything takes the same time.
type slowWire struct {
	life    context.Context
	delay   time.Duration
	parcels chan parcel
}

type parcel struct {
	due      time.Time
	data     []byte
	datagram bool
}

func (w *slowWire) Send(message []byte) { w.parcels <- parcel{time.Now().Add(w.delay), message, false} }

func (w *slowWire) SendDatagram(data []byte) {
	w.parcels <- parcel{time.Now().Add(w.delay), bytes.Clone(data), true}
}

func (w *slowWire) Done() <-chan struct{} { return w.life.Done() }

func (w *slowWire) carry(t *testing.T, receive func([]byte) error, receiveDatagram func([]byte)) {
	for {
		select {
		case p := <-w.parcels:
			select {
			case <-time.After(time.Until(p.due)):
			case <-w.Done():
				return
			}
			if p.datagram {
				receiveDatagram(p.data)
			} else if err := receive(p.data); err != nil {
				t.Error(err)
			}
		case <-w.Done():
			return
		}
	}
}

// site is a room on some node, and that node's view of one session.
type site struct {
	*Broadcaster
	self    ecs.Entity
	session *Session
	standIn *StandIn // Nil on the gateway, like cut.
	cut     func()
}

// nearSite returns a room on the node that has the session's connection.
func nearSite(t *testing.T, name string, session *Session) *site {
	t.Helper()
	blueprint, err := sim.NewBlueprint(&level.Level{})
	if err != nil {
		t.Fatal(err)
	}
	state := sim.NewState(blueprint, name, 0)
	island, _, err := state.Land([][]byte{sim.NewTraveler("ada", "Ada", physics.Vec3{}, 0)}, sim.Entry{})
	if err != nil {
		t.Fatal(err)
	}
	return &site{Broadcaster: NewBroadcaster(Place{Room: name}, state, slog.New(slog.DiscardHandler)), self: island[0], session: session}
}

// farSite returns a room on another node, at some distance.
func farSite(t *testing.T, name string, session *Session, delay time.Duration) *site {
	life, cut := context.WithCancel(t.Context())
	up, down := &slowWire{life, delay, make(chan parcel, 1024)}, &slowWire{life, delay, make(chan parcel, 1024)}
	standIn, line := NewStandIn(Options{}), NewLine(session, up)
	go up.carry(t, standIn.Receive, standIn.ReceiveDatagram)
	go down.carry(t, line.Receive, line.ReceiveDatagram)
	go standIn.Run(down)
	go line.Run()
	t.Cleanup(func() { session.Close("", false) })
	s := nearSite(t, name, standIn.Session())
	s.standIn, s.cut = standIn, cut
	return s
}

func (s *site) admit(h Handover) *Viewer { return s.Admit(s.session, s.self, h) }

// settle lets all that is on a wire arrive.
func settle() {
	time.Sleep(100 * time.Millisecond)
	synctest.Wait()
}

// heard returns the rooms, notices and goodbyes that wait for a session's client.
func heard(t *testing.T, s *Session) (texts []string) {
	t.Helper()
	s.Flush(func(frame []byte) {
		switch message, _, err := protocol.NextMessage(frame, protocol.MaxServerFrame); m := message.(type) {
		case protocol.Enter:
			texts = append(texts, "enter "+m.Room)
		case protocol.Notice:
			texts = append(texts, m.Text)
		case protocol.Goodbye:
			texts = append(texts, "goodbye: "+m.Reason)
		case nil:
			t.Errorf("a frame is malformed: %v", err)
		}
	}, func(data []byte) { texts = append(texts, "datagram "+string(data)) })
	return texts
}
