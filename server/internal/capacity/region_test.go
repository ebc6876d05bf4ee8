//go:build linux

package capacity

import (
	"database/sql"
	"log/slog"
	"net"
	"runtime"
	"testing"
	"time"

	_ "github.com/jackc/pgx/v5/stdlib"
	"golang.org/x/sys/unix"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/internal/testdb"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/server/internal/atlas"
	"github.com/wayfare/wayfare/server/internal/lobby"
	"github.com/wayfare/wayfare/server/internal/mesh"
	"github.com/wayfare/wayfare/server/internal/node"
)

// region is nodes on one PostgreSQL, and players who are all connected to the first. The
// benchmark's goroutine runs the players, on a thread of its own whose time is left out.
type region struct {
	*testing.B
	db      *sql.DB
	lobby   *lobby.Lobby
	players []*player
	// act, if set, is called for each player before each update.
	act func(*player)
}

type player struct {
	*netcode.Client
	plug      plug
	room      string
	crossings int
	refusal   string
}

func startRegion(b *testing.B, plan *assets.Region, nodes ...string) *region {
	runtime.LockOSThread()
	b.Cleanup(runtime.UnlockOSThread)
	database := testdb.URL(b)
	r := &region{B: b, db: must(sql.Open("pgx", database))}
	b.Cleanup(func() { r.check(r.db.Close()) })
	for _, name := range nodes {
		store, socket := must(journal.Open(b.Context(), journal.Config{URL: database})), must(net.ListenPacket("udp", "127.0.0.1:0"))
		layout := must(atlas.New(plan))
		r.check(layout.Publish(b.Context(), store))
		n := must(node.Start(b.Context(), node.Config{
			Atlas: layout, Journal: store, Name: name, Log: slog.New(slog.DiscardHandler),
			Peering: &node.Peering{Address: socket.LocalAddr().String(), Serve: func(m *mesh.Mesh) error { _, err := m.Listen(socket); return err }},
		}))
		b.Cleanup(func() { r.check(n.Stop()); r.check(store.Close()) })
		if r.lobby == nil {
			r.lobby = lobby.New(b.Context(), lobby.ConfigOf(n, lobby.Policy{}))
		}
	}
	b.Cleanup(func() {
		for _, p := range r.players {
			_ = p.plug.Close() // A pipe's never fails.
		}
	})
	return r
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (r *region) check(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

// fill has so many players enter each room, by invitation.
func (r *region) fill(rooms []string, players int) {
	type entry struct {
		grant *lobby.Grant
		err   error
	}
	granted, want := make(chan entry, 16), len(r.players)+len(rooms)*players
	go func() {
		for i := range len(rooms) * players {
			grant, err := r.enter(rooms[i/players])
			select {
			case granted <- entry{grant, err}:
			case <-r.Context().Done():
				return
			}
		}
	}()
	for len(r.players) < want {
		for range len(granted) {
			e := <-granted
			r.check(e.err)
			p := &player{Client: netcode.NewClient(netcode.Config{}), plug: newLink()}
			go r.lobby.Play(p.plug.link)
			p.Join(p.plug, e.grant.Ticket, time.Since(began))
			r.players = append(r.players, p)
		}
		r.play(snapshotPeriod)
	}
	for _, p := range r.players {
		for p.room == "" {
			r.play(snapshotPeriod)
		}
	}
}

// enter asks again, as a client does, so that a machine that is too small shows in the figures.
func (r *region) enter(room string) (grant *lobby.Grant, err error) {
	const tries = 10
	for range tries {
		if grant, err = r.lobby.Enter(r.Context(), lobby.Caller{}, lobby.Request{Room: room}); err == nil || !r.lobby.Explain(err).Retry {
			break
		}
	}
	return grant, err
}

// usage is what a spell of play took.
type usage struct{ wall, cpu time.Duration }

// play runs the clients for a time, each 30 times a second, and returns what all other threads used.
func (r *region) play(d time.Duration) usage {
	const shifts = 8 // So that inputs do not all come at once.
	start, cpu := time.Now(), serverTime()
	for turn := 0; turn%shifts != 0 || time.Since(start) < d; turn++ {
		for i := turn % shifts; i < len(r.players); i += shifts {
			r.update(r.players[i])
		}
		time.Sleep(time.Until(start.Add(time.Duration(turn+1) * snapshotPeriod / shifts)))
	}
	return usage{time.Since(start), serverTime() - cpu}
}

func (r *region) update(p *player) {
	now := time.Since(began)
	stream, snapshots := p.plug.take()
	if len(stream) > 0 {
		p.ReceiveStream(stream)
	}
	for _, snapshot := range snapshots {
		p.ReceiveDatagram(snapshot, now)
	}
	for _, event := range p.Events() {
		switch e := event.(type) {
		case netcode.Entered:
			if p.room = e.Room; e.Crossed {
				p.crossings++
			}
		case netcode.Notice:
			p.refusal = e.Text
		case netcode.Closed:
			r.Fatalf("a player was dismissed: %s", e.Reason)
		}
	}
	if r.act != nil && p.room != "" {
		r.act(p)
	}
	p.Update(now)
}

func serverTime() time.Duration {
	var process, thread unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_PROCESS_CPUTIME_ID, &process) // Linux has both clocks.
	_ = unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &thread)
	return time.Duration(process.Nano() - thread.Nano())
}

// query returns one number from the database.
func (r *region) query(sql string) (value float64) {
	r.check(r.db.QueryRowContext(r.Context(), sql).Scan(&value))
	return value
}

// logged returns how many bytes the database's server has written to its log, for anyone.
func (r *region) logged() float64 { return r.query(`SELECT pg_current_wal_lsn() - '0/0'`) }

// memory returns the bytes of the live heap and of the stacks.
func memory() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc + stats.StackInuse)
}
