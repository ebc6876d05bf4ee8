package node

import "context"

// Ground returns the compacted ground with a name, of a room that runs on any node, or nil.
func (n *Node) Ground(_ context.Context, name string) []byte {
	for _, r := range *n.audience.Load() {
		if running := r.room.Load(); running != nil {
			if ground := running.BakedGround(name); ground != nil {
				return ground
			}
		}
	}
	return nil
}
