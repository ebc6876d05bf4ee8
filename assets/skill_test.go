package assets

import (
	"testing"

	"github.com/wayfare/wayfare/assets/level"
)

const dig = `"brush": {"type": "crater", "radius": 3, "depth": 1}`

func skillsOf(skills string) string { return worldWith(`"terrain": {}, "skills": [` + skills + `]`) }

func TestASkillCompiles(t *testing.T) {
	world := mustLoad(t, skillsOf(`{"id": "dig", `+dig+`}, {"id": "blast", "label": "Blast", "range": 9, "cooldown": 0, "impulse": 4,
		"costs": {"powder": 1}, "damage": {"vigour": 2}, "requires": {"keepsake": "Seal"}, `+dig+`}`))
	brush := level.Brush{Radius: 3, Amount: 1}
	wantEqual(t, world.Skills, []level.Skill{
		{ID: "dig", Label: "dig", Range: 30, Cooldown: 1, Brush: brush},
		{
			ID: "blast", Label: "Blast", Range: 9, Brush: brush, Impulse: 4, Requires: level.Condition{Keepsake: "Seal"},
			Costs: []level.Resource{{Name: "powder", Count: 1}}, Damage: []level.Resource{{Name: "vigour", Count: 2}},
		},
	})
}

func TestSkillRefusals(t *testing.T) {
	refusals{
		worldWith(`"skills": [{"id": "a", ` + dig + `}]`):                 "skills[0].brush: there is no terrain to change",
		skillsOf(`{"id": "a"}`):                                           "skills[0].brush: is missing",
		skillsOf(`{"id": "a", ` + dig + `}, {"id": "a", ` + dig + `}`):    "skills[1].id",
		skillsOf(`{"id": "a", "costs": {"oil": 0}, ` + dig + `}`):         "skills[0].costs.oil: 0 is out of range",
		skillsOf(`{"id": "a", "requires": {"flag": "lit"}, ` + dig + `}`): "skills[0].requires.flag: nothing in this world grants",
	}.check(t)
}
