package assets

import (
	"slices"
	"strings"

	"github.com/wayfare/wayfare/assets/internal/gltf"
	"github.com/wayfare/wayfare/assets/internal/schema"
	"github.com/wayfare/wayfare/assets/level"
)

// noClip keeps a skinned model at rest.
const noClip = "none"

type gazeFile struct {
	schema.Node
	Point [3]coordinate `json:"at"`
	Yaw   float32       `json:"yaw" range:"-1.6 1.6"`
	Pitch float32       `json:"pitch" range:"-1.6 1.6"`
}

// compilePose gives a model its clip and its gaze.
func (f *modelFile) compilePose(m *level.Model, source *modelSource) {
	switch clip := string(f.Clip); {
	case slices.Contains(source.clips, clip) && clip != "":
		m.Clip = clip
	case clip == "" && source.skinned && len(source.clips) > 0:
		m.Clip = source.clips[0]
	case clip != "" && clip != noClip:
		f.At("clip").Reportf("the model has no clip %q%s", clip, schema.Alternatives(clip, append(slices.Clip(source.clips), noClip)))
	}
	switch g := f.Gaze; {
	case g == nil:
	case !hasHead(source.nodes):
		g.Reportf(`the model has no head to turn; allowed: a model with "head" in the name of a node or a bone`)
	case g.Has("at") && (g.Has("yaw") || g.Has("pitch")):
		g.Reportf("is both at a point and at an angle; allowed: at, or yaw and pitch")
	default:
		m.Gaze = &level.Gaze{AtPoint: g.Has("at"), Point: vec3(g.Point), Yaw: g.Yaw, Pitch: g.Pitch}
	}
}

func hasHead(nodes []gltf.Node) bool {
	return slices.ContainsFunc(nodes, func(n gltf.Node) bool {
		return strings.Contains(strings.ToLower(n.Name), "head") || hasHead(n.Children)
	})
}
