package room

// ledger holds the game's changes and readings of the store until each is answered.
type ledger struct {
	open int
}

func (l *ledger) idle() bool { return l.open == 0 }
