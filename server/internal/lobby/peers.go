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
	// pageLasts is how long the pages that a node served may go on playing, through others, once it has gone.
	pageLasts = 24 * time.Hour
	notePeers = 500 * time.Millisecond
)

// peers remembers the origins and the builds of the region's nodes.
type peers struct{ origins, builds sightings }

// sightings has one writer.
type sightings struct {
	last   map[string]time.Time
	recent atomic.Pointer[[]string]
}

func (s *sightings) note(names []string) {
	if s.last == nil {
		s.last = map[string]time.Time{}
	}
	now := time.Now()
	for _, name := range names {
		s.last[name] = now
	}
	maps.DeleteFunc(s.last, func(_ string, last time.Time) bool { return now.Sub(last) > pageLasts })
	s.recent.Store(new(slices.Collect(maps.Keys(s.last))))
}

func (p *peers) note(nodes []node.Status, others []string) {
	origins, builds := slices.Clone(others), []string{}
	for _, n := range nodes {
		origins, builds = append(origins, n.Page), append(builds, n.Build)
	}
	p.origins.note(origins)
	p.builds.note(builds)
}

// hasRun reports whether a node has served a build. It could join only if it works with
// this one, so its pages play on through an upgrade, and none reloads from one build to the other.
func (p *peers) hasRun(build string) bool { return slices.Contains(*p.builds.recent.Load(), build) }

func (l *Lobby) followPeers(ctx context.Context) {
	for pause(ctx, notePeers) {
		l.peers.note(l.config.Node.Nodes(), l.config.Origins)
	}
}

// Origins returns those of the pages that may use this node: the policy's, and those of the region's nodes.
func (l *Lobby) Origins() []string {
	origins := slices.Clone(*l.peers.origins.recent.Load())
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
