package party

import (
	"errors"
	"fmt"
	"slices"
)

var (
	errNotHere      = errors.New("they are not in this room")
	errNoInvitation = errors.New("the invitation no longer stands")
	errFull         = fmt.Errorf("a party is at most %d travelers", MaxSize)
	errOnTheMap     = errors.New("nobody can join a leader who is on the world map")
	errNotLeader    = errors.New("only a party's leader can invite")
)

// invitation stands while both travelers stay in the room.
type invitation struct {
	from Member
	age  int
}

// Invite asks another traveler in the room to join the party that key leads, or will.
func (m *Machine) Invite(key, guest string) error {
	if guest == key || m.room.Facts(guest).Presence < Guest {
		return errNotHere
	}
	if err := m.track(key).canTake(); err != nil {
		return err
	}
	t := m.track(guest)
	switch from := t.invitation.from.Key; {
	case len(t.roster) > 0:
		return errors.New("they are in a party already")
	case from == key:
		return errors.New("they have your invitation already")
	case from != "":
		return errors.New("they have another invitation to answer")
	}
	t.invitation = invitation{from: Member{Key: key, Name: m.room.Facts(key).Name}}
	m.show(t)
	return nil
}

func (t *traveler) canTake() error {
	switch {
	case t.follows():
		return errNotLeader
	case t.trip.phase == choosing:
		return errOnTheMap
	case len(t.roster) >= MaxSize:
		return errFull
	}
	return nil
}

// Accept takes up a leader's invitation.
func (m *Machine) Accept(key, leader string) error {
	t, own, theirs := m.track(key), m.room.Facts(key), m.room.Facts(leader)
	switch {
	case t.invitation.from.Key != leader || theirs.Presence < Guest:
		return errNoInvitation
	case own.Presence != Resident || theirs.Presence != Resident:
		return errors.New("one of you is still arriving")
	case len(t.roster) > 0:
		return errors.New("you are in a party already")
	}
	l := m.track(leader)
	if err := l.canTake(); err != nil {
		return err
	}
	// They may be listed still, if the news of their parting is on its way.
	roster := slices.DeleteFunc(slices.Clone(l.roster), func(listed Member) bool { return listed.Key == key })
	if len(roster) == 0 {
		roster = append(roster, Member{Key: leader, Name: theirs.Name})
	}
	l.roster = slices.Concat(roster, []Member{{Key: key, Name: own.Name, ticket: m.newID()}})
	// A trip that is under way is not theirs.
	t.record, t.invitation = record{roster: l.roster, heard: m.stamp(theirs), done: l.trip.id}, invitation{}
	l.announceSoon()
	m.emit(Tell{leader, own.Name + " has joined the party."})
	m.save(l)
	m.save(t)
	return nil
}

// Decline turns down whatever invitation a traveler has.
func (m *Machine) Decline(key string) {
	if t := m.find(key); t != nil && t.invitation.from.Key != "" {
		t.invitation = invitation{}
		m.show(t)
	}
}

// Leave takes a traveler out of their party at once, whoever answers. A leader's leaving ends it.
func (m *Machine) Leave(key string) {
	t := m.find(key)
	if t == nil || len(t.roster) == 0 {
		return
	}
	if t.leads() {
		t.led = true
	} else {
		t.left = t.report(false)
		t.left.gone = true
	}
	t.record = record{}
	t.announceSoon()
	m.save(t)
	m.advance(t)
}

func (m *Machine) tickInvitation(t *traveler) {
	if from := t.invitation.from.Key; from != "" {
		if t.invitation.age++; t.invitation.age >= invitationTicks || m.room.Facts(from).Presence == Elsewhere {
			m.Decline(t.key)
		}
	}
}
