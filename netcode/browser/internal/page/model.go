package page

import "github.com/wayfare/wayfare/assets/level"

func describeModel(m *level.Model) Object {
	wheels := []any{}
	for _, w := range m.Wheels {
		wheels = append(wheels, Object{"node": float64(w.Node), "hub": triple(w.Hub), "radius": w.Radius})
	}
	described := Object{
		"asset": m.Asset, "position": triple(m.Pose.Position), "rotation": quadruple(m.Pose.Rotation), "scale": triple(m.Scale),
		"wheels": wheels, "mesh": m.Mesh != nil, "clip": m.Clip,
	}
	if g := m.Gaze; g != nil && g.AtPoint {
		described["gaze"] = Object{"at": triple(g.Point)}
	} else if g != nil {
		described["gaze"] = Object{"yaw": g.Yaw, "pitch": g.Pitch}
	}
	return described
}
