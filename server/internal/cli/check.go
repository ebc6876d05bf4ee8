package cli

import (
	"fmt"

	"github.com/wayfare/wayfare/assets"
)

type checkCommand struct {
	Files []string `arg:"" name:"file" help:"The files to check."`
}

func (c *checkCommand) Run(env Env) error {
	bad := 0
	for _, path := range c.Files {
		if kind, err := assets.Check(path); err != nil {
			bad++
			fmt.Fprintln(env.Stdout, err)
		} else {
			fmt.Fprintf(env.Stdout, "%s: a valid %s\n", path, kind)
		}
	}
	if bad > 0 {
		return fmt.Errorf("problems in %d of %d files", bad, len(c.Files))
	}
	return nil
}
