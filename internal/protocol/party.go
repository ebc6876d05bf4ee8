package protocol

import "github.com/wayfare/wayfare/internal/wire"

// Person is a traveler, wherever they are.
type Person struct {
	Key, Name string
}

// Status says whether the player is held, and by whom they are accompanied. It
// follows every [Enter], and is sent again whenever it changes.
type Status struct {
	// Hold is the text to show while the player's input is neutral, or empty.
	Hold    string
	Party   []Person // The leader first.
	Inviter Person   // Zero unless an invitation stands.
}

func (m Status) append(b []byte) []byte {
	b = wire.AppendUint(m.Inviter.append(wire.AppendBytes(append(b, kindStatus), m.Hold)), uint64(len(m.Party)))
	for _, member := range m.Party {
		b = member.append(b)
	}
	return b
}

func readStatus(r *wire.Reader) Status {
	m := Status{Hold: r.Text(), Inviter: readPerson(r)}
	for range r.Count() {
		m.Party = append(m.Party, readPerson(r))
	}
	return m
}

func (p Person) append(b []byte) []byte { return wire.AppendBytes(wire.AppendBytes(b, p.Key), p.Name) }

func readPerson(r *wire.Reader) Person { return Person{Key: r.Text(), Name: r.Text()} }
