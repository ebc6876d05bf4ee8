package host

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/wayfare/wayfare/internal/protocol"
)

func expect(t *testing.T, s *Session, want ...string) {
	t.Helper()
	settle()
	if got := heard(t, s); !slices.Equal(got, want) {
		t.Errorf("the client heard %q, and not %q", got, want)
	}
}

func (v *Viewer) snap(text string) {
	v.snapshot = append(v.session.blank(), text...)
	new(courier).dispatch([]*Viewer{v})
}

func TestALateClaimAndItsFramesLose(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := NewSession(Options{})
		source, destination := farSite(t, "source", s, time.Millisecond), farSite(t, "destination", s, 20*time.Millisecond)
		left := source.admit(Handover{})
		expect(t, s, "enter source")

		guest := destination.admit(left.Handover)
		back := source.admit(left.Recalled())
		back.Notify("back")
		synctest.Wait()
		back.snap("of the source")
		guest.Notify("a guest")
		guest.snap("of the destination")
		expect(t, s, "enter source", "back", "datagram of the source")
		if left.Open() || guest.Open() || !back.Open() {
			t.Errorf("open: left %v, guest %v, back %v", left.Open(), guest.Open(), back.Open())
		}
	})
}

func TestOfTwoRoomsWithOneHopTheFirstToBeHeardWins(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := NewSession(Options{})
		slow := farSite(t, "slow", s, 9*time.Millisecond).admit(Handover{})
		closing := farSite(t, "closing", s, 5*time.Millisecond).admit(Handover{})
		quick := farSite(t, "quick", s, time.Millisecond).admit(Handover{})
		closing.Close("Not yours to say.", false)
		if expect(t, s, "enter quick"); slow.Open() || !quick.Open() {
			t.Errorf("open: slow %v, quick %v", slow.Open(), quick.Open())
		}
	})
}

func TestARoomCannotCloseASessionThatHasMovedOn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := NewSession(Options{})
		left := farSite(t, "far", s, 5*time.Millisecond).admit(Handover{})
		expect(t, s, "enter far")
		s.queueCommand(Command{Verb: Drop})
		settle()
		now := nearSite(t, "near", s).admit(left.Handover)
		left.Close("Too late.", true)
		expect(t, s, "enter near")
		if command, _ := now.NextCommand(); command.Verb != Drop {
			t.Error("the command that the last room left was lost")
		}
	})
}

func TestAGoodbyeGoesEitherWay(t *testing.T) {
	for name, closeIt := range map[string]func(own, bystander *Session, v *Viewer){
		"the gateway":  func(own, _ *Session, _ *Viewer) { own.Close("Banned.", true) },
		"the room":     func(_, _ *Session, v *Viewer) { v.Close("Banned.", true) },
		"a third node": func(_, bystander *Session, _ *Viewer) { bystander.Close("Banned.", true) },
	} {
		synctest.Test(t, func(t *testing.T) {
			s := NewSession(Options{})
			room, bystander := farSite(t, "far", s, time.Millisecond), farSite(t, "other", s, 5*time.Millisecond)
			v := room.admit(Handover{})
			v.Notify("last words")
			closeIt(s, bystander.session, v)
			settle()
			for _, session := range []*Session{s, room.session, bystander.session} {
				if session.goodbye != (protocol.Goodbye{Reason: "Banned.", Retry: true}) {
					t.Errorf("closed by %s: %+v", name, session.goodbye)
				}
			}
			if name != "the gateway" {
				expect(t, s, "enter far", "last words", "goodbye: Banned.")
			}
		})
	}
}

func TestALostWireEndsASessionOnlyIfItsRoomWasThere(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := NewSession(Options{})
		draining, next := farSite(t, "draining", s, time.Millisecond), farSite(t, "next", s, 50*time.Millisecond)
		before := draining.admit(Handover{})
		s.queueCommand(Command{Verb: Visit})
		expect(t, s, "enter draining")

		after := next.admit(before.Handover)
		draining.cut()
		time.Sleep(60 * time.Millisecond)
		s.queueCommand(Command{Verb: Drop}) // It waits for what the first line owes, but not for ever.
		time.Sleep(time.Second)
		expect(t, s, "enter next")
		if command, _ := after.NextCommand(); before.Open() || command.Verb != Drop {
			t.Errorf("the first room's viewer is open: %v; the next room got %+v", before.Open(), command)
		}

		next.cut()
		time.Sleep(lineGrace)
		if expect(t, s, "goodbye: The server that had your room has gone."); after.Open() || !s.goodbye.Retry {
			t.Errorf("the viewer is open: %v; the goodbye is %+v", after.Open(), s.goodbye)
		}
	})
}

