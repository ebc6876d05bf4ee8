package room

// admission is the places that the lobby has reserved.
type admission struct{}

func (a *admission) idle() bool { return true }

func (r *Room) reviewAdmission() {}
