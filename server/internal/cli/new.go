package cli

import (
	"cmp"
	"fmt"

	"golang.org/x/mod/semver"

	"github.com/wayfare/wayfare/internal/bundle"
	"github.com/wayfare/wayfare/server/internal/starter"
)

type newCommand struct {
	Dir    string `arg:"" help:"A folder that is new or empty."`
	Lua    bool   `help:"Write a world with a Lua script, which needs no Go." xor:"module,from"`
	Module string `help:"The Go module's path. By default, example.com/ and the folder's name." placeholder:"PATH" xor:"module"`
	From   string `help:"The Wayfare to build on: a checkout or a version. By default, this binary's." placeholder:"DIR|VERSION" xor:"from"`
}

func (c *newCommand) Run(env Env) error {
	files, next, err := c.starter()
	if err == nil {
		err = files.Save(c.Dir)
	}
	if err == nil {
		fmt.Fprintf(env.Stdout, "Wrote a game to %s. To play it, run this there:\n\n%s\n", c.Dir, next)
	}
	return err
}

func (c *newCommand) starter() (files starter.Files, next string, err error) {
	if c.Lua {
		files, err = starter.Lua()
		return files, "  wayfare serve --world pitch.json", err
	}
	module := starter.Module{Path: cmp.Or(c.Module, starter.PathFor(c.Dir))}
	switch {
	case c.From == "":
		module.Checkout, module.Version = bundle.Provenance()
	case semver.IsValid(c.From):
		module.Version = c.From
	default:
		module.Checkout = c.From
	}
	files, err = starter.Go(module)
	return files, "  go mod tidy\n  go run . serve", err
}
