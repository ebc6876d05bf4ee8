package assets

import (
	"slices"

	"github.com/wayfare/wayfare/assets/internal/schema"
	"github.com/wayfare/wayfare/assets/level"
)

// brushFile is a brush that is yet to be put somewhere.
type brushFile struct {
	schema.Node
	Type     string   `json:"type" required:"true" choices:"crater raise lower flatten paint"`
	Radius   float32  `json:"radius" required:"true" range:"0.1 256"`
	Depth    float32  `json:"depth" range:"0 100"`
	Height   float32  `json:"height" range:"-100 100"`
	Material material `json:"material"`
}

type placedBrushFile struct {
	brushFile
	Position [3]coordinate `json:"position" required:"true"`
}

// brushTypes gives each type its kind, and the one field that says what it does.
var brushTypes = map[string]struct {
	kind  level.BrushKind
	field string
}{
	"crater": {level.Crater, "depth"}, "raise": {level.Raise, "height"}, "lower": {level.Lower, "depth"},
	"flatten": {level.Flatten, "height"}, "paint": {level.Paint, "material"},
}

// compile returns the brush at the origin. A Flatten's Amount counts from wherever it is put.
func (f *brushFile) compile() level.Brush {
	is, known := brushTypes[f.Type]
	if !known {
		return level.Brush{}
	}
	for _, field := range slices.DeleteFunc([]string{"depth", "height", "material"}, func(name string) bool { return name == is.field }) {
		if f.Has(field) {
			f.At(field).Reportf("a %s brush has no %s; allowed: %q", f.Type, field, is.field)
		}
	}
	switch {
	case is.kind != level.Flatten && !f.Has(is.field):
		f.ReportMissing(is.field, "the "+is.field+" of the "+f.Type+" brush")
	case is.kind == level.Raise && f.Height < 0:
		f.At("height").Reportf(`%v is out of range; allowed: 0 to %d, or the type "lower"`, f.Height, level.MaxBrushAmount)
	}
	return level.Brush{Kind: is.kind, Radius: f.Radius, Amount: f.Depth + f.Height, Material: string(f.Material)}
}

func (f *placedBrushFile) place() level.Brush {
	brush, at := f.compile(), vec3(f.Position)
	brush.X, brush.Z = at.X, at.Z
	if brush.Kind == level.Flatten {
		brush.Amount += at.Y
	}
	return brush
}
