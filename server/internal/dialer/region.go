package dialer

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/wayfare/wayfare/server/internal/lobby"
)

const (
	maxAnswerBytes = 4 << 20
	// maxNodes is how many addresses are remembered.
	maxNodes = 32
	// learnEvery is how often [Region.Follow] asks which nodes there are.
	learnEvery = 2 * time.Second
)

// Region is the nodes that its visitors know of. It is safe for concurrent use.
type Region struct {
	http       *http.Client
	home       string
	invitation lobby.Request

	mu    sync.Mutex
	nodes []knownNode
}

type knownNode struct {
	page    string
	doubted time.Time // When it last failed someone, if it has.
}

// NewRegion takes the address of a node's page, or an invitation.
func NewRegion(client *http.Client, address string) *Region {
	page, query, _ := strings.Cut(address, "?")
	values, _ := url.ParseQuery(query) // What cannot be read names no room.
	home := strings.TrimSuffix(page, "/")
	return &Region{
		http: client, home: home, nodes: []knownNode{{page: home}},
		invitation: lobby.Request{Region: values.Get("region"), Room: values.Get("room")},
	}
}

// Home returns the address of the page that the region was first known by.
func (r *Region) Home() string { return r.home }

// Doubt puts a node behind all others, as it has failed someone.
func (r *Region) Doubt(page string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if i := r.index(page); i >= 0 {
		r.nodes[i].doubted = time.Now()
	}
}

func (r *Region) index(page string) int {
	return slices.IndexFunc(r.nodes, func(n knownNode) bool { return n.page == page })
}

func byDoubt(a, b knownNode) int { return a.doubted.Compare(b.doubted) }

// pick returns the node that has gone longest without failing, of those that are not busy, or "".
func (r *Region) pick(busy map[string]bool) string {
	r.mu.Lock()
	defer r.mu.Unlock()
	idle := slices.DeleteFunc(slices.Clone(r.nodes), func(n knownNode) bool { return busy[n.page] })
	if len(idle) == 0 {
		return ""
	}
	return slices.MinFunc(idle, byDoubt).page
}

func (r *Region) learn(pages []string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, page := range pages {
		if r.index(page) >= 0 {
			continue
		}
		if len(r.nodes) == maxNodes {
			worst := r.index(slices.MaxFunc(r.nodes[1:], byDoubt).page)
			r.nodes = slices.Delete(r.nodes, worst, worst+1)
		}
		r.nodes = append(r.nodes, knownNode{page: page})
	}
}

// Follow learns of the nodes that start while its visitors play, until ctx ends.
func (r *Region) Follow(ctx context.Context) {
	for ctx.Err() == nil {
		round, cancel := context.WithTimeout(ctx, learnEvery)
		node := r.pick(nil)
		if _, err := r.Overview(round, node, ""); err != nil {
			r.Doubt(node)
		}
		<-round.Done()
		cancel()
	}
}

// Overview is GET /lobby.
func (r *Region) Overview(ctx context.Context, node, credential string) (*lobby.Overview, error) {
	var overview lobby.Overview
	err := r.call(ctx, http.MethodGet, node+"/lobby", credential, nil, &overview)
	r.learn(overview.Nodes)
	return &overview, err
}

// Enter is POST /lobby/enter.
func (r *Region) Enter(ctx context.Context, node, credential string, request lobby.Request) (*lobby.Grant, error) {
	body, err := json.Marshal(request)
	if err != nil {
		return nil, err
	}
	var grant lobby.Grant
	if err := r.call(ctx, http.MethodPost, node+"/lobby/enter", credential, body, &grant); err != nil {
		return nil, err
	}
	r.learn(grant.Nodes)
	return &grant, nil
}

// call returns a refusal as a [lobby.RefusalError].
func (r *Region) call(ctx context.Context, method, address, credential string, body []byte, answer any) error {
	request, err := http.NewRequestWithContext(ctx, method, address, bytes.NewReader(body))
	if err != nil {
		return err
	}
	if request.Header.Set("Content-Type", "application/json"); credential != "" {
		request.Header.Set("Authorization", "Bearer "+credential)
	}
	response, err := r.http.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close() //nolint:errcheck // It was only read.
	decoder, refusal := json.NewDecoder(io.LimitReader(response.Body, maxAnswerBytes)), &lobby.RefusalError{}
	switch {
	case response.StatusCode == http.StatusOK && decoder.Decode(answer) == nil:
		return nil
	case response.StatusCode != http.StatusOK && decoder.Decode(refusal) == nil && refusal.Code != "":
		r.learn(refusal.Nodes)
		return refusal
	default:
		return fmt.Errorf("%s answered %s, and not as a lobby does: is it a Wayfare server?", address, response.Status)
	}
}
