package cli_test

import (
	"bufio"
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/wayfare/wayfare/internal/testdb"
	"github.com/wayfare/wayfare/server/game"
	"github.com/wayfare/wayfare/server/internal/bots"
	"github.com/wayfare/wayfare/server/internal/cli"
)

var page = fstest.MapFS{"index.html": {Data: []byte("<title>Wayfare</title>")}}

// serve starts a server, and returns its address and a function that stops it.
func serve(t *testing.T, args ...string) (url string, stop func()) {
	t.Helper()
	return serveGame(t, nil, args...)
}

func serveGame(t *testing.T, g *game.Game, args ...string) (url string, stop func()) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	out, in := io.Pipe()
	status := make(chan int, 1)
	go func() {
		status <- cli.Run(ctx, append([]string{"serve", "--listen", "localhost:0"}, args...), cli.Env{Stdout: in, Stderr: t.Output(), Bundle: page, Game: g})
		_ = in.Close()
	}()
	line, err := bufio.NewReader(out).ReadString('\n')
	go io.Copy(io.Discard, out) //nolint:errcheck // It ends with the server.
	stop = sync.OnceFunc(func() {
		if cancel(); <-status != 0 {
			t.Error("serve failed")
		}
	})
	t.Cleanup(stop)
	if err != nil {
		t.Fatal("serve printed no address")
	}
	return strings.TrimSpace(strings.TrimPrefix(line, "Wayfare is open at ")), stop
}

func onBothJournals(t *testing.T, test func(t *testing.T, flags ...string)) {
	t.Run("sqlite", func(t *testing.T) { test(t, "--data", t.TempDir()) })
	t.Run("postgres", func(t *testing.T) { test(t, "--database", testdb.URL(t)) })
}

func region(t *testing.T, fields string, playerCap int) string {
	t.Helper()
	return write(t, "region.json", fmt.Sprintf(`{"format": 1, "region": "west", %s
		"worlds": [{"id": "court", "builtin": "alder-court", "instances": 2, "playerCap": %d}]}`, fields, playerCap))
}

func TestAStoppedServerContinuesWhereItWas(t *testing.T) {
	onBothJournals(t, func(t *testing.T, flags ...string) {
		url, stop := serve(t, flags...)
		v := visitAs(t, url, traveler{name: "<b>Wren</b>"})
		start := v.self().Pose.Position
		v.client.Steer(0, 1)
		v.until("a walk", func() bool { return v.self().Pose.Position.Sub(start).Length() > 1 })
		v.client.Steer(0, 0)
		v.until("a halt", func() bool { return v.self().Velocity.Length() == 0 })
		before := *v.self()
		stop()
		v.expectClosed("stopping", true)

		url, _ = serve(t, flags...)
		after := visitAs(t, url, traveler{credential: v.credential}).self()
		if after.Key != before.Key || after.Name != "<b>Wren</b>" || after.Pose.Position.Sub(before.Pose.Position).Length() > 0.01 {
			t.Errorf("%s was at %v, and %s is at %v", before.Key, before.Pose.Position, after.Key, after.Pose.Position)
		}
	})
}

func TestBotsCrossAndTheAuditIsCleanBesideTheServer(t *testing.T) {
	onBothJournals(t, func(t *testing.T, flags ...string) {
		world := write(t, "hall.json", `{"format": 1, "id": "hall", "terrain": {"size": [64, 64], "cell": 1}, "doorways": [{"id": "door", "position": [0, 0, -3], "reach": 20}]}`)
		url, _ := serve(t, append(flags, "--world", world)...)
		r := run(t, "bots", url, "--count", "6", "--duration", "3s", "--cross", "--json")
		var report bots.Report
		if err := json.Unmarshal([]byte(r.stdout), &report); err != nil || r.status != 0 {
			t.Fatalf("got %+v, %v", r, err)
		}
		if report.Joined != 6 || report.Errors != 0 || report.Crossings < 6 || report.BytesPerClientPerSecond < 100 {
			t.Errorf("got %+v", report)
		}
		if r := run(t, append([]string{"audit"}, flags...)...); r.status != 0 || !strings.Contains(r.stdout, "travelers: 6,") {
			t.Errorf("got %+v", r)
		}
	})
}

func TestBotsReportEvenWhenTheyFail(t *testing.T) {
	url, stop := serve(t, "--data", t.TempDir())
	stop()
	r := run(t, "bots", url, "--count", "2", "--duration", "300ms", "--json")
	var report bots.Report
	if err := json.Unmarshal([]byte(r.stdout), &report); err != nil || r.status != 1 || report.Joined != 0 || report.Errors < 2 || report.LongestGapMs < 290 {
		t.Errorf("got %+v, %v", r, err)
	}
}

