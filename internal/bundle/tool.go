package bundle

import (
	"bytes"
	"context"
	"fmt"
	"os/exec"
	"strings"
	"time"
)

var toolSources = map[string]string{
	"go":   "Go 1.26 or later, from https://go.dev/dl/",
	"node": "Node.js 20.19 or later, from https://nodejs.org/",
	"npm":  "npm, which comes with Node.js from https://nodejs.org/",
}

// requireTools names every tool that is missing, and where to get it.
func requireTools(tools ...string) error {
	var missing, sources []string
	for _, tool := range tools {
		if _, err := exec.LookPath(tool); err != nil {
			missing, sources = append(missing, tool), append(sources, toolSources[tool])
		}
	}
	if missing == nil {
		return nil
	}
	return fmt.Errorf("not found on PATH: %s; install %s", strings.Join(missing, ", "), strings.Join(sources, " and "))
}

// run returns a tool's output. If the tool fails, the error holds all that it printed.
func run(ctx context.Context, dir string, environment []string, tool string, args ...string) ([]byte, error) {
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, tool, args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &stdout, &stderr
	cmd.Env = append(cmd.Environ(), environment...)
	cmd.WaitDelay = time.Second // a cancelled tool's children may hold its output open
	err := cmd.Run()
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil {
		return nil, fmt.Errorf("%s %s: %w\n%s", tool, strings.Join(args, " "), err,
			strings.TrimSpace(stdout.String()+stderr.String()))
	}
	return stdout.Bytes(), nil
}
