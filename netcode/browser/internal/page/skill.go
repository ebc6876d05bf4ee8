package page

import (
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/netcode"
)

func describeSkills(skills []level.Skill) (described []any) {
	for _, s := range skills {
		described = append(described, Object{
			"id": s.ID, "label": s.Label, "range": s.Range, "cooldown": s.Cooldown,
			"radius": s.Brush.Radius, "blasts": s.Brush.Kind == level.Crater,
		})
	}
	return described
}

func describeCast(c netcode.Cast) Object {
	return Object{
		"type": "cast", "number": float64(c.Number), "skill": c.Skill, "caster": c.Caster, "from": triple(c.From), "at": triple(c.At),
	}
}

func describeImpact(i netcode.Impact) Object {
	return Object{"type": "impact", "number": float64(i.Number), "skill": i.Skill, "at": triple(i.At), "radius": i.Radius}
}
