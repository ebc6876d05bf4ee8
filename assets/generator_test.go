package assets

import (
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/wayfare/wayfare/assets/internal/schema"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/physics"
)

const tower = `-- Cubes, one on another.
return function(p)
  local parts = {}
  for i = 1, p.floors or 1 do
    parts[i] = {box = {1, 1, 1}, position = {0, i - 0.5, 0}}
  end
  return parts
end`

func generated(t *testing.T, source, fields string) (*level.Level, error) {
	t.Helper()
	world := worldWith(`"generators": {"tower": "lua/tower.lua"}, "objects": [{"id": "o", "position": [1, 2, 3], ` + fields + `}]`)
	return LoadWorld(folder{"w.json": world, "lua/tower.lua": source}.write(t, "w.json"))
}

func mustGenerate(t *testing.T, source, fields string) *level.Level {
	t.Helper()
	l, err := generated(t, source, `"generator": "tower", `+fields)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func TestAGeneratorsPartsAreAsIfWritten(t *testing.T) {
	const turned = `"rotation": [0.3, 1, 0], "mass": 5, `
	got := mustGenerate(t, tower, turned+`"parameters": {"floors": 2, /* two */ }`).Objects[0]
	want := mustLoad(t, objectWith(turned+`"parts": [{"box": [1, 1, 1], "position": [0, 0.5, 0]}, {"box": [1, 1, 1], "position": [0, 1.5, 0]}]`)).Objects[0]
	wantEqual(t, got.Generated.Parameters, `{"floors":2}`)
	got.Generated = nil
	wantEqual(t, got, want)
}

func TestChanceDependsOnTheParametersAlone(t *testing.T) {
	const pebble = `return function() return {{sphere = 1 + math.random()}} end`
	size := func(parameters string) float32 {
		return mustGenerate(t, pebble, `"parameters": `+parameters).Objects[0].Box.X
	}
	if first := size(`{"a": 1, "seed": 1}`); first != size(`{"seed": 1.0, "a": 1}`) || first == size(`{"a": 1, "seed": 2}`) {
		t.Fatal("equal parameters gave other parts, or other parameters the same")
	}
}

func TestAGeneratorsMistakesHaveTheirFileAndLine(t *testing.T) {
	const used, returns = `objects[0].generator: lua/tower.lua:`, `2: in what this function returns, `
	for source, want := range map[string]string{
		"--\nreturn function(": `generators.tower: lua/tower.lua:2: `,
		"return {}":            `generators.tower: lua/tower.lua:1: a generator must end with`,
		"return function(p)\n\n return p.a.b end":             used + `3: attempt to index`,
		"return function()\n while true do end end":           used + `2: `,
		"return function()\n return io.open('x') end":         used + `2: `,
		"\nreturn function() end":                             used + returns + `parts: `,
		"\nreturn function() return {} end":                   used + returns + `parts: `,
		"\nreturn function() return {{box = print}} end":      used + returns + `parts[1].box is a function`,
		"\nreturn function() return {{sphere = 0/0}} end":     used + returns + `parts[1].sphere is NaN`,
		"\nreturn function() return {{sphere=1},{bxo=1}} end": used + returns + `parts[2]`,
		"\nreturn function() return {{box = {1, -1, 1}}} end": used + returns + `parts[1].box[2]: `,
	} {
		_, err := generated(t, source, `"generator": "tower"`)
		wantProblems(t, err, want)
	}
	for fields, want := range map[string]string{
		`"generator": "tower", "kinematic": true, "parameters": {"floors": 1000}`: `objects[0].generator: its 1000 parts`,
		`"generator": "towr"`:                                                             `objects[0].generator: there is no generator "towr"`,
		`"box": [1, 1, 1], "parameters": {}`:                                              `objects[0].parameters: are for a generator`,
		`"generator": "tower", "parameters": [1]`:                                         `objects[0].parameters: `,
		`"generator": "tower", "box": [1, 1, 1]`:                                          `objects[0].generator: conflicts with box`,
		`"generator": "tower", "mass": 1, "parameters": {"floors": 300}`:                  `objects[0].generator: 300 is too large`,
		`"generator": "tower", "parameters": {"floors": 1025}`:                            used + returns + `parts: `,
		`"generator": "tower", "parameters": {"a": "` + strings.Repeat("a", 1<<14) + `"}`: `objects[0].parameters: take 16392 bytes`,
	} {
		_, err := generated(t, tower, fields)
		wantProblems(t, err, want)
	}
}

func TestRebuildKeepsAJointWhereItWas(t *testing.T) {
	const hinged = `"mass": 1, "joint": {"position": [1, 2, 3]}, "parameters": {"floors": 2}`
	old := &mustGenerate(t, tower, hinged).Objects[0]
	taller := mustGenerate(t, strings.Replace(tower, "p.floors or", "2 * p.floors or", 1), hinged)
	authored := taller.Objects[0]
	taller.Objects = nil
	next, err := Rebuild(old, taller)
	if err != nil {
		t.Fatal(err)
	}
	wantEqual(t, *next, authored)
	wantEqual(t, next.Pose.Apply(next.Joint.Own.Position), physics.Vec3{X: 1, Y: 2, Z: 3})
}

func TestAWorldsGeneratorsMakeOnlySoManyParts(t *testing.T) {
	const object = `"generator": "pair", "position": [0, 0, 0]}`
	path := folder{"pair.lua": `return function() return {{box = {1, 1, 1}}, {sphere = 1}} end`}.write(t, "")
	var report schema.Report
	root, _ := schema.Parse("w", []byte(`{"format": 1, "id": "w", "generators": {"pair": "pair.lua"},
		"objects": [{"id": "a", `+object+`, {"id": "b", `+object+`, {"id": "c", `+object+`]}`), &report)
	schema.Decode[worldFile](root).compile(&workshop{folder: os.DirFS(path), generatedParts: maxGeneratedParts - 2})
	if problems, _ := errors.AsType[Problems](report.Err()); len(problems) != 1 || problems[0].Field != "objects[1].generator" {
		t.Errorf("got %v", problems)
	}
}
