package assets

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/wayfare/wayfare/assets/internal/schema"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/internal/sandbox"
)

// maxParameters bounds an object's parameters in bytes, as they go wherever it does.
const maxParameters = 16 << 10

// maxPortable bounds the encoding of a generated object that can move, as clients are sent it in one frame.
const maxPortable = 32 << 10

// maxGeneratedParts is for a whole world: a line of its file can ask for a thousand.
const maxGeneratedParts = 1 << 18

// generatorsFile holds a world's fields for generators.
type generatorsFile struct {
	Generators map[string]fileName `json:"generators" count:"0 256"`
}

// generatedFile holds the fields of an object that a generator builds.
type generatedFile struct {
	Generator  thingID       `json:"generator"`
	Parameters schema.Object `json:"parameters"`
}

// compileGenerators runs before any object is compiled. One with a problem is left without a source.
func (f *worldFile) compileGenerators(shop *workshop) {
	for _, name := range slices.Sorted(maps.Keys(f.Generators)) {
		field := f.At("generators").At(name)
		script := shop.script(field, f.Generators[name])
		g := level.Generator{Name: name, File: script.Name, Source: script.Source}
		if g.File != "" {
			if _, err := loadGenerator(&g, sandbox.New(sandbox.Config{})); err != nil {
				field.Reportf("%v", err)
				g.Source = ""
			}
		}
		shop.level.Generators = append(shop.level.Generators, g)
	}
}

// compileGenerated gives an object the parts that its generator makes.
func (f *objectFile) compileGenerated(o *level.Object) {
	world := f.shop.level
	g := world.Generator(string(f.Generator))
	if g == nil {
		f.reportUnknownGenerator()
		return
	}
	parameters, ok := f.compileParameters()
	if !ok || g.Source == "" || f.shop.generatedParts > maxGeneratedParts {
		return
	}
	built, err := generate(g, parameters)
	if err != nil {
		f.At("generator").Reportf("%v", err)
		return
	}
	if f.shop.generatedParts += len(built.parts); f.shop.generatedParts > maxGeneratedParts {
		f.At("generator").Reportf("the world's generators make too many parts; allowed: up to %d in all", maxGeneratedParts)
	}
	built.fit(o, level.Generated{World: world.ID, Name: g.Name, Version: g.Version(), Parameters: parameters, Origin: o.Pose.Position})
	if err := checkPortable(o); err != nil && f.mobility() != "" {
		f.At("generator").Reportf("%v", err)
	}
}

func checkPortable(o *level.Object) error {
	if size := len(o.Encode()); size > maxPortable {
		return fmt.Errorf("its %d parts and its parameters take %d bytes; allowed: at most %d, unless it is scenery", len(o.Parts), size, maxPortable)
	}
	return nil
}

func (f *objectFile) reportUnknownGenerator() {
	var names []string
	for _, g := range f.shop.level.Generators {
		names = append(names, g.Name)
	}
	name := string(f.Generator)
	advice := `; allowed: a name in the world's "generators", like {"stairs": "stairs.lua"}`
	if names != nil {
		advice = schema.Alternatives(name, names)
	}
	f.At("generator").Reportf("there is no generator %s%s", schema.Quote(name), advice)
}

// compileParameters spells equal parameters alike, so that layout changes neither the release nor the seed.
func (f *objectFile) compileParameters() (string, bool) {
	if !f.Has("parameters") || !f.Sound("parameters") {
		return "{}", f.Sound("parameters")
	}
	var parameters any
	err := json.Unmarshal(f.Parameters.JSON(), &parameters)
	text, unspelled := json.Marshal(parameters)
	if err = cmp.Or(err, unspelled); err != nil {
		f.At("parameters").Reportf("%v; allowed: plain JSON", err)
	} else if len(text) > maxParameters {
		f.At("parameters").Reportf("take %d bytes; allowed: at most %d", len(text), maxParameters)
	}
	return string(text), err == nil && len(text) <= maxParameters
}
