package level

// Course is one of a world file's routes: a way across the ground, for agents to follow.
// It has no effect on the simulation.
type Course struct {
	ID, Label string
	Width     float32      // the room that there is for passing, m
	Points    [][2]float32 // x and z, joined by straight legs
}

func (r *Course) fields(c *codec) {
	c.text(1, &r.ID)
	c.text(2, &r.Label)
	c.floats(3, &r.Width)
	c.pairs(4, &r.Points)
}

// Course returns the course with the given id, or nil.
func (l *Level) Course(id string) *Course {
	for i := range l.Courses {
		if l.Courses[i].ID == id {
			return &l.Courses[i]
		}
	}
	return nil
}
