package assets

import (
	"reflect"

	"github.com/wayfare/wayfare/assets/internal/schema"
	"github.com/wayfare/wayfare/assets/level"
)

type decorFile struct {
	Texture schema.Either[fileName, textureFile] `json:"texture"`
	Sprite  fileName                             `json:"sprite"`
	Sign    signText                             `json:"sign"`
	Light   *lightFile                           `json:"light"`
	Roof    bool                                 `json:"roof"`
}

type textureFile struct {
	File fileName `json:"file" required:"true"`
	Size float32  `json:"size" range:"0.01 10000" default:"1"`
}

type lightFile struct {
	Color    color   `json:"color" default:"#ffc878"`
	Range    float32 `json:"range" range:"0.1 200" default:"8"`
	Strength float32 `json:"strength" range:"0 20" default:"1"`
}

type signText string

var signRule = textRule(`[\P{Cc}\n]{1,200}`, "1 to 200 characters, in which \\n starts a line")

func (signText) Rule() schema.Rule { return signRule }

// compileDecor returns nil for an object that has none.
func (f *objectFile) compileDecor() *level.Decor {
	decor := level.Decor{Sign: string(f.Sign), Roof: f.Roof}
	if f.Light != nil {
		decor.Light = level.Light{Color: f.Light.Color.rgb(), Range: f.Light.Range, Strength: f.Light.Strength}
	}
	switch {
	case f.Has("texture") && f.Sound("texture"):
		texture := f.Texture.Second
		if texture == nil {
			texture = &textureFile{File: *f.Texture.First, Size: 1}
		}
		decor.Repeat = texture.Size
		f.attachImage(&decor, "texture", texture.File)
	case f.Has("sprite") && f.Sound("sprite"):
		f.attachImage(&decor, "sprite", f.Sprite)
	}
	for _, field := range []string{"sprite", "sign"} {
		if f.Has(field) && !f.Has("box") {
			f.At(field).Reportf("is fitted to a box, and this object has none; allowed: only together with box")
		}
	}
	if reflect.ValueOf(decor).IsZero() {
		return nil
	}
	return &decor
}

func (f *objectFile) attachImage(decor *level.Decor, field string, name fileName) {
	picture, err := f.shop.shelf().image(string(name))
	if err != nil {
		f.At(field).Reportf("cannot use the image %q: %v", name, err)
		return
	}
	decor.Image, decor.Data = picture.hash, picture.data
}
