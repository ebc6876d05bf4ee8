package lobby

import (
	"context"
	"maps"
	"slices"
	"sync/atomic"
	"time"

	"github.com/wayfare/wayfare/server/internal/node"
)

const (
	// maxOffered is how many other nodes a client is told of.
	maxOffered = 8
	// originLasts is how long the pages that a node served may go on playing, through others, once it has gone.
	originLasts = 24 * time.Hour
	notePeers   = 500 * time.Millisecond
)

// peers remembers the origins of the region's nodes.
type peers struct {
	seen    map[string]time.Time
	origins atomic.Pointer[[]string]
}

func (p *peers) note(nodes []node.Status, others []string) {
	if p.seen == nil {
		p.seen = map[string]time.Time{}
	}
	now := time.Now()
	for _, n := range nodes {
		p.seen[n.Page] = now
	}
	maps.DeleteFunc(p.seen, func(_ string, last time.Time) bool { return now.Sub(last) > originLasts })
	p.origins.Store(new(slices.AppendSeq(slices.Clone(others), maps.Keys(p.seen))))
}

func (l *Lobby) followPeers(ctx context.Context) {
	for pause(ctx, notePeers) {
		l.peers.note(l.config.Node.Nodes(), l.config.Origins)
	}
}

// Origins returns those of the pages that may use this node: the policy's, and those of the region's nodes.
func (l *Lobby) Origins() []string {
	origins := slices.Clone(*l.peers.origins.Load())
	for _, n := range l.config.Node.Nodes() { // One may be newer than the last note.
		origins = append(origins, n.Page)
	}
	return origins
}

// otherNodes returns the pages that a client can turn to, the least loaded first.
func (l *Lobby) otherNodes() []string {
	pages := []string{}
	for _, n := range l.config.Node.Nodes() {
		if !n.Self && !n.Draining && n.Page != "" && len(pages) < maxOffered && !slices.Contains(pages, n.Page) {
			pages = append(pages, n.Page)
		}
	}
	return pages
}
