package assets

import (
	"slices"

	"github.com/wayfare/wayfare/physics"
)

const (
	// maxModelCorners is as many as an authored hull may have. Each makes contacts dearer, and a thing's record longer.
	maxModelCorners = 64
	// hullSlack is the share of a model's size by which a vertex may stay outside its hull.
	hullSlack = 0.001
)

// hullCorners picks the vertices whose hull comes nearest to that of all: it adds whichever
// lies farthest outside, until none does or there are enough. If the model is flat, so are they.
func hullCorners(vertices []physics.Vec3) (corners []physics.Vec3) {
	// In a unit cube one slack serves a pole as it does a ball, whatever the model's units.
	b := boundsOf(vertices)
	size := b.size()
	inverse := func(length float32) float32 { return 1 / max(length, 1e-20) }
	shrink := physics.Vec3{X: inverse(size.X), Y: inverse(size.Y), Z: inverse(size.Z)}
	original := map[physics.Vec3]physics.Vec3{}
	var outside []physics.Vec3
	for _, v := range vertices {
		p := times(v.Sub(b.low), shrink)
		if _, seen := original[p]; !seen {
			original[p], outside = v, append(outside, p)
		}
	}
	chosen := widestTetrahedron(outside)
	for len(chosen) < maxModelCorners {
		hull, err := physics.NewHull(chosen)
		if err != nil {
			break
		}
		var farthest physics.Vec3
		if outside, farthest = beyond(hull, outside); len(outside) == 0 {
			break
		}
		chosen = append(chosen, farthest)
	}
	for _, p := range chosen {
		corners = append(corners, original[p])
	}
	return corners
}

func widestTetrahedron(points []physics.Vec3) []physics.Vec3 {
	most := func(measure func(physics.Vec3) float32) physics.Vec3 {
		best := points[0]
		for _, p := range points {
			if measure(p) > measure(best) {
				best = p
			}
		}
		return best
	}
	a := most(physics.Vec3.LengthSquared)
	b := most(func(p physics.Vec3) float32 { return p.Sub(a).LengthSquared() })
	c := most(func(p physics.Vec3) float32 { return p.Sub(a).Cross(b.Sub(a)).LengthSquared() })
	normal := b.Sub(a).Cross(c.Sub(a))
	d := most(func(p physics.Vec3) float32 { return max(p.Sub(a).Dot(normal), -p.Sub(a).Dot(normal)) })
	return []physics.Vec3{a, b, c, d}
}

// beyond keeps the points that lie outside a hull, and also returns the one that lies farthest.
func beyond(hull physics.Shape, points []physics.Vec3) (outside []physics.Vec3, farthest physics.Vec3) {
	type plane struct {
		normal physics.Vec3
		offset float32
	}
	vertices, triangles := hull.Triangles()
	var planes []plane
	for _, t := range triangles {
		a := vertices[t[0]]
		normal := vertices[t[1]].Sub(a).Cross(vertices[t[2]].Sub(a)).Normalized()
		planes = append(planes, plane{normal, normal.Dot(a.Add(hull.Centre()))})
	}
	var most float32
	outside = slices.DeleteFunc(points, func(p physics.Vec3) bool {
		var height float32
		for _, face := range planes {
			if h := face.normal.Dot(p) - face.offset; h > height {
				height = h
			}
		}
		if height > most {
			most, farthest = height, p
		}
		return height <= hullSlack
	})
	return outside, farthest
}
