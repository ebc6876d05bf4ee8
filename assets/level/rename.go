package level

import "slices"

// Renamed returns the level under another id. Routes that stayed within it still do.
func (l *Level) Renamed(id string) *Level {
	if id == l.ID {
		return l
	}
	renamed := *l
	renamed.ID, renamed.Doorways = id, slices.Clone(l.Doorways)
	for i := range renamed.Doorways {
		if to := &renamed.Doorways[i].To; to.World == l.ID {
			to.World = id
		}
	}
	return &renamed
}
