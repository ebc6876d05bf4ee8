package cli

import (
	"context"

	"github.com/wayfare/wayfare/netcode/transport"
	"github.com/wayfare/wayfare/server/internal/node"
)

type nodeFlags struct{}

func (c *serveCommand) startNode(ctx context.Context, _ *transport.Server, config node.Config) (*node.Node, error) {
	return node.Start(ctx, config)
}
