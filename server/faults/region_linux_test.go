package faults

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/wayfare/wayfare/internal/testdb"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/dialer"
)

const (
	halls = 3
	road  = "route:west:road:1"
	// patience is for a machine that is busy with other tests. Benchmarks show how long things take.
	patience = 90 * time.Second

	operatorToken = "the-token-of-the-fault-tests"
)

func nextHall(room string) string {
	instance, _ := strconv.Atoi(room[len(room)-1:])
	return fmt.Sprint(room[:len(room)-1], instance%halls+1)
}

// region is some nodes over one PostgreSQL, and those who play there.
type region struct {
	*network
	file     string // The region's.
	postgres *testdb.Server
	url      string // By which the nodes reach it.
	store    *journal.Store
	nodes    []*node

	history  history
	pacer    *pacer
	couriers []*courier
	players  []*player

	mu      sync.Mutex
	tenures map[string]tenure // By room.
	log     io.Writer
}

// tenure is the latest that a node has logged of a room.
type tenure struct {
	node  *node
	epoch int
}

// node is a machine and the process that serves on it.
type node struct {
	*machine
	process *exec.Cmd
	ended   chan error
}

func (n *node) page() string { return "http://" + n.address + ":7420" }

// newRegion serves the halls, the yards and the road, and watches the journal for the history.
func newRegion(t testing.TB, nodes, pool int) *region {
	t.Helper()
	var log bytes.Buffer
	// The log follows what failed, which would otherwise be lost in it. A benchmark would print it even when it passes.
	if t, ok := t.(*testing.T); ok {
		t.Cleanup(func() { _, _ = log.WriteTo(t.Output()) })
	}
	r := startRegion(t, "testdata/region.json", nodes, pool, &log)
	r.meanwhile(func(ctx context.Context) { r.history.watch(ctx, r.store) })
	return r
}

// startRegion starts nodes all at once, on an empty database. With a pool, that is behind PgBouncer.
func startRegion(t testing.TB, file string, nodes, pool int, log io.Writer) *region {
	t.Helper()
	r := &region{network: newNetwork(t), file: file, tenures: map[string]tenure{}, log: log}
	r.postgres = testdb.NewServer(t, r.database)
	if r.url = r.postgres.URL; pool > 0 {
		r.url = r.postgres.Pooled(pool)
	}
	for range nodes {
		r.nodes = append(r.nodes, &node{machine: r.addMachine()})
	}
	for _, n := range r.nodes {
		r.start(n)
	}
	r.awaitHealth()
	r.awaitAcquaintance()
	store, err := journal.Open(t.Context(), journal.Config{URL: r.postgres.URL, Shared: true})
	check(t, err)
	r.store = store
	t.Cleanup(func() { check(t, store.Close()) })
	return r
}

func (r *region) meanwhile(work func(context.Context)) {
	var group sync.WaitGroup
	group.Go(func() { work(r.t.Context()) })
	r.t.Cleanup(group.Wait)
}

var acquired = regexp.MustCompile(`msg="room acquired" room=(\S+) .*epoch=(\d+)`)

func (r *region) start(n *node) {
	r.t.Helper()
	process := n.command(os.Args[0], "serve", "--listen", ":7420", "--database", r.url, "--config", r.file, "--operator-token", operatorToken)
	process.Env = append(os.Environ(), roleVariable+"=wayfare")
	log, err := process.StderrPipe()
	check(r.t, err)
	check(r.t, process.Start())
	ended := make(chan error, 1)
	n.process, n.ended = process, ended
	r.meanwhile(func(ctx context.Context) {
		defer context.AfterFunc(ctx, func() { _ = process.Process.Kill() })() // It may have ended.
		for lines := bufio.NewScanner(log); lines.Scan(); {
			r.logf("%s %s", n.address, lines.Text())
			if strings.Contains(lines.Text(), `error="panic`) {
				r.t.Errorf("%s: %s", n.address, lines.Text())
			}
			if match := acquired.FindStringSubmatch(lines.Text()); match != nil {
				epoch, _ := strconv.Atoi(match[2])
				r.noteTenure(match[1], tenure{n, epoch})
			}
		}
		ended <- process.Wait()
	})
}

