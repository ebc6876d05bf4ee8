package page

// A survey is a run of float32s, read by assets/client/src/core/ground.ts:
//
//	of the surface = sample..., x running fastest, with a border of one all round
//	sample         = height, metres to a road's edge, bed, shoulder, paint, bare (each from 0 to 1),
//	                 road material, paint material (places in the terrain's materials)
//	of plants      = plant...
//	plant          = position (3), variety

import (
	"math"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/assets/level/ground"
	"github.com/wayfare/wayfare/netcode"
)

// Subject is what a survey is of.
type Subject int32

// The subjects, as the page numbers them.
const (
	Surface Subject = iota
	Grass
	Trees
)

// land is a room's newest ground, and the routes across it.
type land struct {
	*ground.Ground
	courses []level.Course
}

// Survey appends what lies in an area of a room's ground, as of the last view. Only the surface has a stride.
func (r *roster) Survey(survey []float32, room uint32, subject Subject, area ground.Area, stride int) []float32 {
	g, known := r.grounds[room]
	if !known {
		return survey
	}
	switch subject {
	case Grass:
		return appendPlants(survey, g.Grass(area))
	case Trees:
		return appendPlants(survey, offCourses(g.Trees(area), g.courses))
	default:
		return appendSheet(survey, g.Sheet(area, stride))
	}
}

// Height returns the height of a room's ground at a place, or minus infinity where it has none.
func (r *roster) Height(room uint32, x, z float32) float32 {
	if g, known := r.grounds[room]; known {
		if height, ok := g.Terrain().Height(x, z); ok {
			return height
		}
	}
	return float32(math.Inf(-1))
}

// noteGround tells the page what of a room's ground has changed. While the next is being fetched, the last one stands.
func (r *roster) noteGround(room uint32, scene *netcode.Scene) {
	g, before := scene.Ground, r.grounds[room].Ground
	if g == nil || g == before || scene.Level == nil {
		return
	}
	r.grounds[room] = land{g, scene.Level.Courses}
	changed := []any{}
	if before != nil {
		for _, a := range g.Changes(before) {
			changed = append(changed, []any{a.X, a.Z, a.X + a.Cells, a.Z + a.Cells})
		}
	}
	r.publish(Object{"type": "ground", "handle": room, "version": float64(g.Version()), "changed": changed})
}

func appendSheet(survey []float32, sheet *ground.Sheet) []float32 {
	share := func(of uint8) float32 { return float32(of) / math.MaxUint8 }
	for i, s := range sheet.Surfaces {
		survey = append(survey, sheet.Heights[i], s.RoadEdge, share(s.Bed), share(s.Shoulder), share(s.Paint), share(s.Bare),
			float32(s.RoadMaterial), float32(s.PaintMaterial))
	}
	return survey
}

func appendPlants(survey []float32, plants []ground.Plant) []float32 {
	for _, p := range plants {
		survey = append(survey, p.Position.X, p.Position.Y, p.Position.Z, p.Variety)
	}
	return survey
}

func describeTerrain(t *level.Terrain) Object {
	var materials []any
	for _, name := range level.Materials() {
		materials = append(materials, name)
	}
	return Object{
		"samplesX": t.SamplesX, "samplesZ": t.SamplesZ, "cell": t.Cell, "look": describeLook(t.Look),
		"materials": materials, "grass": t.Scatter.Grass, "trees": t.Scatter.Trees,
	}
}