func TestNewPlayersFillRoomsInOrderAndAreThenRefused(t *testing.T) {
	for fields, want := range map[string][]string{
		``:                     {"route:west:court:1", "route:west:court:2", "Every room is full"},
		`"maxActiveRooms": 1,`: {"route:west:court:1", "as many rooms as it may"},
	} {
		url, _ := serve(t, "--data", t.TempDir(), "--config", region(t, fields, 1))
		for _, room := range want[:len(want)-1] {
			if v := visit(t, url); v.room != room {
				t.Errorf("entered %q, want %s", v.room, room)
			}
		}
		visit(t, url).expectClosed(want[len(want)-1], true)
	}
}

func TestWhoAConnectionIs(t *testing.T) {
	url, _ := serve(t, "--data", t.TempDir())
	first := visit(t, url)
	second := visitAs(t, url, traveler{credential: strings.ToLower(first.credential)})
	if second.self().Key != first.self().Key {
		t.Error("a credential must return to its traveler")
	}
	visitAs(t, url, traveler{credential: "from another game"}).expectClosed("not a recovery code", false)
	first.expectClosed("another window", false)
	visitAs(t, url, traveler{name: strings.Repeat("é", 33)}).expectClosed("at most 32 characters", false)
	visitAs(t, url, traveler{name: "two\nlines"}).expectClosed("one line", false)
}

func TestATravelerWaitsWhileAnotherWorldIsServed(t *testing.T) {
	data, credential := t.TempDir(), ""
	var keys []string
	for _, worlds := range [][]string{nil, {"--world", examples + "court.json"}, nil} {
		url, stop := serve(t, append(worlds, "--data", data)...)
		v := visitAs(t, url, traveler{credential: credential})
		keys, credential = append(keys, v.self().Key), v.credential
		v.link.Close()
		stop()
	}
	if keys[0] == keys[1] || keys[0] != keys[2] {
		t.Errorf("the travelers were %v", keys)
	}
}

func TestTwoServersShareADatabaseButNoEmbeddedJournal(t *testing.T) {
	data := t.TempDir()
	serve(t, "--data", data)
	if r := run(t, "serve", "--listen", "localhost:0", "--data", data); r.status != 1 || strings.Count(r.stderr, "\n") != 1 {
		t.Errorf("a second server on an embedded journal: got %+v", r)
	}

	flags := []string{"--database", testdb.URL(t)}
	first, _ := serve(t, flags...)
	second, _ := serve(t, flags...)
	host, friend := visit(t, first), visit(t, second)
	if host.room == "" || host.room != friend.room {
		t.Fatalf("they are in %q and %q", host.room, friend.room)
	}
	friend.until("their meeting", func() bool { return friend.view().Thing(host.self().Serial) != nil })
}

func TestRoutes(t *testing.T) {
	url, _ := serve(t, "--data", t.TempDir())
	for path, want := range map[string]int{"/": 200, "/healthz": 200, "/connect": 200, "/releases/00": 404, "/nothing": 404} {
		response, err := http.Get(url + path)
		if err != nil {
			t.Fatal(err)
		}
		if _ = response.Body.Close(); response.StatusCode != want {
			t.Errorf("%s: got %s", path, response.Status)
		}
	}
	if r := run(t, "serve", "--listen", strings.TrimPrefix(url, "http://"), "--data", t.TempDir()); r.status != 1 || !strings.Contains(r.stderr, "--listen") {
		t.Errorf("a taken port: got %+v", r)
	}
}

func TestAuditFailsOnAMissingOrDamagedJournal(t *testing.T) {
	data := t.TempDir()
	if r := run(t, "audit", "--data", data); r.status != 1 || !strings.Contains(r.stderr, data) {
		t.Errorf("got %+v", r)
	}
	url, stop := serve(t, "--data", data)
	v := visit(t, url)
	key := v.self().Key
	v.link.Close()
	stop()

	db, err := sql.Open("sqlite", filepath.Join(data, "journal.db"))
	if err != nil {
		t.Fatal(err)
	}
	if _, err := db.Exec("UPDATE things SET room = 'nowhere'"); err != nil || db.Close() != nil {
		t.Fatal(err)
	}
	if r := run(t, "audit", "--data", data); r.status != 1 || !strings.Contains(r.stdout, key) {
		t.Errorf("got %+v", r)
	}
}
