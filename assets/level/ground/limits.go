package ground

import (
	"errors"
	"fmt"
	"slices"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/physics"
)

// maxPlace bounds every coordinate and height of a recipe or a brush. It is above what a world file allows.
const maxPlace = 200_000

// checkRecipe refuses what would break the arithmetic. A world file is held to more, but a level may come from elsewhere.
func checkRecipe(t *level.Terrain, sea *level.Sea) error {
	const maxGrass, maxTrees, maxHills = 400, 10, 2000
	switch h := t.Hills; {
	case t.Heights != nil && len(t.Heights) != t.SamplesX*t.SamplesZ:
		return errors.New("the heights do not fill the terrain")
	case slices.ContainsFunc(t.Heights, func(height float32) bool { return !within(height, -maxPlace, maxPlace) }):
		return fmt.Errorf("a height is not within %d m of 0", maxPlace)
	case h != nil && t.Heights != nil:
		return errors.New("the terrain has both hills and heights")
	case h != nil && !(within(h.Height, 0, maxHills) && within(h.Wavelength, 1, maxPlace)):
		return fmt.Errorf("hills %v m high and %v m apart are out of range", h.Height, h.Wavelength)
	case !within(t.Scatter.Grass, 0, maxGrass) || !within(t.Scatter.Trees, 0, maxTrees):
		return fmt.Errorf("%v tufts and %v trees on 100 m² are out of range", t.Scatter.Grass, t.Scatter.Trees)
	case len(t.Brushes) > level.MaxBrushes:
		return fmt.Errorf("the terrain has %d brushes; allowed: up to %d", len(t.Brushes), level.MaxBrushes)
	case len(t.Rivers) > 0 && (sea == nil || !within(sea.Level, -maxPlace, maxPlace)):
		return errors.New("a river needs water")
	}
	for i := range t.Brushes {
		if err := checkBrush(&t.Brushes[i]); err != nil {
			return err
		}
	}
	return checkCurves(t)
}

func checkCurves(t *level.Terrain) error {
	const least, most = 0.5, 200
	points := 0
	for i, r := range t.Roads {
		if !isCurve(r.Points) || !within(r.Width, least, most) || !within(r.Shoulder, least, most) || !within(r.Verge, 0, most) ||
			!slices.Contains(materials, r.Material) {
			return fmt.Errorf("the points, lengths or material of road %d are out of range", i)
		}
		points += len(r.Points)
	}
	for i, r := range t.Rivers {
		if !isCurve(r.Points) || !within(r.Width, least, most) || !within(r.Bank, least, most) {
			return fmt.Errorf("the points or lengths of river %d are out of range", i)
		}
		points += len(r.Points)
	}
	if points > level.MaxCurvePoints {
		return fmt.Errorf("the roads and rivers have %d points; allowed: up to %d", points, level.MaxCurvePoints)
	}
	return nil
}

func isCurve(points []physics.Vec3) bool {
	return len(points) >= 2 && !slices.ContainsFunc(points, func(p physics.Vec3) bool {
		return !within(max(abs(p.X), abs(p.Y), abs(p.Z)), 0, maxPlace)
	})
}
