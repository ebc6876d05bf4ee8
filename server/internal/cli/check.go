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
	for i, verdict := range assets.CheckTogether(c.Files) {
		if verdict.Err != nil {
			bad++
			fmt.Fprintln(env.Stdout, verdict.Err)
		} else {
			fmt.Fprintf(env.Stdout, "%s: a valid %s\n", c.Files[i], verdict.Kind)
		}
		for _, doubt := range verdict.Doubts {
			fmt.Fprintln(env.Stderr, doubt)
		}
	}
	if bad > 0 {
		return fmt.Errorf("problems in %d of %d files", bad, len(c.Files))
	}
	return nil
}
