package assets

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/wayfare/wayfare/assets/internal/schema"
	"github.com/wayfare/wayfare/assets/level"
)

// surfaceFile holds the fields of a look that objects and terrain share.
type surfaceFile struct {
	Material material `json:"material"`
	Color    color    `json:"color"`
}

type (
	material string
	color    string
	prop     string
)

func (material) Rule() schema.Rule { return schema.Rule{Choices: level.Materials()} }

// visibleFields give an object something to show. A sensor that has none of them is not drawn.
var visibleFields = []string{"prop", "material", "color", "model", "texture", "sprite", "sign"}

func (prop) Rule() schema.Rule {
	return schema.Rule{Choices: []string{
		"tree", "hedge", "crate", "barrel", "bench", "column", "lamp", "planter", "banner", "lantern",
		"house", "wall", "well", "door", "bell", "buggy", "wagon", "none",
	}}
}

func (color) Rule() schema.Rule { return textRule(`#[0-9a-fA-F]{6}`, `a color like "#c08040"`) }

func (c color) rgb() uint32 {
	rgb, _ := strconv.ParseUint(strings.TrimPrefix(string(c), "#"), 16, 24) // its rule admits only hex
	return uint32(rgb)
}

func (f surfaceFile) look(usual material) level.Look {
	look := level.Look{Material: string(cmp.Or(f.Material, usual))}
	if f.Color != "" {
		look.Color, look.Tinted = f.Color.rgb(), true
	}
	return look
}
