package level

// Movement is how travelers move in a world, and how everything in it falls.
type Movement struct {
	WalkSpeed, JumpSpeed float32 // m/s
	Gravity              float32 // m/s²
}

func (m *Movement) fields(c *codec) {
	c.floats(1, &m.WalkSpeed)
	c.floats(2, &m.JumpSpeed)
	c.floats(3, &m.Gravity)
	c.require(min(m.WalkSpeed, m.JumpSpeed) >= 0 && max(m.WalkSpeed, m.JumpSpeed) <= 30, "a speed of movement out of range")
	c.require(m.Gravity >= 0.5 && m.Gravity <= 50, "gravity out of range")
}
