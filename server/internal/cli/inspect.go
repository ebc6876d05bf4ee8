package cli

import (
	"encoding/json"
	"path/filepath"
	"strings"

	"github.com/wayfare/wayfare/assets"
)

type inspectCommand struct {
	File string `arg:"" help:"A glTF or GLB model, or a world file."`
}

func (c *inspectCommand) Run(env Env) error {
	result, err := c.measure()
	if err != nil {
		return err
	}
	return json.NewEncoder(env.Stdout).Encode(result)
}

func (c *inspectCommand) measure() (any, error) {
	if kind := strings.ToLower(filepath.Ext(c.File)); kind == ".gltf" || kind == ".glb" {
		return assets.InspectModel(c.File)
	}
	objects, err := assets.InspectWorld(c.File)
	return map[string]any{"objects": objects}, err
}
