package host

import "github.com/wayfare/wayfare/netcode/internal/protocol"

// maxQueuedCommands is how many of a client's commands wait for their ticks, which take one each.
const maxQueuedCommands = 32

// Command is something that a player asks for from a menu. Its text is theirs, and unchecked.
type Command = protocol.Command

// Verb is what a [Command] asks for.
type Verb = protocol.Verb

// The verbs of a [Command].
const (
	Visit        = protocol.Visit
	ReportFailed = protocol.ReportFailed
	ReportStaged = protocol.ReportStaged
	Drop         = protocol.Drop
	HandOver     = protocol.HandOver
	CallHome     = protocol.CallHome
	Cast         = protocol.Cast
	Invite       = protocol.Invite
	Accept       = protocol.Accept
	Decline      = protocol.Decline
	LeaveParty   = protocol.LeaveParty
	ListWorlds   = protocol.ListWorlds
	ListRooms    = protocol.ListRooms
	OpenMap      = protocol.OpenMap
	CloseMap     = protocol.CloseMap
	ChooseWorld  = protocol.ChooseWorld
)

func (s *Session) queueCommand(command Command) {
	select {
	case s.commands <- command:
	default:
		s.fault(flooding)
	}
}

// NextCommand returns the oldest of the player's commands, if one waits.
func (v *Viewer) NextCommand() (command Command, ok bool) {
	select {
	case command = <-v.session.commands:
		return command, true
	default:
		return command, false
	}
}
