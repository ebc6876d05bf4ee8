package room

// accessJournal is what a room asks the journal about its players' access.
type accessJournal interface{}

// access is what the room knows of where its players may go.
type access struct{}

func (r *Room) reviewAccess() { _ = r.access }
