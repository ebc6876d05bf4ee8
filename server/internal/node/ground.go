package node

import "context"

// ground returns the compacted ground with a name, of a room that runs on any node, or nil.
func (n *Node) ground(_ context.Context, name string) []byte {
	for _, r := range *n.audience.Load() {
		if running := r.room.Load(); running != nil {
			if ground := running.BakedGround(name); ground != nil {
				return ground
			}
		}
	}
	return nil
}

// Release returns the encoded level or the compacted ground with a name, or nil.
func (n *Node) Release(ctx context.Context, name string) []byte {
	if level := n.Atlas.Release(name); level != nil {
		return level
	}
	return n.ground(ctx, name)
}