func TestASlowClientHoldsBackARoomOnAnotherNode(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := NewSession(Options{})
		v, listed := farSite(t, "far", s, time.Millisecond).admit(Handover{}), 0
		for range 200 {
			if v.keepingUp() {
				v.Notify(fmt.Sprint(listed))
				listed++
			}
			settle()
		}
		if want := maxFramesInFlight + maxQueuedFrames/2 - 1; listed != want || !v.Open() {
			t.Fatalf("the room sent %d notices, and not %d; open: %v", listed, want, v.Open())
		}
		var texts []string
		for range 4 {
			texts = append(texts, heard(t, s)...)
			settle()
		}
		if len(texts) != 1+listed || texts[listed] != fmt.Sprint(listed-1) || !v.keepingUp() {
			t.Errorf("the client heard %q", texts)
		}

		for range maxFramesInFlight + maxQueuedFrames + 1 {
			v.session.send(v.hop, protocol.Underway{})
			settle()
		}
		if s.goodbye.Reason != tooSlow {
			t.Errorf("the goodbye is %+v", s.goodbye)
		}
	})
}

func TestAFloodOfCommandsIsCutOffAsOnOneNode(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := NewSession(Options{})
		farSite(t, "far", s, time.Millisecond).admit(Handover{})
		for range maxQueuedCommands + 1 {
			if settle(); s.closed.Load() {
				t.Fatal("closed early")
			}
			s.queueCommand(Command{Verb: Drop})
		}
		if settle(); !strings.Contains(s.goodbye.Reason, flooding) {
			t.Errorf("the goodbye is %+v", s.goodbye)
		}
	})
}

func TestADoubtReachesARoomOnAnotherNode(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, doubt := NewSession(Options{}), protocol.Doubt{Era: 3, Capture: 9, Things: []byte{1}}
		v := farSite(t, "far", s, time.Millisecond).admit(Handover{})
		settle()
		s.greeted = true
		s.ReceiveStream(protocol.Frame(doubt))
		if settle(); len(v.session.doubts) == 0 {
			t.Fatal("no doubt came")
		}
		if got := <-v.session.doubts; !reflect.DeepEqual(got, doubt) {
			t.Errorf("got %+v", got)
		}
	})
}

func TestAStandInEndsOnlyOnceNoRoomHasOrWantsIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := NewSession(Options{})
		room := farSite(t, "far", s, time.Millisecond)
		v := room.admit(Handover{})
		if time.Sleep(10 * standInIdle); !v.Open() {
			t.Fatal("a stand-in ended under its room")
		}
		nearSite(t, "near", s).admit(v.Handover)
		for range 10 {
			if time.Sleep(standInIdle - time.Second); room.standIn.Session() == nil {
				t.Fatal("a stand-in ended that is still asked for")
			}
		}
		if time.Sleep(2*standInIdle + time.Second); room.standIn.Session() != nil || s.closed.Load() {
			t.Errorf("the stand-in is %p, and the session is closed: %v", room.standIn.Session(), s.closed.Load())
		}
	})
}

func TestAClaimThatOutlivesItsWireLeavesNoClientWaiting(t *testing.T) {
	life, cut := context.WithCancel(t.Context())
	s := NewSession(Options{})
	line := NewLine(s, &slowWire{life: life})
	cut()
	line.Run()
	if err := line.Receive((&note{kind: noteClaim, hop: 1, version: protocol.Version}).encode()); err != nil || s.goodbye.Reason != roomGone {
		t.Errorf("got %+v, %v", s.goodbye, err)
	}
}

func TestARoomOfAnotherProtocolIsNamed(t *testing.T) {
	s := NewSession(Options{})
	err := NewLine(s, nil).Receive((&note{kind: noteClaim, hop: 1, version: protocol.Version + 1}).encode())
	if want := fmt.Sprint("speaks protocol ", protocol.Version+1); err != nil || !strings.Contains(s.goodbye.Reason, want) || !s.goodbye.Retry {
		t.Errorf("got %+v, %v", s.goodbye, err)
	}
}

func FuzzNote(f *testing.F) {
	for _, n := range []note{
		{kind: noteClaim, hop: 1, version: protocol.Version, since: 9}, {kind: noteFrame, lead: 0x80, data: []byte("page")},
		{kind: noteUnread, said: []protocol.Message{Command{Verb: Visit, Subject: "harbour"}, protocol.Doubt{Era: 1}}},
		{kind: noteSaid, said: []protocol.Message{Command{Verb: Drop}}}, {kind: noteOutbid, hop: 2}, {kind: noteReclaim},
		{kind: noteGoodbye, goodbye: protocol.Goodbye{Reason: "Bye.", Retry: true}}, {kind: noteCredit}, {kind: noteCredit + 1},
	} {
		f.Add(n.encode())
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		lineErr, standInErr := NewLine(NewSession(Options{}), &slowWire{life: t.Context()}).Receive(data), NewStandIn(Options{}).Receive(data)
		n, err := readNote(data)
		if known := err == nil && n.kind <= noteCredit; known != (lineErr == nil || standInErr == nil) {
			t.Fatalf("%+v, %v: the line said %v, and the stand-in %v", n, err, lineErr, standInErr)
		}
		if again, againErr := readNote(n.encode()); err == nil && (againErr != nil || !slices.Equal(again.encode(), n.encode())) {
			t.Errorf("%+v came back as %+v, %v", n, again, againErr)
		}
	})
}
