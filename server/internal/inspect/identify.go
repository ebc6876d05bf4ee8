package inspect

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/wayfare/wayfare/physics"
)

const (
	usualFinds, maxFinds = 100, 1000
	// rayLength is how far rays and captures see, in metres.
	rayLength = 2000
)

type identifyQuestion struct {
	// Screen runs from [0, 0] at the top left to [1, 1].
	Screen *[2]float32 `json:"screen"`
	Camera *Camera     `json:"camera"`
	Ray    *struct {
		From      Point `json:"from"`
		Direction Point `json:"direction"`
	} `json:"ray"`
	Point  *Point   `json:"point"`
	Radius *float32 `json:"radius"`
	Name   *string  `json:"name"`
	Limit  *int     `json:"limit"`
}

// Find is a thing that answers a question.
type Find struct {
	Description
	// Hit is where a ray meets it.
	Hit *Hit `json:"hit,omitempty"`
}

// Hit is where a ray meets a thing.
type Hit struct {
	Distance float32 `json:"distance"`
	Point    Point   `json:"point"`
	Normal   Point   `json:"normal"`
}

// match is a thing with its place in the answer. Ties go by key.
type match struct {
	*thing
	rank float32
	hit  *Hit
}

func (s *scene) identify(q identifyQuestion) (any, error) {
	limit, err := inRange("limit", q.Limit, usualFinds, 1, maxFinds)
	if err != nil {
		return nil, err
	}
	test, err := q.test()
	if err != nil {
		return nil, err
	}
	var matches []match
	for i := range s.things {
		if m := (match{thing: &s.things[i]}); test(s, &m) {
			matches = append(matches, m)
		}
	}
	slices.SortStableFunc(matches, func(a, b match) int { return cmp.Compare(a.rank, b.rank) })
	found := []Find{}
	for _, m := range matches[:min(len(matches), limit)] {
		found = append(found, Find{s.describe(m.thing), m.hit})
	}
	return map[string]any{"found": found, "total": len(matches)}, nil
}

func (q *identifyQuestion) test() (func(*scene, *match) bool, error) {
	ways := 0
	for _, given := range [...]bool{q.Screen != nil, q.Ray != nil, q.Point != nil, q.Name != nil} {
		if given {
			ways++
		}
	}
	switch {
	case ways != 1 || (q.Screen == nil) != (q.Camera == nil):
		return nil, errors.New("it needs one of: screen with camera, ray, point, name")
	case q.Name != nil:
		return named(strings.ToLower(*q.Name)), nil
	case q.Point != nil:
		radius, err := inRange("radius", q.Radius, 0.01, 0.001, 1000)
		return around(q.Point.Vec(), radius), err
	case q.Ray != nil && q.Ray.Direction.Vec().Length() < 1e-6:
		return nil, errors.New("the ray has no direction")
	case q.Ray != nil:
		return along(q.Ray.From.Vec(), q.Ray.Direction.Vec().Normalized()), nil
	case min(q.Screen[0], q.Screen[1]) < 0 || max(q.Screen[0], q.Screen[1]) > 1:
		return nil, errors.New("screen is out of range; allowed: from [0, 0] at the top left to [1, 1]")
	default:
		return along(q.Camera.Position.Vec(), q.Camera.through(q.Screen[0], q.Screen[1])), q.Camera.check()
	}
}

// named puts a whole id first.
func named(part string) func(*scene, *match) bool {
	return func(_ *scene, m *match) bool {
		id := strings.ToLower(m.id)
		if id != part {
			m.rank = 1
		}
		return strings.Contains(id, part) || strings.Contains(strings.ToLower(m.Name), part)
	}
}

// around puts the smallest first.
func around(point physics.Vec3, radius float32) func(*scene, *match) bool {
	ball, at := physics.Sphere(radius), physics.Pose{Position: point, Rotation: physics.IdentityQuat()}
	return func(s *scene, m *match) bool {
		low, high := m.Shape.Bounds(m.Pose)
		if m.rank = high.Sub(low).Length(); m.kind == kindTerrain {
			height, covered := s.Ground.Terrain().Height(point.X, point.Z)
			return covered && point.Y-radius <= height
		}
		return ball.Overlaps(at, m.Shape, m.Pose)
	}
}

// along puts the nearest first.
func along(from, direction physics.Vec3) func(*scene, *match) bool {
	return func(_ *scene, m *match) bool {
		hit, meets := m.Shape.Cast(m.Pose, from, direction.Scale(rayLength), 0)
		if meets {
			m.rank, m.hit = hit.Distance, &Hit{hit.Distance, pointOf(hit.Point), pointOf(hit.Normal)}
		}
		return meets
	}
}
