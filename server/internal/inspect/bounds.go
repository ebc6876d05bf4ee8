package inspect

import (
	"context"
	"sync"
	"time"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/physics"
)

// Bounds is the least box, along the world's axes, round what is drawn.
type Bounds struct {
	Min Point `json:"min"`
	Max Point `json:"max"`
	// Pending says that a model is still loading, and that its collider stands in. With a Failure, it will not load.
	Pending bool   `json:"pending"`
	Failure string `json:"failure,omitempty"`
}

func (b Bounds) with(other Bounds) Bounds {
	for i := range b.Min {
		b.Min[i], b.Max[i] = min(b.Min[i], other.Min[i]), max(b.Max[i], other.Max[i])
	}
	if b.Pending = b.Pending || other.Pending; b.Failure == "" {
		b.Failure = other.Failure
	}
	return b
}

func (s *scene) boundsOf(t *thing) (b Bounds) {
	if t.Object == nil || t.Object.Model == nil && t.Object.Box == (physics.Vec3{}) {
		low, high := t.Shape.Bounds(t.Pose)
		return Bounds{Min: pointOf(low), Max: pointOf(high)}
	}
	var points []physics.Vec3
	if t.Object.Model != nil {
		switch m := s.models.await(s.ctx, t.Object.Model.Asset, s.deadline); {
		case m == nil:
			b.Pending = true
		case m.err != nil:
			b.Failure = m.err.Error()
		default:
			points = m.points
		}
	}
	extent := assets.ExtentAt(t.Object, t.Pose, points)
	b.Min, b.Max = extent.Min, extent.Max
	return b
}

type boundsQuestion struct {
	ID       string `json:"id"`
	Children bool   `json:"children"`
}

func (s *scene) measure(q boundsQuestion) (any, error) {
	t, err := s.find(q.ID)
	if err != nil {
		return nil, err
	}
	d := s.describe(t)
	if q.Children {
		d.Bounds = s.boundsOfFamily(t)
	}
	return d, nil
}

func (s *scene) boundsOfFamily(head *thing) Bounds {
	b := s.boundsOf(head)
	for i := range s.things {
		if t := &s.things[i]; t.Parent != "" && s.descends(t, head) {
			b = b.with(s.boundsOf(t))
		}
	}
	return b
}

func (s *scene) descends(t, ancestor *thing) bool {
	for t != nil && t != ancestor {
		t = s.byKey(t.Parent)
	}
	return t != nil
}

const (
	// maxModels is how many models' points are kept.
	maxModels = 256
	// modelTimeout bounds the reading of one.
	modelTimeout = time.Minute
)

// models loads the points of those that have been asked about.
type models struct {
	read func(ctx context.Context, hash string) ([]byte, error)

	mu      sync.Mutex
	byAsset map[string]*model
}

type model struct {
	loaded chan struct{}
	points []physics.Vec3
	err    error
}

// await returns nil if the model has not loaded by the deadline. It goes on loading.
func (m *models) await(ctx context.Context, asset string, deadline time.Time) *model {
	wanted := m.want(ctx, asset)
	select {
	case <-wanted.loaded:
	case <-time.After(time.Until(deadline)):
	}
	select {
	case <-wanted.loaded:
		if wanted.err != nil {
			m.mu.Lock()
			delete(m.byAsset, asset) // The next question tries again.
			m.mu.Unlock()
		}
		return wanted
	default:
		return nil
	}
}

func (m *models) want(ctx context.Context, asset string) *model {
	m.mu.Lock()
	defer m.mu.Unlock()
	if known := m.byAsset[asset]; known != nil {
		return known
	}
	if len(m.byAsset) == maxModels {
		clear(m.byAsset)
	}
	wanted := &model{loaded: make(chan struct{})}
	m.byAsset[asset] = wanted
	go func() {
		defer close(wanted.loaded)
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), modelTimeout)
		defer cancel()
		var glb []byte
		if glb, wanted.err = m.read(ctx, asset); wanted.err == nil {
			wanted.points, wanted.err = assets.ModelPoints(glb)
		}
	}()
	return wanted
}
