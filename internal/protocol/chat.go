package protocol

import "github.com/wayfare/wayfare/internal/wire"

// Heard is a line of chat, with the key and the name of the traveler who said it.
type Heard struct {
	Key, Name, Text string
}

func (m Heard) append(b []byte) []byte {
	return wire.AppendBytes(wire.AppendBytes(wire.AppendBytes(append(b, kindHeard), m.Key), m.Name), m.Text)
}

func readHeard(r *wire.Reader) Heard { return Heard{Key: r.Text(), Name: r.Text(), Text: r.Text()} }
