package assets

import (
	"cmp"

	"github.com/wayfare/wayfare/assets/internal/schema"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/assets/level/ground"
)

type skillFile struct {
	schema.Node
	ID       thingID          `json:"id" required:"true"`
	Label    label            `json:"label"`
	Range    float32          `json:"range" range:"0.1 1000" default:"30"`
	Cooldown float32          `json:"cooldown" range:"0 3600" default:"1"`
	Costs    map[string]count `json:"costs" count:"0 16"`
	Requires conditionFile    `json:"requires"`
	Brush    brushFile        `json:"brush" required:"true"`
	Impulse  float32          `json:"impulse" range:"0 50"`
	Damage   map[string]count `json:"damage" count:"0 16"`
}

func compileSkills(files []skillFile, terrain *level.Terrain) (skills []level.Skill) {
	ids := uniqueIDs{}
	for i := range files {
		f := &files[i]
		if !f.Exists() {
			continue
		}
		ids.claim(string(f.ID), f.At("id"))
		skill := level.Skill{
			ID: string(f.ID), Label: cmp.Or(string(f.Label), string(f.ID)), Range: f.Range, Cooldown: f.Cooldown,
			Costs: resourcesOf(f.At("costs"), f.Costs), Requires: f.Requires.compile(),
			Brush: f.Brush.compile(), Impulse: f.Impulse, Damage: resourcesOf(f.At("damage"), f.Damage),
		}
		if skills = append(skills, skill); f.Has("brush") && f.Sound("brush") {
			checkBrush(f.At("brush"), skill.Brush, terrain)
		}
	}
	return skills
}

// checkBrush reports a brush that a room with the terrain would always refuse.
func checkBrush(at schema.Node, brush level.Brush, terrain *level.Terrain) {
	if terrain == nil {
		at.Reportf("there is no terrain to change; allowed: only in a world with a terrain")
		return
	}
	// Only the grid matters. If that is wrong, it has been reported.
	grid := level.Terrain{SamplesX: terrain.SamplesX, SamplesZ: terrain.SamplesZ, Cell: terrain.Cell}
	if g, err := ground.New(&level.Level{Terrain: &grid}); err == nil {
		if err := g.Check(brush); err != nil {
			at.Reportf("%v; allowed: a brush on the terrain, and within its limits", err)
		}
	}
}

type craterFile struct {
	schema.Node
	Position [3]coordinate `json:"position" required:"true"`
	Radius   float32       `json:"radius" range:"0.1 256" default:"3"`
	Depth    float32       `json:"depth" range:"0 100" default:"1"`
}

// compile returns nil for a step without one.
func (f *craterFile) compile(names *cast) *level.Brush {
	if f == nil {
		return nil
	}
	at := vec3(f.Position)
	brush := level.Brush{Kind: level.Crater, X: at.X, Z: at.Z, Radius: f.Radius, Amount: f.Depth}
	if world, ok := names.worldOf(names.firstRoom); ok && f.Has("position") && f.Sound("position", "radius", "depth") {
		checkBrush(f.Node, brush, names.worlds[world].level.Terrain)
	}
	return &brush
}
