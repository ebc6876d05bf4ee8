package shape

import (
	"errors"
	"slices"
	"strconv"

	"github.com/wayfare/wayfare/physics/internal/geom"
)

// MaxHullVertices is the most corners that a hull has, so that a byte can name each.
const MaxHullVertices = 256

var errTooManyCorners = errors.New("the points have more than " + strconv.Itoa(MaxHullVertices) + " corners between them")

// Hull is a convex polyhedron, or a flat or thin limit of one.
type Hull struct {
	Vertices []geom.Vec3
	Faces    []Face
	Edges    []Edge
	Inner    float32 // the radius of the greatest ball about the origin that fits in it
}

// Face is a flat side of a hull.
type Face struct {
	Normal geom.Vec3
	Offset float32 // of its plane from the origin
	Ring   []uint8 // its vertices, anticlockwise from outside
}

// Edge is where two faces meet.
type Edge struct {
	Ends  [2]uint8
	Wings [2]uint8 // a further vertex of each face
	Faces [2]uint16
}

// NewHull returns the hull of at least one finite point.
func NewHull(points []geom.Vec3) (Shape, error) {
	w, all := wrapper{points: onGrid(points)}, make([]int32, len(points))
	for i := range all {
		all[i] = int32(i)
	}
	if err := w.wrap(all); err != nil {
		return Shape{}, err
	}
	// A point in the middle of a face or an edge may have been taken in before the corners round it.
	s := w.merge()
	if again := (wrapper{points: w.points}); len(s.corners(3)) >= 4 && again.wrap(s.corners(3)) == nil {
		s = again.merge()
	}
	corners := s.corners(1)
	if len(corners) > MaxHullVertices {
		return Shape{}, errTooManyCorners
	}
	return s.shape(points, corners), nil
}

func (s *skin) shape(points []geom.Vec3, corners []int32) Shape {
	name := func(point int32) uint8 { return uint8(slices.Index(corners, point)) }
	h, origin := &Hull{Inner: geom.Huge}, geom.Widen(points[corners[0]])
	m := &Model{Hull: h}
	for i, f := range s.facets {
		a, b, c := f.corners[0], f.corners[1], f.corners[2]
		m.mass.addTetrahedron(geom.Widen(points[a]).Sub(origin), geom.Widen(points[b]).Sub(origin), geom.Widen(points[c]).Sub(origin))
		m.Triangles = append(m.Triangles, [3]int32{int32(name(a)), int32(name(b)), int32(name(c))})
		for k, from := range f.corners {
			if next, wing := s.across(i, k); s.faceOf[i] < s.faceOf[next] {
				h.Edges = append(h.Edges, Edge{
					Ends:  [2]uint8{name(from), name(f.corners[(k+1)%3])},
					Wings: [2]uint8{name(f.corners[(k+2)%3]), name(wing)},
					Faces: [2]uint16{uint16(s.faceOf[i]), uint16(s.faceOf[next])},
				})
			}
		}
	}
	m.Centre = origin.Add(m.mass.recentre()).Narrow()
	var half geom.Vec3
	for _, corner := range corners {
		vertex := points[corner].Sub(m.Centre)
		h.Vertices, half = append(h.Vertices, vertex), geom.Highest(half, geom.Magnitudes(vertex))
	}
	for i, seed := range s.seeds {
		face := Face{Normal: s.facets[seed].direction(points)}
		face.Offset = h.Vertices[h.Support(face.Normal)].Dot(face.Normal)
		for _, point := range s.ring(i) {
			face.Ring = append(face.Ring, name(point))
		}
		h.Faces, h.Inner = append(h.Faces, face), geom.Min(h.Inner, face.Offset)
	}
	return Shape{Model: m, Half: half, Form: HullForm}
}

// direction returns the facet's normal from the points as they were given, unless it is so thin that only the grid knows.
func (f *facet) direction(points []geom.Vec3) geom.Vec3 {
	const agreeing = 1 - 1e-6
	a, b, c := geom.Widen(points[f.corners[0]]), geom.Widen(points[f.corners[1]]), geom.Widen(points[f.corners[2]])
	exact, rough := b.Sub(a).Cross(c.Sub(a)), f.normal.wide()
	if exact.Dot(rough) > agreeing*exact.Length()*f.area {
		return exact.Direction()
	}
	return rough.Direction()
}

// Support returns the vertex that lies farthest along a direction.
func (h *Hull) Support(direction geom.Vec3) uint8 {
	best, most := 0, float32(-geom.Huge)
	for i, vertex := range h.Vertices {
		if reach := vertex.Dot(direction); reach > most {
			best, most = i, reach
		}
	}
	return uint8(best)
}
