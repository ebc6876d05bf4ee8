package party

import "testing"

// A script's lines are "event => effects", or statements of how things stand. Ada and
// Bo start in room a. A message arrives only when a line says that it is heard, which
// may be never or more than once; "old" is the one that was last set aside with "keep".
var scripts = map[string]string{
	"both must consent": `
		bo accepts ada  => refused: the invitation no longer stands
		ada invites bo  =>
		bo is alone
		bo declines     =>
		bo accepts ada  => refused: the invitation no longer stands
		ada invites ada => refused: they are not in this room
		ada invites bo  =>
		bo accepts ada  => ada is told Bo has joined the party.
		bo is with ada bo
		bo invites ada  => refused: only a party's leader can invite`,
	"an invitation runs out, and is one at a time": `
		cy joins a
		ada invites bo =>
		ada invites bo => refused: they have your invitation already
		cy invites bo  => refused: they have another invitation to answer
		a waits 3600   =>
		bo accepts ada => refused: the invitation no longer stands
		cy invites bo  =>
		cy crosses b
		a waits 1      =>
		ada invites bo =>`,
	"nobody joins a leader on the map": `
		ada invites bo =>
		ada opens      =>
		bo accepts ada => refused: nobody can join a leader who is on the world map
		ada closes     =>
		bo accepts ada => ada is told Bo has joined the party.`,
	"a trip": apart + `
		ada earns key
		ada opens      => a word
		b hears word   => bo is held
		ada crosses c  => c word
		b hears word   => b>c report
		c hears report => c>b delta
		b hears delta  => bo gets key
		b hears delta  =>
		bo commits     => bo follows to c gate
		bo departs c
		c waits 30     => c word
		bo is held
		bo settles     => bo is free, c report
		c hears report => c>c word
		c waits 200    => c word, c report
		c waits 200    =>`,
	"the next delta has only what is new": followed + `
		ada earns seal
		ada opens      => c word
		c hears word   => bo is held
		ada crosses a  => a word
		c hears word   => c>a report
		a hears report => a>c delta
		delta has [seal]`,
	"a member's own keepsakes are no obstacle": landing + `
		bo earns seal
		bo earns key
		b hears delta => bo follows to c gate`,
	"a commit that left one out is no match": landing + `
		b hears delta => bo gets key
		bo forgets    => bo is told You cannot follow: the host's keepsakes did not all arrive., bo is free, b report`,
	"a delta from before the leader's last keepsake is ignored": landing + `
		ada earns seal
		c waits 30    => c word
		b hears word  => b>c report
		b hears delta =>`,
	"one who cannot follow is told, and not held again": landing + `
		b hears delta => bo gets key
		bo commits    => bo follows to c gate
		bo fails      => bo is told Full., bo is free
		c waits 30    => c word
		b hears word  => b>c report`,
	"a crossing that was called off does not stop the next": landing + `
		b hears delta => bo gets key
		bo commits    => bo follows to c gate
		b waits 120   => bo is told The host does not answer., bo is free, b report
		c waits 30    => c word
		b hears word  => bo is held, bo follows to c gate, b>c report`,
	"a leader does not wait for ever": landing + `
		c waits 2400 => c word
		c waits 30   => c word
		b hears word => bo is told You cannot follow: the host is no longer waiting., bo is free`,
	"nor stay on the map": holding + `
		a waits 18000 => a word, ada is told Your party has waited for 5 minutes, and is free to move.
		a waits 30    => a word
		b hears word  => bo is free`,
	"cancelling releases, whatever comes late": holding + `
		keep word
		ada closes   =>
		a waits 6    => a word
		b hears word => bo is free
		b hears old  =>`,
	"a new connection cancels": holding + `
		ada reconnects
		a waits 6    => a word
		b hears word => bo is free`,
	"silence releases, and a repeat is no news": holding + `
		b waits 119  =>
		b hears word =>
		b waits 1    => bo is told The host does not answer., bo is free, b report
		b hears word =>
		a waits 30   => a word
		b hears word => bo is held`,
	"a higher epoch releases, and outranks the old one": holding + `
		a waits 300  => a word
		keep word
		a restarts
		a waits 1    => a word
		b hears word => bo is free
		b hears old  =>
		bo is with ada bo`,
	"a frozen leader still holds, and one who is put back does not": holding + `
		ada departs c
		c waits 30   =>
		a waits 30   => a word
		b hears word =>
		ada returns
		a waits 1    => a word
		b hears word => bo is free`,
	"a late word from the leader's last room is ignored": holding + `
		a waits 300  => a word
		keep word
		ada crosses c  => c word
		b hears word => bo follows to c gate, b>c report
		bo fails     => bo is told Full., bo is free
		b hears old  =>`,
	"a member leaves at once, though the news is lost": holding + `
		bo leaves      => bo is free, b report
		b waits 200    => b report
		b hears word   => b>a report
		a hears report => ada is told Bo has left the party.
		ada is alone`,
	"late news of a parting does not undo a joining": formed + `
		bo leaves      => a report
		keep report
		ada invites bo =>
		bo accepts ada => ada is told Bo has joined the party.
		a hears old    =>
		ada is with ada bo`,
	"a member who missed the end learns of it on arriving": apart + `
		ada leaves     => a word
		a waits 200    => a word
		bo crosses c  => c report
		a hears report => a>c word
		c hears word   => bo is told The party has ended.
		bo is alone`,
}

