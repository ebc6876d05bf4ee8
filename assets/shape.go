package assets

import (
	"slices"
	"strings"

	"github.com/wayfare/wayfare/assets/internal/schema"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/physics"
)

// formFile is the convex shapes, of which an object or a part has one.
type formFile struct {
	Box     [3]float32   `json:"box" range:"0.001 100000"`
	Sphere  float32      `json:"sphere" range:"0.001 10000"`
	Capsule [2]float32   `json:"capsule" range:"0.001 10000"`
	Hull    [][3]float32 `json:"hull" range:"-10000 10000" count:"4 64"`
}

type partFile struct {
	schema.Node
	formFile
	Position [3]float32 `json:"position" range:"-10000 10000"`
	Rotation [3]angle   `json:"rotation"`
}

// maxDynamicSize keeps a body's inertia within what 32-bit floats can solve.
const maxDynamicSize = 200

var (
	partShapes   = []string{"box", "sphere", "capsule", "hull"}
	objectShapes = append(slices.Clip(partShapes), "parts", "generator")
)

// shapeField returns which of the shapes a node has, or "" if it has none that is sound.
func shapeField(n schema.Node, shapes []string, required bool) string {
	given := slices.DeleteFunc(slices.Clone(shapes), func(name string) bool { return !n.Has(name) })
	switch {
	case len(given) == 0 && required:
		n.ReportMissing("box", "full sizes like [1, 1, 1], or one of "+strings.Join(shapes[1:], ", ")+"; only an item or an object with a model needs no shape")
	case len(given) > 1:
		n.At(given[1]).Reportf("conflicts with %s; allowed: one shape, which may be an object's parts", given[0])
	case len(given) == 1 && n.Sound(given[0]):
		return given[0]
	}
	return ""
}

// compile returns the form as a part, placed so that its own origin is at zero.
func (f *formFile) compile(n schema.Node, field string) (part level.Part, ok bool) {
	part.Pose.Rotation = physics.IdentityQuat()
	switch field {
	case "box":
		part.Size = vec3(f.Box)
	case "sphere":
		part.Form, part.Size = level.Sphere, physics.Vec3{X: 2, Y: 2, Z: 2}.Scale(f.Sphere)
	case "capsule":
		width, height := 2*f.Capsule[0], f.Capsule[1]
		if height < width {
			n.At(field).Reportf("a height of %v is less than its two caps; allowed: [radius, total height] with a height of at least %v", height, width)
			return part, false
		}
		part.Form, part.Size = level.Capsule, physics.Vec3{X: width, Y: height, Z: width}
	case "hull":
		points := make([]physics.Vec3, len(f.Hull))
		for i, point := range f.Hull {
			points[i] = vec3(point)
		}
		part, err := hullPart(points)
		if err != nil {
			n.At(field).Reportf("%v; allowed: 4 to 64 points that enclose some space", err)
		}
		return part, err == nil
	default:
		return part, false
	}
	return part, true
}

// hullPart takes over some points, and moves them to be about their hull's centre.
func hullPart(points []physics.Vec3) (level.Part, error) {
	part := level.Part{Form: level.Hull, Points: points}
	hull, err := part.Shape()
	if err != nil {
		return part, err
	}
	part.Size, part.Pose = hull.Size(), physics.Pose{Position: hull.Centre(), Rotation: physics.IdentityQuat()}
	for i := range part.Points {
		part.Points[i] = part.Points[i].Sub(hull.Centre())
	}
	return part, nil
}

// compileShape sets an object's box or parts, and moves its pose to their centre of mass.
func (f *objectFile) compileShape(o *level.Object) {
	field := shapeField(f.Node, objectShapes, !f.Has("item") && !f.Has("model"))
	if field != "" && field != "box" && (f.Has("vehicle") || f.Has("prop")) {
		f.At(field).Reportf("a vehicle's deck and a prop are fitted to a box; allowed: box")
	}
	if f.Has("parameters") && !f.Has("generator") {
		f.At("parameters").Reportf("are for a generator; allowed: only together with generator")
	}
	switch field {
	case "box":
		o.Box = vec3(f.Box)
	case "generator":
		f.compileGenerated(o)
	default:
		if o.Parts = f.compileParts(field); o.Parts != nil {
			centreParts(o, f.At(field))
		}
	}
	f.checkDynamicSize(o, f.At(field))
}

func (f *objectFile) checkDynamicSize(o *level.Object, shape schema.Node) {
	if largest := max(o.Box.X, o.Box.Y, o.Box.Z); largest > maxDynamicSize && f.isDynamic() {
		shape.Reportf("%v is too large for a dynamic object; allowed: at most %v a side", largest, maxDynamicSize)
	}
}

// compileParts returns nil after a problem.
func (f *objectFile) compileParts(field string) (parts []level.Part) {
	if field != "parts" {
		if part, ok := f.formFile.compile(f.Node, field); ok {
			parts = append(parts, part)
		}
		return parts
	}
	return compileParts(f.Parts)
}

// compileParts returns nil after a problem.
func compileParts(files []partFile) (parts []level.Part) {
	for i := range files {
		p := &files[i]
		if part, ok := p.compile(p.Node, shapeField(p.Node, partShapes, p.Exists())); ok {
			part.Pose = physics.Pose{Position: vec3(p.Position), Rotation: physics.QuatFromEuler(vec3(p.Rotation))}.Mul(part.Pose)
			parts = append(parts, part)
		}
	}
	if len(parts) < len(files) {
		return nil
	}
	return parts
}

func centreParts(o *level.Object, n schema.Node) {
	centre := o.Parts[0].Pose.Position
	if len(o.Parts) > 1 {
		if whole, err := o.Shape(); err == nil {
			centre = whole.Centre()
		}
	}
	for i := range o.Parts {
		o.Parts[i].Pose.Position = o.Parts[i].Pose.Position.Sub(centre)
	}
	whole, err := o.Shape()
	if err != nil {
		n.Reportf("%v; allowed: a shape that encloses some space", err)
		return
	}
	o.Box, o.Pose.Position = whole.Size(), o.Pose.Apply(centre)
}
