package node

import (
	"context"
	"strings"
	"sync"
	"time"

	"github.com/wayfare/wayfare/server/internal/mesh"
)

const (
	groundPrefix       = "ground-"
	maxGroundNameBytes = 128
	// Anyone can ask for any name, and each search asks every node. So only so many run at once.
	maxGroundSearches = 16
	groundTimeout     = 10 * time.Second
)

// Release returns the encoded level with a name, or the compacted ground of a room that runs on any node, or nil.
func (n *Node) Release(ctx context.Context, name string) []byte {
	if !strings.HasPrefix(name, groundPrefix) {
		level, _ := n.Atlas.Fetch(ctx, name)
		return level
	}
	if ground := n.groundHere(name); ground != nil || n.mesh == nil || len(name) > maxGroundNameBytes {
		return ground
	}
	select {
	case result := <-n.grounds.DoChan(name, func() (any, error) { return n.seekGround(name), nil }):
		ground, _ := result.Val.([]byte)
		return ground
	case <-ctx.Done():
		return nil
	}
}

func (n *Node) groundHere(name string) []byte {
	for _, r := range *n.audience.Load() {
		if running := r.room.Load(); running != nil {
			if ground := running.BakedGround(name); ground != nil {
				return ground
			}
		}
	}
	return nil
}

func (n *Node) seekGround(name string) (ground []byte) {
	ctx, cancel := context.WithTimeout(n.life, groundTimeout)
	defer cancel()
	select {
	case n.searches <- struct{}{}:
		defer func() { <-n.searches }()
	case <-ctx.Done():
		return nil
	}
	var calls sync.WaitGroup
	var first sync.Once
	for _, p := range n.roster.Load().peers {
		if p.ID == n.id || !p.witnessed || !n.reaches(p) {
			continue
		}
		calls.Go(func() {
			if found, _ := n.mesh.Call(ctx, p.number(), mesh.Message{Topic: topicGround, Label: name}); len(found) > 0 {
				first.Do(func() { ground = found; cancel() })
			}
		})
	}
	calls.Wait()
	return ground
}
