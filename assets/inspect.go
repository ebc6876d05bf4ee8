package assets

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/wayfare/wayfare/assets/internal/gltf"
	"github.com/wayfare/wayfare/assets/internal/inside"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/physics"
)

// Extent is the least box round something, and how many triangles it has.
type Extent struct {
	Min       [3]float32 `json:"min"`
	Max       [3]float32 `json:"max"`
	Triangles int        `json:"triangles"`
}

func extentOf(points []physics.Vec3, triangles int) Extent {
	b := boundsOf(points)
	// Adding zero turns -0 into 0.
	array := func(v physics.Vec3) [3]float32 { return [3]float32{v.X + 0, v.Y + 0, v.Z + 0} }
	return Extent{Min: array(b.low), Max: array(b.high), Triangles: triangles}
}

// InspectModel measures the default scene of a glTF or GLB file. The files that it
// names must be under the working directory if it is, and otherwise under its own.
func InspectModel(path string) (Extent, error) {
	folder, name := filepath.Dir(path), filepath.Base(path)
	if within, ok := fromWorkingDirectory(folder); ok {
		folder, name = ".", filepath.ToSlash(filepath.Join(within, name))
	}
	model, err := gltf.Read(inside.Folder(folder), name)
	if err != nil {
		return Extent{}, Problems{{Place: Place{File: path}, Message: err.Error()}}
	}
	return extentOf(verticesOf(model), len(model.Triangles)), nil
}

// fromWorkingDirectory returns the way down to a folder, without links.
func fromWorkingDirectory(folder string) (way string, ok bool) {
	here, _ := os.Getwd()
	if !filepath.IsAbs(folder) {
		folder = filepath.Join(here, folder)
	}
	here, _ = filepath.EvalSymlinks(here)
	folder, _ = filepath.EvalSymlinks(folder)
	way, err := filepath.Rel(here, folder)
	return way, err == nil && here != "" && folder != "" && filepath.IsLocal(way)
}

// InspectWorld measures each object of a world file where it starts, by its id.
// One that has a model is measured by that. Balls and capsules have no triangles.
func InspectWorld(path string) (map[string]Extent, error) {
	world, err := LoadWorld(path)
	if err != nil {
		return nil, err
	}
	extents, models := map[string]Extent{}, map[string]*gltf.Model{}
	for i := range world.Objects {
		o := &world.Objects[i]
		if o.Model == nil {
			extents[o.ID] = ExtentAt(o, o.Pose, nil)
			continue
		}
		model := models[o.Model.Asset]
		if model == nil {
			if model, err = gltf.Unpack(o.Model.Data); err != nil {
				return nil, fmt.Errorf("the model of %s: %w", o.ID, err)
			}
			models[o.Model.Asset] = model
		}
		extent := ExtentAt(o, o.Pose, verticesOf(model))
		extent.Triangles = len(model.Triangles)
		extents[o.ID] = extent
	}
	return extents, nil
}

// ModelPoints returns the vertices of a GLB's default scene. It must hold all that it needs.
func ModelPoints(glb []byte) ([]physics.Vec3, error) {
	model, err := gltf.Unpack(glb)
	if err != nil {
		return nil, err
	}
	return verticesOf(model), nil
}

// MeasureModel is [InspectModel] for such a GLB.
func MeasureModel(glb []byte) (Extent, error) {
	model, err := gltf.Unpack(glb)
	if err != nil {
		return Extent{}, err
	}
	return extentOf(verticesOf(model), len(model.Triangles)), nil
}

// ExtentAt measures an object at a pose: by the [ModelPoints] of its model if they are given, and otherwise by its shape.
func ExtentAt(o *level.Object, at physics.Pose, model []physics.Vec3) Extent {
	if model != nil {
		return extentOf(placement{pose: at.Mul(o.Model.Pose), scale: o.Model.Scale}.applyAll(model), 0)
	}
	parts := o.Parts
	if len(parts) == 0 {
		parts = []level.Part{{Size: o.Box, Pose: physics.Pose{Rotation: physics.IdentityQuat()}}}
	}
	var points []physics.Vec3
	var triangles int
	for i := range parts {
		outline, count := outlineOf(&parts[i], at.Mul(parts[i].Pose))
		points, triangles = append(points, outline...), triangles+count
	}
	return extentOf(points, triangles)
}

// outlineOf returns points that have the same box round them as a part at a pose.
func outlineOf(part *level.Part, pose physics.Pose) (points []physics.Vec3, triangles int) {
	half := part.Size.Scale(0.5)
	switch part.Form {
	case level.Hull:
		hull, _ := part.Shape() // It was made when the world was compiled.
		_, faces := hull.Triangles()
		return placement{pose, physics.Vec3{X: 1, Y: 1, Z: 1}}.applyAll(part.Points), len(faces)
	case level.Sphere, level.Capsule:
		radius := physics.Vec3{X: half.X, Y: half.X, Z: half.X}
		for _, end := range []float32{half.X - half.Y, half.Y - half.X} {
			centre := pose.Apply(physics.Vec3{Y: end})
			points = append(points, centre.Sub(radius), centre.Add(radius))
		}
		return points, 0
	default:
		for corner := range 8 {
			sign := func(bit int) float32 { return float32(corner>>bit&1*2 - 1) }
			points = append(points, pose.Apply(times(half, physics.Vec3{X: sign(0), Y: sign(1), Z: sign(2)})))
		}
		if part.Size != (physics.Vec3{}) { // An item may have no shape.
			triangles = 12
		}
		return points, triangles
	}
}
