package assets

import (
	"github.com/wayfare/wayfare/assets/internal/schema"
	"github.com/wayfare/wayfare/assets/level"
)

// keptName is that of a keepsake or a resource, as players read it.
type keptName string

// At 4 bytes a character, this fits level.MaxNameSize.
var keptNameRule = textRule(`\P{Cc}{1,32}`, "a name of 1 to 32 characters, on one line")

func (keptName) Rule() schema.Rule { return keptNameRule }

type conditionFile struct {
	schema.Node
	Flag     thingID  `json:"flag"`
	Item     thingID  `json:"item"`
	Keepsake keptName `json:"keepsake"`
	Refusal  label    `json:"refusal"`
}

func (f *conditionFile) compile() level.Condition {
	if f.Exists() && !f.Has("flag") && !f.Has("item") && !f.Has("keepsake") {
		f.Reportf("asks for nothing; allowed: at least one of flag, item, keepsake")
	}
	return level.Condition{Flag: string(f.Flag), Item: string(f.Item), Keepsake: string(f.Keepsake), Refusal: string(f.Refusal)}
}

// accessFile is a world's condition. It can only be what is known of a traveler who is elsewhere.
type accessFile struct {
	Keepsake keptName `json:"keepsake" required:"true"`
	Refusal  label    `json:"refusal"`
}

func (f *accessFile) compile() level.Condition {
	return level.Condition{Keepsake: string(f.Keepsake), Refusal: string(f.Refusal)}
}
