package lobby

import (
	"bytes"
	"context"
	"errors"
	"log/slog"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/atlas"
	"github.com/wayfare/wayfare/server/internal/mesh"
	"github.com/wayfare/wayfare/server/internal/mesh/meshtest"
	"github.com/wayfare/wayfare/server/internal/node"
)

func flat(id string, instances, playerCap int) assets.RegionWorld {
	ground := &level.Level{ID: id, Terrain: &level.Terrain{SamplesX: 2, SamplesZ: 2, Cell: 50}}
	return assets.RegionWorld{ID: id, Name: "The " + id, Level: ground, Instances: instances, PlayerCap: playerCap}
}

// region is real nodes over one journal, with their lobbies.
type region struct {
	testing.TB
	// plan, policy and network are for the nodes that start from now on.
	plan    assets.Region
	policy  Policy
	build   string // Of the pages that connect from now on.
	network *meshtest.Network

	store  *journal.Store
	logged sharedLog
	desks  []*desk
}

type sharedLog struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (l *sharedLog) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(p)
}

func (l *sharedLog) has(text string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return strings.Contains(l.text.String(), text)
}

// inRegion runs a test on synctest's clock, and audits the journal afterwards.
func inRegion(t *testing.T, test func(*region), worlds ...assets.RegionWorld) {
	t.Helper()
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		store, err := journal.OpenMemory(t.Context())
		r := &region{TB: t, plan: assets.Region{ID: "west", Worlds: worlds}, store: store}
		r.must(err)
		defer r.end()
		test(r)
	})
}

func (r *region) end() {
	r.stop()
	if report, err := r.store.Audit(r.Context()); err != nil || len(report.Problems) > 0 {
		r.Errorf("the audit found %v, error %v", report.Problems, err)
	}
	r.must(r.store.Close())
}

func (r *region) stop() {
	for _, d := range r.desks {
		r.must(d.node.Stop())
	}
	r.desks = nil
}

func (r *region) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r *region) equal(what string, got, want any) {
	r.Helper()
	if got != want {
		r.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// desk is one node's lobby.
type desk struct {
	*Lobby
	*region
	node *troubled
}

// troubled is a node some of whose rooms are made to seem pressed, or not to answer.
type troubled struct {
	*node.Node
	pressed, silent sync.Map // By short name.
	releasesRead    atomic.Int32
}

func (n *troubled) Release(ctx context.Context, name string) []byte {
	n.releasesRead.Add(1)
	return n.Node.Release(ctx, name)
}

func (n *troubled) Room(id journal.RoomID) node.RoomStatus {
	status := n.Node.Room(id)
	_, status.Pressed = n.pressed.Load(atlas.ShortName(id))
	return status
}

func (n *troubled) Ask(ctx context.Context, id journal.RoomID, request []byte) ([]byte, error) {
	if verb, silent := n.silent.Load(atlas.ShortName(id)); silent && (verb == nil || verb == request[0]) {
		<-ctx.Done()
		return nil, node.ErrNoAnswer
	}
	return n.Node.Ask(ctx, id, request)
}

func (r *region) start() *desk {
	r.Helper()
	layout, err := atlas.New(&r.plan)
	r.must(err)
	number := mesh.Node(len(r.desks) + 1)
	name := string(rune('a' + number - 1))
	config := node.Config{
		Atlas: layout, Journal: r.store, Name: name, Build: "of " + name, Page: "http://" + name + ".example", MaxActiveRooms: r.plan.MaxActiveRooms,
		Log: slog.New(slog.NewTextHandler(&r.logged, nil)),
	}
	if r.network != nil {
		config.Peering = &node.Peering{Address: meshtest.Address(number).String(), Socket: r.network.Socket(number, 1), Serve: func(m *mesh.Mesh) error {
			_, err := m.Listen(r.network.Socket(number, meshtest.Address(number).Port))
			return err
		}}
	}
	n, err := node.Start(r.Context(), config)
	r.must(err)
	d, own := &desk{region: r, node: &troubled{Node: n}}, ConfigOf(n, r.policy)
	own.Node = d.node
	d.Lobby, r.desks = New(r.Context(), own), append(r.desks, d)
	return d
}

// startTwo returns once the nodes know each other.
func (r *region) startTwo() (a, b *desk) {
	r.network = meshtest.NewNetwork(r, meshtest.Path{Latency: time.Millisecond})
	a, b = r.start(), r.start()
	time.Sleep(2 * time.Second)
	return a, b
}

func (d *desk) enter(bearer string, q Request) *Grant {
	d.Helper()
	grant, err := d.Enter(d.Context(), Caller{Bearer: bearer}, q)
	d.must(err)
	return grant
}

func (d *desk) resume(bearer string, journey journal.Key) *Grant {
	d.Helper()
	grant, err := d.Continue(d.Context(), Caller{Bearer: bearer}, Request{Journey: journey})
	d.must(err)
	return grant
}

func (d *desk) refuses(bearer string, q Request, code Code, text string) RefusalError {
	d.Helper()
	_, err := d.Enter(d.Context(), Caller{Bearer: bearer}, q)
	return d.refusal(err, code, text)
}

func (d *desk) refusal(err error, code Code, text string) RefusalError {
	d.Helper()
	if err == nil {
		d.Fatalf("let in, want %s", code)
	}
	refusal := d.Explain(err)
	if refusal.Code != code || !strings.Contains(refusal.Message, text) {
		d.Fatalf("got %s %q, want %s %q", refusal.Code, refusal.Message, code, text)
	}
	return *refusal
}

func (d *desk) status(name string) node.RoomStatus {
	site, err := d.siteOf(name)
	d.must(err)
	return d.node.Room(site.ID)
}

func isRefusal(err error, code Code) bool {
	refusal, ok := errors.AsType[*RefusalError](err)
	return ok && refusal.Code == code
}
