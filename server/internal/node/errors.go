package node

import (
	"errors"
	"fmt"
	"strings"

	"github.com/wayfare/wayfare/server/internal/mesh"
)

// Why a room cannot be reached. Each is worded for players, and is the same from any node.
var (
	// ErrBusy means that maxActiveRooms is reached, and that no room can be parked.
	ErrBusy = errors.New("the region is busy: it is running as many rooms as it may")
	// ErrNoJournal means that the database is away.
	ErrNoJournal = errors.New("the journal does not answer")
	// ErrNoAnswer means that the room or its node was silent or stopped. It may have acted on the request.
	ErrNoAnswer = errors.New("the room does not answer")
	// ErrStopping means that this node is draining or has stopped.
	ErrStopping = errors.New("the server is stopping")
	// ErrCutOff means that this node has stepped aside, as it cannot reach the others.
	ErrCutOff = errors.New("the server is cut off from the rest of its region")
	// ErrNoNode means that none of the nodes that the room's world names is up.
	ErrNoNode = errors.New("no server that may run the room is up")
	// ErrUnstartable means that the room's save or release cannot be used.
	ErrUnstartable = errors.New("the room cannot be started, and the server's log says why")
	// ErrNoSuchRoom means that the region has no room with the id.
	ErrNoSuchRoom = errors.New("there is no such room")
)

var (
	// errElsewhere means that a room is not where it was looked for.
	errElsewhere = errors.New("the room is running on another server")
	// errNoSpareSlot ends a runner that only a window asked for.
	errNoSpareSlot = errors.New("the region has no slot to spare")
	// errMoved ends a runner whose room now runs on its successor.
	errMoved = errors.New("the room has moved to another server")
	// errLost ends a runner whose room another node has taken over. It must not save.
	errLost = errors.New("the room has been taken over by another server")
	// errAbandoned ends a runner in good order, players and all, as its node steps aside.
	errAbandoned = errors.New("the room is moving to another server")
)

// aboutTheRoom are the errors that would be the same on any node.
var aboutTheRoom = []error{ErrBusy, ErrNoNode, ErrUnstartable, ErrNoSuchRoom, ErrNoAnswer}

func isAny(err error, kinds ...error) bool {
	for _, kind := range kinds {
		if errors.Is(err, kind) {
			return true
		}
	}
	return false
}

// isElsewhere reports whether a runner ended because its room is another node's.
func isElsewhere(cause error) bool { return isAny(cause, errElsewhere, errMoved, errLost) }

// fromRunner words why a runner gave no answer, for whoever asked.
func fromRunner(err error) error {
	switch {
	case isElsewhere(err), isAny(err, errParked, errAbandoned, errNoSpareSlot):
		return errElsewhere
	case isAny(err, aboutTheRoom...), isAny(err, ErrStopping, ErrNoJournal, ErrCutOff):
		return err
	default:
		return fmt.Errorf("%w: %w", ErrNoAnswer, err)
	}
}

// fromPeer turns the failure of a call back into one of this package's errors.
// A peer's own troubles mean only that the room will be found on another.
func fromPeer(err error) error {
	if err == nil {
		return nil
	}
	remote, answered := errors.AsType[mesh.RemoteError](err)
	if !answered {
		return ErrNoAnswer // The cause names addresses, and is in the mesh's log.
	}
	for _, kind := range aboutTheRoom {
		if rest, is := strings.CutPrefix(string(remote), kind.Error()); is {
			return fmt.Errorf("%w%s", kind, rest)
		}
	}
	return errElsewhere
}
