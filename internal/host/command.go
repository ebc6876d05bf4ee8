package host

import "github.com/wayfare/wayfare/internal/protocol"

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
	Choose       = protocol.Choose
	Say          = protocol.Say
	Chat         = protocol.Chat
)

func (s *Session) queueCommand(command Command) {
	s.route.lock.Lock()
	defer s.route.lock.Unlock()
	s.pass(command)
}

// takeCommands empties the queue. Each command is taken either here or by a room, and never by both.
func (s *Session) takeCommands() (unread []protocol.Message) {
	takeAll(s.commands, func(command Command) { unread = append(unread, command) })
	return unread
}

// queueDoubt keeps only the newest, for the room.
func (s *Session) queueDoubt(doubt protocol.Doubt) {
	if line := s.route.line.Load(); line != nil {
		line.outbox.add(s, note{kind: noteSaid, said: []protocol.Message{doubt}})
		return
	}
	takeAll(s.doubts, func(protocol.Doubt) {})
	s.doubts <- doubt // Nobody else sends.
}

// NextCommand returns the oldest of the player's commands, if one waits.
func (v *Viewer) NextCommand() (command Command, ok bool) {
	select {
	case command = <-v.session.commands:
		return command, v.affords(&command)
	default:
		return command, false
	}
}
