package assets

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strconv"

	"github.com/cespare/xxhash/v2"
	lua "github.com/yuin/gopher-lua"

	"github.com/wayfare/wayfare/assets/internal/schema"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/internal/sandbox"
	"github.com/wayfare/wayfare/physics"
)

// yieldFile is what a generator returns, read by the rules of a world file.
type yieldFile struct {
	schema.Node
	Parts []partFile `json:"parts" required:"true" count:"1 1024"`
}

// geometry is what a generator has built, about its centre.
type geometry struct {
	parts       []level.Part
	box, centre physics.Vec3
}

// loadGenerator runs a generator's top level, which must return its function.
func loadGenerator(g *level.Generator, box *sandbox.Box) (*lua.LFunction, error) {
	program, err := sandbox.Compile(g.File, g.Source)
	if err != nil {
		return nil, err
	}
	results, err := box.Run(program)
	if err != nil {
		return nil, err
	}
	if build, ok := append(results, lua.LNil)[0].(*lua.LFunction); ok && !build.IsG {
		return build, nil
	}
	return nil, fmt.Errorf("%s:1: a generator must end with `return function(parameters) ... end`", g.File)
}

// generate gives the same for the same source and parameters. An error starts with the file and the line.
func generate(g *level.Generator, parameters string) (geometry, error) {
	var given any
	if err := json.Unmarshal([]byte(parameters), &given); err != nil {
		return geometry{}, fmt.Errorf("%s:1: its parameters are not JSON: %w", g.File, err)
	}
	box := sandbox.New(sandbox.Config{Seed: xxhash.Sum64String(parameters)})
	build, err := loadGenerator(g, box)
	if err != nil {
		return geometry{}, err
	}
	results, err := box.Call(build, box.Value(given))
	if err != nil {
		return geometry{}, err
	}
	made, err := readYield(box, append(results, lua.LNil)[0])
	if err != nil {
		return geometry{}, fmt.Errorf("%s:%d: in what this function returns, %w", g.File, build.Proto.LineDefined, err)
	}
	return made, nil
}

func readYield(box *sandbox.Box, yield lua.LValue) (geometry, error) {
	parts, err := plainOf(box, yield)
	if err != nil {
		return geometry{}, err
	}
	text, err := json.Marshal(map[string]any{"parts": parts})
	if err != nil {
		return geometry{}, err
	}
	var report schema.Report
	whole := level.Object{Pose: physics.Pose{Rotation: physics.IdentityQuat()}}
	if root, ok := schema.Parse("", text, &report); ok {
		f := schema.Decode[yieldFile](root)
		if whole.Parts = compileParts(f.Parts); whole.Parts != nil && report.Err() == nil {
			centreParts(&whole, f.At("parts"))
		}
	}
	// A loop makes one mistake many times, so the first is enough.
	if problems, ok := errors.AsType[Problems](report.Err()); ok {
		return geometry{}, fmt.Errorf("%s: %s", countedFromOne(problems[0].Field), problems[0].Message)
	}
	return geometry{whole.Parts, whole.Box, whole.Pose.Position}, nil
}

var index = regexp.MustCompile(`\[\d+`)

// countedFromOne spells a field's path as Lua would.
func countedFromOne(path string) string {
	return index.ReplaceAllStringFunc(path, func(digits string) string {
		n, _ := strconv.Atoi(digits[1:])
		return "[" + strconv.Itoa(n+1)
	})
}

// plainOf converts within a call, where overrunning the budget is an error like any other.
func plainOf(box *sandbox.Box, v lua.LValue) (plain any, err error) {
	_, overrun := box.Call(box.L.NewFunction(func(*lua.LState) int {
		plain, err = box.Plain(v, "parts")
		return 0
	}))
	return plain, errors.Join(err, overrun)
}

// fit gives an object its geometry, about the origin that it has in made.
func (g geometry) fit(o *level.Object, made level.Generated) {
	made.Centre, o.Pose.Position = g.centre, made.Origin
	o.Parts, o.Box, o.Pose.Position, o.Generated = g.parts, g.box, o.Pose.Apply(g.centre), &made
}
