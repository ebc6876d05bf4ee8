package page

import "github.com/wayfare/wayfare/assets/level"

func describeModel(m *level.Model) Object {
	wheels := []any{}
	for _, w := range m.Wheels {
		wheels = append(wheels, Object{"node": float64(w.Node), "hub": triple(w.Hub), "radius": w.Radius})
	}
	return Object{
		"asset": m.Asset, "position": triple(m.Pose.Position), "rotation": quadruple(m.Pose.Rotation), "scale": triple(m.Scale),
		"wheels": wheels, "mesh": m.Mesh != nil,
	}
}
