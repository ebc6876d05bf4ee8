package lobby

import "github.com/wayfare/wayfare/journal"

// Request is the body of POST /lobby/enter and /lobby/continue.
type Request struct {
	Name       string `json:"name,omitempty"`
	Passphrase string `json:"passphrase,omitempty"`
	Region     string `json:"region,omitempty"`
	World      string `json:"world,omitempty"`
	// Room is an invitation's, like "court:1".
	Room string `json:"room,omitempty"`
	// Journey, from an earlier [Grant], makes a request safe to repeat.
	Journey journal.Key `json:"journey,omitempty"`
}

// Place names a room for players.
type Place struct {
	Room    string `json:"room"`
	Title   string `json:"title"`
	Release string `json:"release"`
}

// Grant is the answer to a [Request].
type Grant struct {
	Ticket string `json:"ticket"`
	// Credential is a new guest's.
	Credential string      `json:"credential,omitempty"`
	Journey    journal.Key `json:"journey"`
	Region     string      `json:"region"`
	Place
	Invitation string   `json:"invitation"`
	Nodes      []string `json:"nodes"`
}

// Overview is the answer to GET /lobby.
type Overview struct {
	Region     string    `json:"region"`
	Passphrase bool      `json:"passphrase"`
	Nodes      []string  `json:"nodes"`
	Worlds     []World   `json:"worlds"`
	Journeys   []Journey `json:"journeys"`
	Invitation *Place    `json:"invitation,omitempty"`
	Account    string    `json:"account,omitempty"`
	Rooms      []Place   `json:"rooms,omitempty"`
}

// World is one of a region's.
type World struct {
	ID      string `json:"id"`
	Name    string `json:"name"`
	Release string `json:"release"`
	// Locked says that this visitor cannot start there.
	Locked bool `json:"locked"`
}

// Journey is one of a visitor's travelers.
type Journey struct {
	ID   journal.Key `json:"id"`
	Name string      `json:"name"`
	Place
	Served bool `json:"served"`
}
