package assets

import (
	"cmp"
	"strconv"

	"github.com/wayfare/wayfare/assets/internal/schema"
	"github.com/wayfare/wayfare/assets/level"
)

type doorwayFile struct {
	schema.Node
	ID          thingID       `json:"id"`
	Label       label         `json:"label"`
	Position    [3]coordinate `json:"position"`
	Yaw         angle         `json:"yaw"`
	Size        [2]float32    `json:"size" range:"0.1 1000" default:"[4, 3.2]"`
	Reach       float32       `json:"reach" range:"0 1000" default:"4.2"`
	To          routeFile     `json:"to"`
	Window      bool          `json:"window"`
	WalkThrough bool          `json:"walkThrough"`
	Requires    conditionFile `json:"requires"`
}

type routeFile struct {
	schema.Node
	World    worldID                    `json:"world"`
	Instance schema.Either[int, string] `json:"instance" range:"1 100000" choices:"next"`
	Doorway  thingID                    `json:"doorway"`
}

// routePlaces outlives a world's parsed file, which is large, to say where a
// route is written if it turns out to lead nowhere.
type routePlaces struct {
	sound                    bool // false: the route has a problem already
	world, instance, doorway Place
	walkThrough              Place
}

// compile takes the id of the doorway's world, and its number there, from 1.
func (f *doorwayFile) compile(home string, number int) level.Doorway {
	id := string(f.ID)
	if !f.Has("id") {
		id = "doorway-" + strconv.Itoa(number)
	}
	to := level.Route{World: cmp.Or(string(f.To.World), home), Doorway: cmp.Or(string(f.To.Doorway), id)}
	if instance := f.To.Instance.First; instance != nil {
		to.Instance = *instance
	}
	return level.Doorway{
		ID: id, Label: cmp.Or(string(f.Label), "Go through"), Position: vec3(f.Position), Yaw: float32(f.Yaw),
		Width: f.Size[0], Height: f.Size[1], Reach: f.Reach,
		To: to, Window: f.Window, WalkThrough: f.WalkThrough, Requires: f.Requires.compile(),
	}
}

func (f *doorwayFile) routePlaces() routePlaces {
	to := f.At("to")
	return routePlaces{
		sound:    f.To.Sound("world", "doorway"),
		world:    to.At("world").Place(),
		instance: to.At("instance").Place(),
		doorway:  to.At("doorway").Place(),

		walkThrough: f.At("walkThrough").Place(),
	}
}
