package host

import "github.com/wayfare/wayfare/internal/protocol"

// What a game shows a player.
type (
	// Board is what stays on a player's screen.
	Board = protocol.Board
	// Caption is a label or a button.
	Caption = protocol.Caption
	// Cue is a sound or an effect that is played once.
	Cue = protocol.Cue
)

// Screen remembers which client was last sent a player's board.
type Screen struct {
	viewer *Viewer
	entry  uint32
}

// Blank reports whether a client has entered the room since it was last sent a board.
func (s *Screen) Blank(v *Viewer) bool { return s.viewer != v || s.entry != v.entries }

// Send sends cues, and a board unless that is nil. It keeps neither, and
// reports false if the client is too far behind.
func (s *Screen) Send(v *Viewer, board *Board, cues []Cue) bool {
	if !v.keepingUp() {
		return false
	}
	if board != nil {
		s.viewer, s.entry = v, v.entries
	}
	v.session.send(v.hop, protocol.Show{Board: board, Cues: cues})
	return true
}