func (r *region) logf(format string, args ...any) {
	r.mu.Lock()
	defer r.mu.Unlock()
	fmt.Fprintf(r.log, "%7.3f s: %s\n", now().Seconds(), fmt.Sprintf(format, args...))
}

func (r *region) noteTenure(room string, next tenure) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if last := r.tenures[room]; next.epoch == last.epoch {
		r.t.Errorf("both %s and %s have had epoch %d of %s", last.node.address, next.node.address, next.epoch, room)
	} else if next.epoch > last.epoch {
		r.tenures[room] = next
	}
}

func (r *region) roadTenure() tenure {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.tenures[road]
}

func (r *region) signal(n *node, signal syscall.Signal) {
	r.t.Helper()
	check(r.t, n.process.Process.Signal(signal))
}

func (r *region) until(what string, done func() bool) {
	r.t.Helper()
	r.poll(20*time.Millisecond, patience, what, done)
}

func (r *region) poll(every, limit time.Duration, what string, done func() bool) {
	r.t.Helper()
	for deadline := time.Now().Add(limit); !done(); time.Sleep(every) {
		if time.Now().After(deadline) || r.t.Failed() {
			r.t.Fatalf("never happened: %s", what)
		}
	}
}

func (r *region) awaitHealth() {
	r.t.Helper()
	client := http.Client{Timeout: time.Second}
	for _, n := range r.nodes {
		r.until(n.address+" is healthy", func() bool {
			response, err := client.Get(n.page() + "/healthz")
			return err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusOK
		})
	}
}

// awaitAcquaintance waits until each lobby names all the other nodes, as a player can turn only to those that they were told of.
func (r *region) awaitAcquaintance() {
	r.t.Helper()
	for _, n := range r.nodes {
		region := dialer.NewRegion(&http.Client{Timeout: time.Second}, n.page())
		r.until(n.address+" knows its peers", func() bool {
			overview, err := region.Overview(r.t.Context(), n.page(), "")
			return err == nil && len(overview.Nodes) == len(r.nodes)-1
		})
	}
}

// command returns a wayfare command that runs among the players.
func (r *region) command(args ...string) (*exec.Cmd, *bytes.Buffer) {
	cmd, out := exec.CommandContext(r.t.Context(), os.Args[0], args...), &bytes.Buffer{}
	cmd.Env, cmd.Stdout, cmd.Stderr = append(os.Environ(), roleVariable+"=wayfare"), out, r.t.Output()
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	return cmd, out
}

// populate sends in a pacer and some couriers, each by the next node.
func (r *region) populate(couriers int) {
	r.pacer = &pacer{}
	r.pacer.player = newPlayer(r.nodes[0], "road:1", r.pacer.look)
	r.players = append(r.players, r.pacer.player)
	for i := range couriers {
		c := &courier{history: &r.history}
		c.player = newPlayer(r.nodes[(i+1)%len(r.nodes)], fmt.Sprint("hall:", i%halls+1), c.look)
		r.couriers, r.players = append(r.couriers, c), append(r.players, c.player)
	}
	for _, p := range r.players {
		r.meanwhile(p.region.Follow)
		r.meanwhile(func(ctx context.Context) {
			if err := p.run(ctx); err != nil {
				r.t.Errorf("a player was turned away for good: %v", err)
			}
		})
	}
	r.awaitPlay()
}

// awaitPlay waits until the pacer has walked on, and each courier has made a whole new delivery.
func (r *region) awaitPlay() {
	r.t.Helper()
	var before []int64
	for _, c := range r.couriers {
		before = append(before, c.deliveries.Load())
	}
	r.awaitWalk(time.Second / 2)
	for i, c := range r.couriers {
		r.until(fmt.Sprint("courier ", i, " delivers"), func() bool { return c.deliveries.Load() > before[i] })
	}
}

func (r *region) awaitWalk(length time.Duration) {
	r.t.Helper()
	least := r.pacer.progress.Load()
	r.until("the pacer walks on", func() bool {
		progress := r.pacer.progress.Load()
		least = min(least, progress)
		return progress-least > int64(length)
	})
}
