// Package agent lets a program play on a Wayfare server, with a player's rights and
// limits. It reads an [Observation] every 200 ms, and answers with an [Intent] that
// lasts 2 s at most. The types' JSON forms are those of the server's HTTP routes.
//
// Units are metres, seconds and radians. +Y is up, yaw 0 faces -Z, and positive yaw turns left.
package agent

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"strings"
)

// Options say who joins. The zero value makes a new traveler.
type Options struct {
	// Name is for a new traveler. If it is empty, the server picks one.
	Name string
	// Credential, from [Agent.Credential], returns to an earlier traveler.
	Credential string
	// Passphrase is the region's, if it has one. Only a new traveler needs it.
	Passphrase string
	// HTTP makes the requests. If it is nil, [http.DefaultClient] does.
	HTTP *http.Client
}

// Agent plays one traveler on a server. It is safe for concurrent use. One that makes
// no call for 60 s has left.
type Agent struct {
	server, credential string
	http               *http.Client
}

// Join enters the server at a URL like "http://localhost:7420", or the room that an invitation
// names, and returns once the traveler is in a room.
func Join(ctx context.Context, server string, options Options) (*Agent, error) {
	server, query, _ := strings.Cut(server, "?")
	invitation, err := url.ParseQuery(query)
	if err != nil {
		return nil, fmt.Errorf("the invitation cannot be read: %w", err)
	}
	a := &Agent{server: strings.TrimSuffix(server, "/"), credential: options.Credential, http: cmp.Or(options.HTTP, http.DefaultClient)}
	joined, err := call[struct{ Credential string }](ctx, a, http.MethodPost, "/agent", map[string]string{
		"name": options.Name, "passphrase": options.Passphrase, "region": invitation.Get("region"), "room": invitation.Get("room"),
	})
	if err != nil {
		return nil, err
	}
	a.credential = joined.Credential
	return a, nil
}

// Credential is the secret with which to return to this traveler.
func (a *Agent) Credential() string { return a.credential }

// World describes the agent's room.
func (a *Agent) World(ctx context.Context) (World, error) {
	return call[World](ctx, a, http.MethodGet, "/agent/world", nil)
}

// Observe returns the newest observation that has not been read, and waits for one if need be.
func (a *Agent) Observe(ctx context.Context) (Observation, error) {
	return call[Observation](ctx, a, http.MethodGet, "/agent/observation", nil)
}

// Intend gives an intent, and returns its number, for comparing with [Observation.Intents].
// What only the room can refuse, such as a skill out of range, is answered by an [Event].
func (a *Agent) Intend(ctx context.Context, intent Intent) (uint64, error) {
	taken, err := call[struct{ Intents uint64 }](ctx, a, http.MethodPost, "/agent/intent", intent)
	return taken.Intents, err
}

// Leave brakes to a stop, and then ends the connection. The traveler stays, as an absent player's does.
func (a *Agent) Leave(ctx context.Context) error {
	_, err := call[struct{}](ctx, a, http.MethodDelete, "/agent", nil)
	return err
}
