package room

// Meter hears what a room spends its time on, and has the clock that the room lacks. No method may block.
type Meter interface {
	// Phase says which part of the tick runs from now on.
	Phase(name string)
	// Code says which author's code runs within it, or "" for none.
	Code(name string)
	// Staged begins a lasting change, and Departed a crossing from this room.
	Staged() (settled func())
	Departed() (settled func())
	// Crossed or Refused ends a crossing.
	Crossed()
	Refused(reason string, departed bool)
}

// Activation is the phase in which a committed change is switched on.
const Activation = "activation"

type unmetered struct{}

func (unmetered) Phase(string)         {}
func (unmetered) Code(string)          {}
func (unmetered) Staged() func()       { return func() {} }
func (unmetered) Departed() func()     { return func() {} }
func (unmetered) Crossed()             {}
func (unmetered) Refused(string, bool) {}