const (
	formed = `
		ada invites bo =>
		bo accepts ada => ada is told Bo has joined the party.
		a waits 200    => a word`
	apart = formed + `
		bo crosses b
		b waits 200 => b report`
	holding = apart + `
		ada opens    => a word
		b hears word => bo is held`
	landing = holding + `
		ada earns key
		ada crosses c  => c word
		b hears word   => b>c report
		c hears report => c>b delta`
	followed = landing + `
		b hears delta => bo gets key
		bo commits    => bo follows to c gate
		bo crosses c
		bo is free
		c waits 30     => c word, c report
		c hears report => c>c word
		c waits 200    => c word, c report`
)

func TestScripts(t *testing.T) {
	for name, script := range scripts {
		t.Run(name, func(t *testing.T) { newRegion(t).play(script) })
	}
}

func TestAPartyHasALimit(t *testing.T) {
	r := newRegion(t)
	for _, name := range []string{"p1", "p2", "p3", "p4", "p5", "p6", "p7"} {
		r.play(name + " joins a\n ada invites " + name + " =>")
	}
	r.play(formed)
	for _, name := range []string{"p1", "p2", "p3", "p4", "p5", "p6"} {
		r.play(name + " accepts ada")
	}
	r.play(`
		p7 accepts ada => refused: a party is at most 8 travelers
		ada invites p7 => refused: a party is at most 8 travelers
		ada is with ada bo p1 p2 p3 p4 p5 p6`)
}

func TestAnUnreadableRecordIsNoParty(t *testing.T) {
	r := newRegion(t)
	r.play(formed)
	saved := r.people["bo"].record
	for _, record := range []string{"\x09" + saved[1:], saved[:len(saved)-1]} {
		if err := r.rooms["a"].Enter("bo", record); err == nil {
			t.Errorf("%q was read", record)
		}
		r.play("a waits 1\n bo is alone")
	}
}

func FuzzDeliver(f *testing.F) {
	r := newRegion(f)
	r.play(landing)
	for _, message := range r.said {
		f.Add(message)
		f.Add(message[:len(message)-1])
	}
	f.Fuzz(func(t *testing.T, message []byte) {
		r := newRegion(t)
		r.play(landing)
		for _, m := range r.rooms {
			if err := m.Deliver(message); err != nil && len(m.effects) > 0 {
				t.Errorf("a malformed message led to %v", m.effects)
			}
			m.Tick()
		}
	})
}

func TestAPartyAtRestCostsATickNoMemory(t *testing.T) {
	r := newRegion(t)
	r.play(formed)
	if allocations := testing.AllocsPerRun(200, r.rooms["a"].Tick); allocations > 0 {
		t.Errorf("%v allocations a tick", allocations)
	}
	r.play("bo crosses b\n a waits 30")
	if len(r.rooms["a"].travelers) != 1 {
		t.Error("a member who has gone is still remembered")
	}
}
