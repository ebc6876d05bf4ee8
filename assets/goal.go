package assets

import (
	"regexp"
	"slices"

	"github.com/wayfare/wayfare/assets/internal/schema"
	"github.com/wayfare/wayfare/assets/level"
)

type goalFile struct {
	schema.Node
	Text     label         `json:"text" required:"true"`
	Position [3]coordinate `json:"position"`
	Keepsake keptName      `json:"keepsake"`
	Item     thingID       `json:"item"`
	Seated   bool          `json:"seated"`
}

var (
	controlInText = regexp.MustCompile(`\{(\w*)\}`)
	// controlNames are those of Control, in assets/client/src/input/labels.ts.
	controlNames = []string{"move", "look", "jump", "interact", "handbrake", "view", "cast", "skill", "chat", "menu"}
)

func compileGoals(files []goalFile) (goals []level.Goal) {
	for i := range files {
		f := &files[i]
		for _, named := range controlInText.FindAllStringSubmatch(string(f.Text), -1) {
			if !slices.Contains(controlNames, named[1]) {
				f.At("text").Reportf("there is no control %q%s", named[1], schema.Alternatives(named[1], controlNames))
			}
		}
		goals = append(goals, level.Goal{
			Text: string(f.Text), At: vec3(f.Position), Marked: f.Has("position"), Keepsake: string(f.Keepsake), Item: string(f.Item), Seated: f.Seated,
		})
	}
	return goals
}
