package cli

import "github.com/wayfare/wayfare/assets"

// authorCommands are those for an author's folder.
type authorCommands struct {
	New     newCommand     `cmd:"" help:"Write a working game to start from, in Go or in Lua."`
	Inspect inspectCommand `cmd:"" help:"Print the bounds and the triangle count of a model, or of each object of a world."`
	Schema  schemaCommand  `cmd:"" help:"Print the JSON Schema of a kind of file, for editors."`
}

type schemaCommand struct {
	Kind string `arg:"" enum:"world,scenario,region" help:"world, scenario or region."`
}

func (c *schemaCommand) Run(env Env) error {
	text, err := assets.JSONSchema(c.Kind)
	if err == nil {
		_, err = env.Stdout.Write(text)
	}
	return err
}
