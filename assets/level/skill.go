package level

// Skill is something that a player can do to the ground at a distance.
type Skill struct {
	ID, Label string
	Range     float32 // from the caster's feet, m
	Cooldown  float32 // s
	Costs     []Resource
	Requires  Condition
	// Brush is put where the skill is cast. A Flatten's Amount counts from the ground there.
	Brush Brush
	// Impulse is the speed, in m/s, that a loose body at the centre gains, away from it and up.
	Impulse float32
	// Damage is taken from each traveler within the brush, as far as they have it.
	Damage []Resource
}

func (s *Skill) fields(c *codec) {
	c.text(1, &s.ID)
	c.text(2, &s.Label)
	c.floats(3, &s.Range)
	c.floats(4, &s.Cooldown)
	list(c, 5, &s.Costs)
	c.record(6, &s.Requires)
	c.record(7, &s.Brush)
	c.floats(8, &s.Impulse)
	list(c, 9, &s.Damage)
}

const skillMagic = "WFS"

// Encode returns the skill's binary form. A cast keeps it, so that it happens as it was accepted.
func (s *Skill) Encode() []byte { return encode(skillMagic, s) }

// DecodeSkill reads what [Skill.Encode] wrote, in this version or an earlier one.
func DecodeSkill(encoded []byte) (*Skill, error) { return decode[Skill](skillMagic, "skill", encoded) }

// Skill returns the skill with the given id, or nil.
func (l *Level) Skill(id string) *Skill {
	for i := range l.Skills {
		if l.Skills[i].ID == id {
			return &l.Skills[i]
		}
	}
	return nil
}
