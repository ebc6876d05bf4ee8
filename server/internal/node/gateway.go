package node

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/netcode/host"
	"github.com/wayfare/wayfare/server/internal/room"
)

const (
	maxSessions = 16384
	joinTimeout = 15 * time.Second
	// locateRetry is the pause before looking again for a traveler between rooms.
	locateRetry = 50 * time.Millisecond
	// maxJourneys is how many travelers one credential can have, all but one
	// of them in rooms that the region no longer holds.
	maxJourneys = 64
)

// Play serves one player's connection until it ends.
func (n *Node) Play(conn host.Conn) {
	session := host.NewSession(host.Options{Build: n.Build, Log: n.Log})
	id, leave, err := n.Register(session)
	if err != nil {
		session.Close(sentence(err), true)
		session.Serve(conn, func(context.Context, host.Hello) {})
		return
	}
	defer leave()

	session.Serve(conn, func(ctx context.Context, hello host.Hello) {
		name, err := nameFor(hello.Name, uint64(id))
		if err != nil {
			session.Close(sentence(err), false)
			return
		}
		ctx, cancel := context.WithTimeout(ctx, joinTimeout)
		defer cancel()
		if err := n.join(ctx, visitor{id, session, name}, hello.Credential); err != nil {
			session.Close("You cannot join: "+err.Error()+".", true)
		}
	})
}

type visitor struct {
	id      room.SessionID
	session *host.Session
	name    string
}

var errNoSuchRoom = errors.New("the traveler's room is not in this region")

// join returns a visitor to their traveler, or makes them one. A traveler whose
// world is not being served is kept for when it is, and another journey begins.
func (n *Node) join(ctx context.Context, v visitor, credential string) error {
	for journey := range maxJourneys {
		err := journal.ErrUnknown
		if credential != "" {
			err = n.resume(ctx, v, hashOf(credential, journey))
		}
		switch {
		case errors.Is(err, errNoSuchRoom):
			continue
		case !errors.Is(err, journal.ErrUnknown):
			return err
		case journey == 0:
			// Sent first, so that no traveler is ever stored whom nobody can return to.
			credential = rand.Text()
			v.session.Welcome(credential)
		}
		return n.enrol(ctx, v, hashOf(credential, journey))
	}
	return errNoSuchRoom
}

func (n *Node) resume(ctx context.Context, v visitor, credential [32]byte) error {
	for {
		found, err := n.Journal.Locate(ctx, credential)
		switch {
		case errors.Is(err, journal.ErrUnknown):
			return err
		case err != nil:
			n.Log.Warn("cannot locate a traveler", "error", err)
			return errNoJournal
		case n.Atlas.Site(found.Traveler.Owner.Room) == nil:
			return errNoSuchRoom
		}
		err = n.ask(ctx, found.Traveler.Owner.Room, func(r *room.Room, done func(error)) { r.Resume(found, v.id, done) })
		if !errors.Is(err, room.ErrMoving) && !errors.Is(err, errParked) || !pause(ctx, locateRetry) {
			return err
		}
	}
}

// enrol puts a new traveler in the first room that has space, so friends meet.
func (n *Node) enrol(ctx context.Context, v visitor, credential [32]byte) (err error) {
	newcomer := room.Newcomer{Key: journal.Key("traveler:" + strings.ToLower(rand.Text())), Name: v.name, Credential: credential}
	err = errors.New("every world is locked")
	for _, site := range n.Atlas.Sites {
		if site.Blueprint.Level.Requires.Keepsake != "" {
			continue
		}
		err = n.ask(ctx, site.ID, func(r *room.Room, done func(error)) { r.Enrol(newcomer, v.id, done) })
		// After any other failure the traveler may have been stored, and must not be twice.
		if !errors.Is(err, room.ErrFull) && !errors.Is(err, errBusy) && !errors.Is(err, errElsewhere) && !errors.Is(err, errUnstartable) {
			return err
		}
	}
	if errors.Is(err, room.ErrFull) {
		return errors.New("every room is full")
	}
	return err
}

func hashOf(credential string, journey int) [32]byte {
	return sha256.Sum256(fmt.Appendf(nil, "%d/%s", journey, credential))
}

// sentence words an error for a player.
func sentence(err error) string {
	text := err.Error()
	return strings.ToUpper(text[:1]) + text[1:] + "."
}
