package console

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"runtime/metrics"
	"slices"
	"sync"
	"time"

	"github.com/wayfare/wayfare/server/internal/insight"
	"github.com/wayfare/wayfare/server/internal/node"
)

// describePatience keeps one silent node from freezing the console.
const describePatience = time.Second

type overview struct {
	Region string `json:"region"`
	// Bounds are those of the histograms, in seconds.
	Bounds []float64  `json:"bounds"`
	Nodes  []nodeView `json:"nodes"`
}

type nodeView struct {
	Number   int64  `json:"number"`
	Name     string `json:"name"`
	Version  string `json:"version"`
	Page     string `json:"page"`
	Self     bool   `json:"self"`
	Pressed  bool   `json:"pressed"`
	Draining bool   `json:"draining"`
	// One of these is set.
	Detail json.RawMessage `json:"detail,omitempty"`
	Error  string          `json:"error,omitempty"`
}

// detail is what only a node itself knows.
type detail struct {
	insight.Totals
	Unready     string            `json:"unready"`
	Connections int               `json:"connections"`
	MemoryBytes uint64            `json:"memoryBytes"`
	Rooms       []node.RoomLoad   `json:"rooms"`
	Refusals    []insight.Refusal `json:"refusals"`
}

func (c *Console) overview(r *http.Request) (any, error) {
	ctx, cancel := context.WithTimeout(r.Context(), describePatience)
	defer cancel()
	nodes := c.node.Nodes()
	slices.SortFunc(nodes, func(a, b node.Status) int { return cmp.Compare(a.Number, b.Number) })
	o := overview{Region: c.node.Atlas.Region, Bounds: insight.Bounds, Nodes: make([]nodeView, len(nodes))}
	var asking sync.WaitGroup
	for i, n := range nodes {
		asking.Go(func() {
			view := nodeView{Number: n.Number, Name: n.Name, Version: n.Version, Page: n.Page, Self: n.Self, Pressed: n.Pressed, Draining: n.Draining}
			var err error
			if view.Detail, err = c.send(ctx, n.Number, order{Verb: describeNode}); err != nil {
				view.Error = err.Error()
			}
			o.Nodes[i] = view
		})
	}
	asking.Wait()
	return o, nil
}

func (c *Console) describe() (d detail, err error) {
	n := c.node
	memory := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	metrics.Read(memory)
	d = detail{
		Connections: n.Connections(), Rooms: n.Loads(), Refusals: n.Monitor.Refusals(),
		MemoryBytes: memory[0].Value.Uint64() - memory[1].Value.Uint64(),
	}
	if why := n.Ready(); why != nil {
		d.Unready = why.Error()
	}
	d.Totals, err = n.Monitor.Totals()
	return d, err
}
