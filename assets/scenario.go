package assets

import (
	"github.com/wayfare/wayfare/assets/internal/schema"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/physics"
)

// ScenarioInstances is the number of rooms that each world of a scenario has.
const ScenarioInstances = 2

// Scenario is a script of inputs, for running worlds headless.
type Scenario struct {
	Worlds      []*level.Level // at least one; travelers start in the first room of the first
	CommitDelay float64        // how long a commit takes, in simulated seconds
	Travelers   []Traveler
	Steps       []Step
}

// Traveler is a player of a scenario.
type Traveler struct {
	Name     string
	Position *physics.Vec3 // at the feet; nil: at the spawn
	Yaw      *float32      // nil: the spawn's
}

type scenarioFile struct {
	schema.Node
	headerFile
	Worlds      []schema.Either[fileName, worldFile] `json:"worlds" required:"true" count:"1 1000"`
	CommitDelay float64                              `json:"commitDelay" range:"0 3600"`
	Travelers   []travelerFile                       `json:"travelers" count:"0 1024"`
	Steps       []stepFile                           `json:"steps" count:"0 1000000"`
}

type travelerFile struct {
	schema.Node
	Name     travelerName   `json:"name" required:"true"`
	Position *[3]coordinate `json:"position"`
	Yaw      *angle         `json:"yaw"`
}

// LoadScenario reads a scenario file and compiles its worlds.
func LoadScenario(path string) (*Scenario, error) {
	return load(path, kindScenario, (*loader).scenario)
}

func (l *loader) scenario(root schema.Node) *Scenario {
	f := schema.Decode[scenarioFile](root)
	scenario := &Scenario{CommitDelay: f.CommitDelay}
	names := cast{movers: map[string][]string{}}
	scenario.Worlds, names.worlds = l.scenarioWorlds(f)
	if len(scenario.Worlds) > 0 {
		names.firstRoom = roomName(scenario.Worlds[0].ID, 1)
	}
	taken := uniqueIDs{}
	for _, t := range f.Travelers {
		names.unnamed = names.unnamed || t.Name == ""
		if !taken.claim(string(t.Name), t.At("name")) {
			continue
		}
		traveler := Traveler{Name: string(t.Name), Yaw: (*float32)(t.Yaw)}
		if t.Position != nil {
			traveler.Position = new(vec3(*t.Position))
		}
		scenario.Travelers = append(scenario.Travelers, traveler)
		names.travelers = append(names.travelers, traveler.Name)
	}
	for i := range f.Steps {
		scenario.Steps = append(scenario.Steps, f.Steps[i].compile(&names))
	}
	return scenario
}

func (l *loader) scenarioWorlds(f *scenarioFile) ([]*level.Level, atlas) {
	var levels []*level.Level
	var all []hosted
	worlds := atlas{}
	for i, source := range f.Worlds {
		at, w := f.At("worlds").Index(i), hosted{instances: ScenarioInstances}
		if source.Second != nil {
			w.world = source.Second.compile(&workshop{folder: folderOf(at.Place().File)})
		} else if source.First != nil && *source.First != "" {
			w.world = l.worldNamedBy(at, *source.First)
		}
		worlds.add(l, w, at.Place())
		if w.world != nil {
			all, levels = append(all, w), append(levels, w.level)
		}
	}
	for _, w := range all {
		l.link(w, worlds)
	}
	return levels, worlds
}
