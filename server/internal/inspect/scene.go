package inspect

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/physics"
)

const (
	// itemRadius stands in for the size of an item that has none, and doorwayDepth for that of a doorway.
	itemRadius, doorwayDepth = 0.2, 0.2
	// modelPatience is how long one answer waits for its models, in all.
	modelPatience = 100 * time.Millisecond

	kindTerrain, kindDoorway = "terrain", "doorway"
)

var kindNames = map[sim.Kind]string{
	sim.KindScenery: "scenery", sim.KindTraveler: "traveler", sim.KindVehicle: "vehicle", sim.KindItem: "item",
	sim.KindCargo: "cargo", sim.KindProp: "prop", sim.KindProjectile: "projectile",
}

// thing is a specimen, the terrain or a doorway. Each has a shape to be found by.
type thing struct {
	sim.Specimen
	id, kind string
}

// scene is a census while one question is answered.
type scene struct {
	*sim.Census
	things []thing // By key.

	ctx      context.Context //nolint:containedctx // It lasts for one answer.
	models   *models
	deadline time.Time
}

func newScene(ctx context.Context, c *sim.Census, m *models) *scene {
	s := &scene{Census: c, ctx: ctx, models: m, deadline: time.Now().Add(modelPatience)}
	for _, x := range c.Specimens {
		t := thing{Specimen: x, id: x.Key, kind: kindNames[x.Kind]}
		if isOwn(&x, c.Room) {
			t.id = x.Object.ID
		}
		if x.Body == sim.NoBody {
			t.Shape = shapeOfItem(x.Object)
		}
		s.things = append(s.things, t)
	}
	if c.Ground != nil {
		land := sim.Specimen{Name: kindTerrain, Body: sim.StaticBody, Shape: c.Ground.Terrain().Shape(), Pose: physics.Pose{Rotation: physics.IdentityQuat()}}
		land.Key = sim.TerrainKey
		s.things = append(s.things, thing{land, sim.TerrainKey, kindTerrain})
	}
	for i := range c.Level.Doorways {
		d := &c.Level.Doorways[i]
		opening := sim.Specimen{Name: d.Label, Body: sim.NoBody, Shape: physics.Box(physics.Vec3{X: d.Width, Y: d.Height, Z: doorwayDepth}), Pose: d.Frame()}
		opening.Key, opening.Pose.Position.Y = "doorway:"+d.ID, d.Position.Y+d.Height/2
		s.things = append(s.things, thing{opening, d.ID, kindDoorway})
	}
	slices.SortFunc(s.things, func(a, b thing) int { return cmp.Compare(a.Key, b.Key) })
	return s
}

// isOwn reports whether a specimen is what a room has of an object of its world.
func isOwn(x *sim.Specimen, room string) bool {
	return x.Object != nil && x.Key == sim.KeyIn(room, x.Object)
}

func shapeOfItem(o *level.Object) physics.Shape {
	if shape, err := o.Shape(); err == nil {
		return shape
	}
	return physics.Sphere(itemRadius)
}

func (s *scene) byKey(key string) *thing {
	if i, found := slices.BinarySearchFunc(s.things, key, func(t thing, key string) int { return cmp.Compare(t.Key, key) }); found {
		return &s.things[i]
	}
	return nil
}

// find takes a key or an id. Of an object and a doorway with one id, that is the object.
func (s *scene) find(name string) (*thing, error) {
	if i := slices.IndexFunc(s.things, func(t thing) bool { return t.Key == name || t.id == name && t.kind != kindDoorway }); i >= 0 {
		return &s.things[i], nil
	}
	if t := s.byKey("doorway:" + name); t != nil {
		return t, nil
	}
	return nil, fmt.Errorf("nothing here has the id or key %.200q", name)
}

// Description is what every answer says of a thing.
type Description struct {
	// ID is the one in the world file, or the Key of a thing that this room has not made from that.
	ID     string   `json:"id"`
	Key    string   `json:"key"`
	Name   string   `json:"name"`
	Kind   string   `json:"kind"`
	Body   sim.Body `json:"body"`
	Parent *string  `json:"parent"`
	Bounds Bounds   `json:"bounds"`
}

func (s *scene) describe(t *thing) Description {
	d := Description{ID: t.id, Key: t.Key, Name: t.Name, Kind: t.kind, Body: t.Body, Bounds: s.boundsOf(t)}
	if parent := s.byKey(t.Parent); parent != nil {
		d.Parent = &parent.id
	}
	return d
}
