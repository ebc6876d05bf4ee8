package protocol

import "github.com/wayfare/wayfare/internal/wire"

// Listing is one page of the region's worlds or rooms.
type Listing struct {
	Rooms       bool
	Page, Pages uint32 // Pages are numbered from 1.
	// Refusal is why the player cannot travel by menu from where they are, or empty.
	Refusal      string
	Destinations []Destination
}

// Destination is a world or a room.
type Destination struct {
	ID, Title string
	// Lock is what the traveler lacks to enter, or empty.
	Lock string
	Here bool
}

func (m Listing) append(b []byte) []byte {
	b = wire.AppendUint(wire.AppendUint(wire.AppendBool(append(b, kindListing), m.Rooms), uint64(m.Page)), uint64(m.Pages))
	b = wire.AppendUint(wire.AppendBytes(b, m.Refusal), uint64(len(m.Destinations)))
	for _, d := range m.Destinations {
		b = wire.AppendBool(wire.AppendBytes(wire.AppendBytes(wire.AppendBytes(b, d.ID), d.Title), d.Lock), d.Here)
	}
	return b
}

func readListing(r *wire.Reader) Listing {
	m := Listing{Rooms: r.Bool(), Page: readUint32(r), Pages: readUint32(r), Refusal: r.Text()}
	for range r.Count() {
		m.Destinations = append(m.Destinations, Destination{ID: r.Text(), Title: r.Text(), Lock: r.Text(), Here: r.Bool()})
	}
	return m
}
