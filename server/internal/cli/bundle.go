package cli

import (
	"context"

	"github.com/wayfare/wayfare/internal/bundle"
)

func clientHandler(ctx context.Context, env Env) (_ *bundle.Handler, err error) {
	files := env.Bundle
	if files == nil {
		if files, err = bundle.Cached(ctx, env.Stderr); err != nil {
			return nil, err
		}
	}
	return bundle.NewHandler(files)
}

type bundleCommand struct {
	Dir   string `arg:"" help:"The folder to write."`
	Quick bool   `help:"Compress less, which saves half a minute after an edit to the wasm."`
}

func (c *bundleCommand) Run(ctx context.Context, env Env) error {
	return bundle.Build(ctx, c.Dir, bundle.Options{Notices: env.Stderr, Quick: c.Quick})
}
