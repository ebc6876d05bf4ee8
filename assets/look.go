package assets

import (
	"cmp"
	"strconv"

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

func (prop) Rule() schema.Rule {
	return schema.Rule{Choices: []string{
		"tree", "hedge", "crate", "barrel", "bench", "column", "lamp", "planter", "banner", "lantern",
		"house", "wall", "well", "door", "buggy", "wagon", "none",
	}}
}

func (color) Rule() schema.Rule { return textRule(`#[0-9a-fA-F]{6}`, `a color like "#c08040"`) }

func (f surfaceFile) look(usual material) level.Look {
	look := level.Look{Material: string(cmp.Or(f.Material, usual))}
	if f.Color != "" {
		rgb, _ := strconv.ParseUint(string(f.Color[1:]), 16, 24) // its rule admits only hex
		look.Color, look.Tinted = uint32(rgb), true
	}
	return look
}
