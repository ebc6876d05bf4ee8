package sim_test

import (
	"math"
	"strings"
	"testing"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/physics"
)

func TestAnIslandWithImpossibleNumbersIsRefused(t *testing.T) {
	for name, spoil := range map[string]func(*sim.Motion, *sim.Entry){
		"position": func(m *sim.Motion, _ *sim.Entry) { m.Position.X = 1e20 },
		"velocity": func(m *sim.Motion, _ *sim.Entry) { m.Velocity.Y = -1e7 },
		"spin":     func(m *sim.Motion, _ *sim.Entry) { m.Spin.Z = 1e7 },
		"rotation": func(m *sim.Motion, _ *sim.Entry) { m.Rotation = physics.Quat{} },
		"doorway":  func(_ *sim.Motion, e *sim.Entry) { e.From.Z = 1e30 },
		"yaw":      func(_ *sim.Motion, e *sim.Entry) { e.FromYaw = float32(math.NaN()) },
		"way":      func(_ *sim.Motion, e *sim.Entry) { e.Way = 99 },
	} {
		for way := range sim.OnSafeGround + 1 {
			source, entry := newRoom(t, floor(), cart(), crate("load", vec(0, 0.96, 1))), sim.Entry{Way: way, Doorway: "arch"}
			island := source.Island(source.object("cart"))
			spoil(source.motion(island[1]), &entry)
			destination := roomOf(t, "b", &level.Level{Objects: []level.Object{floor()}, Doorways: []level.Doorway{arch()}})
			before := destination.World.Len()
			if _, _, err := destination.Land(source.records(island), entry); err == nil || !strings.Contains(err.Error(), "out of range") || destination.World.Len() != before {
				t.Errorf("a spoilt %s, by way %d: got %v", name, way, err)
			}
		}
	}
}
