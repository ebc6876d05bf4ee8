package lobby

import (
	"context"
	"time"

	"github.com/wayfare/wayfare/internal/host"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/node"
	"github.com/wayfare/wayfare/server/internal/room"
)

const (
	// firstSnapshotWait is how long a join may take before it is held against the room.
	firstSnapshotWait = 10 * time.Second
	complaintPatience = time.Second
	reassureEvery     = 400 * time.Millisecond
)

var errLapsed = Refuse(Unavailable, "That ticket has been used, or its place is no longer held: ask the lobby for another.")

// Play serves one player's connection until it ends.
func (l *Lobby) Play(conn host.Conn) {
	session := host.NewSession(host.Options{Build: l.config.Build, Tolerates: l.peers.hasRun, Log: l.config.Log, Rules: l.config.Atlas.Rules})
	id, leave, err := l.config.Node.Register(session)
	if err != nil {
		l.turnAway(session, err)
		session.Serve(conn, func(context.Context, host.Hello) {})
		return
	}
	defer leave()
	session.Serve(conn, func(ctx context.Context, hello host.Hello) {
		if err := l.attend(ctx, session, id, hello.Ticket); err != nil && ctx.Err() == nil {
			l.turnAway(session, err)
		}
	})
}

func (l *Lobby) turnAway(session *host.Session, err error) {
	refusal := l.Explain(err)
	session.Close(refusal.Message, refusal.Retry)
}

// attend brings a session to its ticket's room, and has the gatekeeper watch it until it ends, as ctx does.
func (l *Lobby) attend(ctx context.Context, session *host.Session, id room.SessionID, presented string) error {
	t, err := l.check(presented)
	if err != nil {
		return err
	}
	stop, err := l.watch(ctx, session, t)
	if err != nil {
		return err
	}
	defer stop()
	deadline, err := l.join(ctx, session, id, t)
	if err != nil && (deadline.IsZero() || time.Now().Before(deadline)) {
		return err
	}
	if pause(ctx, time.Until(deadline)) && session.Traffic().Sent == 0 {
		return l.complain(ctx, t)
	}
	<-ctx.Done()
	return nil
}

func (l *Lobby) watch(ctx context.Context, session *host.Session, t *ticket) (stop func(), err error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	err = l.Consult(ctx, func() (err error) {
		stop, err = l.config.Gatekeeper.Watch(ctx, t.Pass, func(reason string) { session.Close(reason, false) })
		return err
	})
	return stop, err
}

// join waits its turn and asks the room. It returns when the first snapshot is due, unless the room was never asked.
func (l *Lobby) join(ctx context.Context, session *host.Session, id room.SessionID, t *ticket) (deadline time.Time, err error) {
	waiting, joined := context.WithTimeout(ctx, ticketLasts)
	defer joined()
	go func() {
		// Or the client would dial again, and so go to the back of the queue.
		for pause(waiting, reassureEvery) {
			session.Reassure()
		}
	}()
	if t.standing != room.Awake {
		end, err := l.landings.take(waiting)
		if err != nil {
			return deadline, err
		}
		defer end()
	}
	deadline = time.Now().Add(firstSnapshotWait)
	asking, cancel := context.WithDeadline(ctx, deadline)
	defer cancel()
	return deadline, l.admit(asking, t, id)
}

func (l *Lobby) check(presented string) (*ticket, error) {
	switch t := l.tickets.read(presented); {
	case t == nil || t.region != l.config.Atlas.Region:
		return nil, Refuse(BadRequest, "This connection has no ticket from this region's lobby.")
	case time.Now().After(t.expires):
		return nil, Refuse(Unavailable, "That ticket has expired: ask the lobby for another.")
	case outlived(t, l.config.Node.Room(t.Room)):
		return nil, errLapsed
	default:
		return t, nil
	}
}

// outlived reports whether a ticket's epoch is known to be over. Asking its room would start it only to hear so.
func outlived(t *ticket, status node.RoomStatus) bool {
	return status.Epoch > t.epoch || status.Epoch == t.epoch && status.State == node.Parked
}

// admit spends a ticket.
func (l *Lobby) admit(ctx context.Context, t *ticket, id room.SessionID) error {
	request := &room.Request{
		Verb: room.Admit, Traveler: t.Traveler, Standing: t.standing, Release: t.release, Epoch: t.epoch, Number: t.number,
		Session: id, Name: t.name, Credential: t.Credential,
	}
	for {
		answer, err := l.ask(ctx, t.Room, request)
		switch {
		case err != nil:
			return err
		case answer.Outcome == room.RowsWanted:
			if request.Things, err = l.dormantThings(ctx, t); err != nil {
				return err
			}
		case answer.Outcome != room.Moving:
			return verdictOf(answer)
		case !pause(ctx, movingRetry):
			return errMoving
		}
	}
}

func (l *Lobby) dormantThings(ctx context.Context, t *ticket) (things []journal.Thing, err error) {
	err = l.Consult(ctx, func() error {
		found, err := l.config.Journal.Whereabouts(ctx, t.Traveler)
		if err == nil && (!found.Traveler.Dormant || found.Traveler.Owner.Room != t.Room) {
			return errLapsed
		}
		things = found.Things()
		return err
	})
	return things, err
}

func verdictOf(answer room.Answer) error {
	switch answer.Outcome {
	case room.Granted:
		return nil
	case room.Full:
		return Refuse(Full, "That room is full.")
	case room.Superseded:
		return Refuse(Forbidden, room.Replaced)
	case room.Refused:
		return Refuse(Forbidden, "You cannot join: "+answer.Reason+".")
	case room.Failed:
		return Refuse(Unavailable, "You cannot join: "+answer.Reason+".")
	default:
		return errLapsed
	}
}

// complain tells a room that it has let nobody in, and returns what the player is to hear.
func (l *Lobby) complain(ctx context.Context, t *ticket) error {
	ctx, cancel := context.WithTimeout(ctx, complaintPatience)
	defer cancel()
	answer, err := l.ask(ctx, t.Room, &room.Request{Verb: room.Complain, Epoch: t.epoch})
	if err == nil && answer.Outcome == room.Recycling {
		return Refuse(Unavailable, "The room is not letting anyone in, and is being restarted.")
	}
	return Refuse(Unavailable, "The room did not answer within 10 s.")
}
