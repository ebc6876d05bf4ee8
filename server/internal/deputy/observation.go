package deputy

import (
	"maps"
	"math"

	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/physics"
	"github.com/wayfare/wayfare/server/agent"
	"github.com/wayfare/wayfare/server/internal/autopilot"
)

// The ground is sampled every groundStride metres, up to groundRange.
const groundStride, groundRange = 2, 20

var prompts = map[sim.Action]string{
	sim.ActionTake: "take", sim.ActionDrive: "drive", sim.ActionRide: "ride", sim.ActionBlocked: "blocked",
	sim.ActionStand: "stand", sim.ActionEnter: "enter", sim.ActionTravel: "travel", sim.ActionRight: "right",
	sim.ActionOpen: "open", sim.ActionClose: "close", sim.ActionUse: "use", sim.ActionLand: "land",
}

func (d *Deputy) observation(tick uint64) *agent.Observation {
	v, body := d.view, d.body()
	o := &agent.Observation{
		Tick: tick, Room: shortName(v.Room), Self: d.describe(v.Self), Prompt: prompts[v.Prompt.Action], Target: v.Prompt.Label,
		Intents: d.obeyed, Braking: d.braking, Near: d.near(),
	}
	yaw := o.Self.Yaw
	if body != v.Self {
		o.Vehicle = new(d.describe(body))
		yaw = o.Vehicle.Yaw
	}
	if resources := d.Client.Purse().Resources; resources != "" {
		o.Resources = maps.Collect(resources.All())
	}
	if t := d.trip; t != nil {
		o.Progress = &agent.Progress{Route: d.route, Distance: round(t.Distance), Length: round(t.Path.Length()), Offset: round(t.Offset), Finished: t.Finished}
	}
	if v.Ground != nil {
		heading := physics.QuatFromYaw(yaw).Rotate(physics.Vec3{Z: -1})
		o.Ground = &agent.Ground{Edits: v.Ground.Version(), Ahead: heights(v.Ground.Terrain(), body.Pose.Position, heading)}
	}
	return o
}

func heights(terrain *physics.Terrain, from, heading physics.Vec3) []float32 {
	found := make([]float32, 0, groundRange/groundStride+1)
	for i := range cap(found) {
		at := from.AddScaled(heading, float32(i*groundStride))
		height, ok := terrain.Height(at.X, at.Z)
		if !ok {
			break
		}
		found = append(found, round(height))
	}
	return found
}

// World describes the traveler's room.
func (d *Deputy) World() (agent.World, error) {
	if d.view == nil {
		return agent.World{}, ErrNoRoom
	}
	w := agent.World{Room: shortName(d.view.Room), Name: d.view.Title, Routes: []agent.Route{}, Skills: []agent.Skill{}}
	for _, c := range d.view.Level.Courses {
		route := agent.Route{ID: c.ID, Label: c.Label, Width: c.Width, Length: round(autopilot.NewPath(c.Points, c.Width).Length())}
		for _, p := range c.Points {
			route.Points = append(route.Points, agent.Point{X: p[0], Z: p[1]})
		}
		w.Routes = append(w.Routes, route)
	}
	for _, s := range d.view.Level.Skills {
		w.Skills = append(w.Skills, agent.Skill{ID: s.ID, Label: s.Label, Range: s.Range, Cooldown: s.Cooldown, Radius: s.Brush.Radius})
	}
	return w, nil
}

// round keeps three decimals, which is all that snapshots carry. Adding 0 drops the sign of a zero.
func round(v float32) float32 { return float32(math.Round(float64(v)*1000)/1000) + 0 }

func vector(v physics.Vec3) agent.Vector {
	return agent.Vector{X: round(v.X), Y: round(v.Y), Z: round(v.Z)}
}
