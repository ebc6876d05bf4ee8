package page

import (
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs/sim"
	"github.com/wayfare/wayfare/physics"
)

// describeLevel leaves out whatever moves or can be taken: that appears as a thing.
func describeLevel(l *level.Level, pack func([]float32) any) Object {
	objects, doorways := []any{}, []any{}
	for i := range l.Objects {
		if o := &l.Objects[i]; o.Item == nil && o.Path == nil && o.Mass == 0 {
			objects = append(objects, describeObject(o))
		}
	}
	for _, d := range l.Doorways {
		doorways = append(doorways, Object{
			"id": d.ID, "position": triple(d.Position), "yaw": d.Yaw, "width": d.Width, "height": d.Height,
		})
	}
	described := Object{"objects": objects, "doorways": doorways}
	if t := l.Terrain; t != nil {
		described["terrain"] = Object{
			"samplesX": t.SamplesX, "samplesZ": t.SamplesZ, "cell": t.Cell,
			"heights": pack(t.Heights), "look": describeLook(t.Look),
		}
	}
	return described
}

func describeObject(o *level.Object) Object {
	q := o.Pose.Rotation
	described := Object{
		"id": o.ID, "box": triple(o.Box), "look": describeLook(o.Look),
		"position": triple(o.Pose.Position), "rotation": []any{q.X, q.Y, q.Z, q.W},
	}
	if o.Item != nil {
		described["slot"] = o.Item.Slot
	}
	if o.Vehicle != nil {
		described["vehicle"] = describeVehicle(o)
	}
	return described
}

func describeVehicle(cart *level.Object) Object {
	seats, mounts := []any{}, []any{}
	for _, seat := range cart.Vehicle.Seats {
		seats = append(seats, []any{seat[0], seat[1]})
	}
	for _, mount := range sim.WheelMounts(cart) {
		mounts = append(mounts, triple(mount))
	}
	return Object{"seats": seats, "mounts": mounts, "probeRadius": sim.WheelRadius, "eyeHeight": cart.Vehicle.EyeHeight}
}

func describeLook(look level.Look) Object {
	color := uint32(0xffffff)
	if look.Tinted {
		color = look.Color
	}
	return Object{"material": look.Material, "color": color, "prop": look.Prop}
}

func triple(v physics.Vec3) []any { return []any{v.X, v.Y, v.Z} }
