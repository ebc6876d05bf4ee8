package page

import (
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/physics"
)

// describeLevel leaves out whatever moves or can be taken: that appears as a thing.
func describeLevel(l *level.Level) Object {
	objects, doorways := []any{}, []any{}
	for i := range l.Objects {
		if o := &l.Objects[i]; sim.IsScenery(o) {
			objects = append(objects, describeObject(o))
		}
	}
	for _, d := range l.Doorways {
		doorways = append(doorways, Object{
			"id": d.ID, "position": triple(d.Position), "yaw": d.Yaw, "width": d.Width, "height": d.Height,
			"walkThrough": d.WalkThrough,
		})
	}
	described := Object{"objects": objects, "doorways": doorways}
	if l.Terrain != nil {
		described["terrain"] = describeTerrain(l.Terrain)
	}
	if len(l.Skills) > 0 {
		described["skills"] = describeSkills(l.Skills)
	}
	if name, set := cameraNames[l.Camera]; set {
		described["camera"] = name
	}
	if len(l.Goals) > 0 {
		described["goals"] = describeGoals(l.Goals)
	}
	if l.NoChat {
		described["noChat"] = true
	}
	if l.Sea != nil {
		described["sea"] = Object{"level": l.Sea.Level}
	}
	return described
}

var cameraNames = map[level.Camera]string{level.Chase: "chase", level.FirstPerson: "first-person"}

func describeObject(o *level.Object) Object {
	described := Object{
		"id": o.ID, "box": triple(o.Box), "look": describeLook(o.Look),
		"position": triple(o.Pose.Position), "rotation": quadruple(o.Pose.Rotation),
	}
	if len(o.Parts) > 0 {
		described["parts"] = describeParts(o.Parts)
	}
	if o.Model != nil {
		described["model"] = describeModel(o.Model)
	}
	if o.Decor != nil {
		described["decor"] = describeDecor(o.Decor)
	}
	if o.Item != nil {
		described["slot"] = o.Item.Slot
	}
	if o.Vehicle != nil {
		described["vehicle"] = describeVehicle(o)
	}
	return described
}

var formNames = map[level.Form]string{level.Box: "box", level.Sphere: "sphere", level.Capsule: "capsule", level.Hull: "hull"}

func describeParts(parts []level.Part) (described []any) {
	for _, part := range parts {
		points := []any{}
		for _, point := range part.Points {
			points = append(points, triple(point))
		}
		described = append(described, Object{
			"form": formNames[part.Form], "size": triple(part.Size), "points": points,
			"position": triple(part.Pose.Position), "rotation": quadruple(part.Pose.Rotation),
		})
	}
	return described
}

var driveNames = map[level.Drive]string{level.Ground: "ground", level.Water: "water", level.Towed: "towed"}

func describeVehicle(cart *level.Object) Object {
	seats, mounts := []any{}, []any{}
	for _, seat := range cart.Vehicle.Seats {
		seats = append(seats, []any{seat[0], seat[1]})
	}
	if cart.Vehicle.Drive != level.Water {
		for _, mount := range sim.WheelMounts(cart) {
			mounts = append(mounts, triple(mount))
		}
	}
	described := Object{
		"drive": driveNames[cart.Vehicle.Drive], "seats": seats, "eyeHeight": cart.Vehicle.EyeHeight,
		"mounts": mounts, "probeRadius": sim.WheelRadius,
	}
	if cart.Joint != nil {
		described["hitch"] = triple(cart.Joint.Own.Position)
	}
	return described
}

func describeLook(look level.Look) Object {
	color := uint32(0xffffff)
	if look.Tinted {
		color = look.Color
	}
	return Object{"material": look.Material, "color": color, "prop": look.Prop}
}

func triple(v physics.Vec3) []any { return []any{v.X, v.Y, v.Z} }

func quadruple(q physics.Quat) []any { return []any{q.X, q.Y, q.Z, q.W} }
