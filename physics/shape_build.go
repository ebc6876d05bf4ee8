package physics

import (
	"errors"
	"strconv"

	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/shape"
)

// The limits on shapes.
const (
	// MaxHullPoints is the most points that a hull is made from.
	MaxHullPoints = 1 << 16
	// MaxHullVertices is the most of those that may be its corners.
	MaxHullVertices = shape.MaxHullVertices
	// MaxParts is the most parts in a compound, counting those of the compounds in it, which may nest to any depth.
	MaxParts = 1024
	// MaxMeshTriangles is the most triangles that a mesh is made from.
	MaxMeshTriangles = 1 << 20
	// MaxMeshVertices is the most vertices that a mesh is made from.
	MaxMeshVertices = 3 * MaxMeshTriangles
)

// NewHull returns the least convex shape that holds some points. They may repeat, share planes or lie inside. One that
// stands out by less than a ten-thousandth of the hull's length is not made a corner.
func NewHull(points []Vec3) (Shape, error) {
	if err := errors.Join(checkCount("hull", "points", len(points), 4, MaxHullPoints), checkPoints("hull: point ", points)); err != nil {
		return Shape{}, err
	}
	hull, err := shape.NewHull(points)
	if err != nil {
		return Shape{}, errors.New("hull: " + err.Error())
	}
	if thickness := geom.Mul(hull.Hull.Inner, 2); thickness < minSize {
		return Shape{}, errors.New("hull: " + outOfRange("the thickness", thickness, minSize, maxSize))
	}
	return shapeOf(hull), nil
}

// Part is a shape within a compound.
type Part struct {
	Shape Shape // anything but a mesh or a terrain
	Pose  Pose  // of its centre, as for a body
}

// NewCompound returns shapes joined rigidly, all of one density. They may overlap, and need not touch.
func NewCompound(parts []Part) (Shape, error) {
	var flat []shape.Part
	for i, part := range parts {
		name := "compound: part " + strconv.Itoa(i)
		switch inner := part.Shape.inner(); {
		case part.Shape == Shape{}:
			return Shape{}, errors.New(name + " has no shape")
		case inner.IsSurface():
			return Shape{}, errors.New(name + " is a mesh or a terrain, which cannot be a part")
		case !within(part.Pose.Position):
			return Shape{}, pointError(name+"'s position", part.Pose.Position)
		case !geom.Finite(part.Pose.Rotation.Dot(part.Pose.Rotation)):
			return Shape{}, errors.New(name + "'s rotation is not finite")
		}
		if flat = shape.AppendParts(flat, part.Shape.inner(), checkedPose(part.Pose)); len(flat) > MaxParts {
			return Shape{}, errors.New("compound: more than " + strconv.Itoa(MaxParts) + " parts, counting those within parts")
		}
	}
	if len(flat) == 0 {
		return Shape{}, errors.New("compound: no parts")
	}
	compound := shape.NewCompound(flat)
	if !within(compound.Half) {
		return Shape{}, pointError("compound: the reach from its centre", compound.Half)
	}
	return shapeOf(compound), nil
}

// NewMesh returns a surface for a static body, from a copy of some triangles. It is solid from both sides and has no
// inside, so their winding does not matter and they need not join up. Those that repeat or have no area are left out.
func NewMesh(vertices []Vec3, triangles [][3]int32) (Shape, error) {
	if err := errors.Join(
		checkCount("mesh", "vertices", len(vertices), 3, MaxMeshVertices),
		checkCount("mesh", "triangles", len(triangles), 1, MaxMeshTriangles),
		checkPoints("mesh: vertex ", vertices),
	); err != nil {
		return Shape{}, err
	}
	for i, triangle := range triangles {
		for _, index := range triangle {
			if index < 0 || int(index) >= len(vertices) {
				return Shape{}, errors.New("mesh: triangle " + strconv.Itoa(i) + " names vertex " + strconv.Itoa(int(index)) +
					", but they run from 0 to " + strconv.Itoa(len(vertices)-1))
			}
		}
	}
	mesh, err := shape.NewMesh(vertices, triangles)
	if err != nil {
		return Shape{}, errors.New("mesh: " + err.Error())
	}
	return shapeOf(mesh), nil
}

func checkCount(owner, things string, count, least, most int) error {
	if count >= least && count <= most {
		return nil
	}
	return errors.New(owner + ": " + strconv.Itoa(count) + " " + things + ", but there must be from " + strconv.Itoa(least) +
		" to " + strconv.Itoa(most))
}

func checkPoints(name string, points []Vec3) error {
	for i, p := range points {
		if !within(p) {
			return pointError(name+strconv.Itoa(i), p)
		}
	}
	return nil
}

func within(p Vec3) bool {
	return inRange(p.X, -maxSize, maxSize) && inRange(p.Y, -maxSize, maxSize) && inRange(p.Z, -maxSize, maxSize)
}

func pointError(name string, p Vec3) error {
	return errors.New(name + " is (" + number(p.X) + ", " + number(p.Y) + ", " + number(p.Z) + "), but each must be within ±" + number(maxSize))
}
