package cli_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/wayfare/wayfare/internal/frozen"
	"github.com/wayfare/wayfare/internal/testdb"
	"github.com/wayfare/wayfare/internal/transport"
	"github.com/wayfare/wayfare/server/internal/insight"
	"github.com/wayfare/wayfare/server/internal/node"
)

// console uses one node's.
type console struct {
	t          *testing.T
	url, token string
}

func (o console) try(route, body string) (status int, text string) {
	o.t.Helper()
	method, path, _ := strings.Cut(route, " ")
	request, err := http.NewRequestWithContext(o.t.Context(), method, o.url+path, strings.NewReader(body))
	check(o.t, err)
	if o.token != "" {
		request.Header.Set("Authorization", "Bearer "+o.token)
	}
	response, err := http.DefaultClient.Do(request)
	check(o.t, err)
	defer response.Body.Close() //nolint:errcheck // It was only read.
	answer, err := io.ReadAll(response.Body)
	check(o.t, err)
	return response.StatusCode, string(answer)
}

func (o console) do(route, body string) string {
	o.t.Helper()
	status, text := o.try(route, body)
	if status != http.StatusOK {
		o.t.Fatalf("%s: got %d, %s", route, status, text)
	}
	return text
}

func fromAPI[T any](o console, path string) (answer T) {
	o.t.Helper()
	check(o.t, json.Unmarshal([]byte(o.do("GET /admin/api/"+path, "")), &answer))
	return answer
}

func tokenOf(t *testing.T, flags ...string) string {
	t.Helper()
	return strings.TrimSpace(succeed(t, flags, "token").stdout)
}

func TestEveryProtectedRouteIsRefusedWithoutItsToken(t *testing.T) {
	t.Parallel()
	flags := []string{"--data", t.TempDir()}
	url, _ := serve(t, flags...)
	player, old := visit(t, url), tokenOf(t, flags...)
	key := strings.TrimSpace(succeed(t, flags, "account", "create", "ada", "--everywhere").stdout)
	current := console{t, url, tokenOf(t, append(flags, "--rotate")...)}
	player.until("the new token", func() bool { status, _ := current.try("GET /metrics", ""); return status == http.StatusOK })

	source, err := os.ReadFile("../console/console.go")
	check(t, err)
	routes := []string{"GET /admin/", "GET /debug/pprof/heap", "GET /debug/pprof/cmdline", "GET /debug/vars", "DELETE /admin/api/nothing", "OPTIONS /metrics"}
	wildcards := strings.NewReplacer("{room}", "alder-court:1", "{node}", "1", "{trace}", "1")
	for _, route := range regexp.MustCompile(`(GET|POST) /[^"]+`).FindAllString(string(source), -1) {
		routes = append(routes, wildcards.Replace(route))
	}
	if len(routes) < 20 {
		t.Fatalf("found only %q", routes)
	}
	for _, route := range routes {
		for _, token := range []string{"", old, player.credential, key, current.token[:len(current.token)-1]} {
			if status, text := (console{t, url, token}).try(route, "{}"); status != http.StatusUnauthorized || strings.Contains(text, "alder-court") {
				t.Errorf("%s with %q: got %d, %s", route, token, status, text)
			}
		}
	}
	visitAs(t, url, traveler{credential: current.token}).expectClosed("not a recovery code", false)
	console{t, strings.Replace(url, "//", "//:"+current.token+"@", 1), ""}.do("GET /debug/pprof/heap", "")
	for _, open := range []string{"/livez", "/readyz", "/healthz"} {
		console{t, url, ""}.do("GET "+open, "")
	}
}

func TestMetricsCoverPlayAndTheDashboard(t *testing.T) {
	t.Parallel()
	const token = "one that the operator has chosen"
	url, _ := serve(t, "--data", t.TempDir(), "--config", lampRegion(t), "--operator-token", token)
	o, v := console{t, url, token}, visit(t, url)
	v.client.Visit("route:west:hall:2")
	wanted := []string{`tick_seconds_count{world="hall"}`, "staging_seconds_count", "commit_seconds_count", "crossing_seconds_count",
		`round_trip_seconds_count{transport="webtransport"}`, `crossings_total{outcome="crossed"}`, "rooms", "players", "connections", "ready"}
	var metrics string
	v.until("all of them", func() bool {
		time.Sleep(50 * time.Millisecond)
		metrics = o.do("GET /metrics", "")
		return !slices.ContainsFunc(wanted, func(name string) bool {
			return !regexp.MustCompile(`(?m)^wayfare_` + regexp.QuoteMeta(name) + ` [1-9]`).MatchString(metrics)
		})
	})
	var families []string
	for _, m := range regexp.MustCompile(`(?m)^# TYPE (wayfare_.*)`).FindAllStringSubmatch(metrics, -1) {
		families = append(families, m[1])
	}
	frozen.Check(t, "metrics", families)
	dashboard, err := os.ReadFile(examples + "deploy/grafana.json")
	check(t, err)
	names := regexp.MustCompile(`\bwayfare_\w+`).FindAllString(string(dashboard), -1)
	for _, name := range names {
		if !regexp.MustCompile(`(?m)^` + name + `[ {]`).MatchString(metrics) {
			t.Errorf("the dashboard plots %s, which the server lacks", name)
		}
	}
	if len(names) < 10 || !json.Valid(dashboard) {
		t.Errorf("the dashboard is malformed, or has only %q", names)
	}
}

type overview struct {
	Nodes []struct {
		Number int
		Self   bool
		Detail struct {
			Rooms    []node.RoomLoad
			Refusals []insight.Refusal
		}
	}
}

func TestOneNodesConsoleCommandsTheOther(t *testing.T) {
	t.Parallel()
	const room = "POST /admin/api/rooms/hall:1/"
	config := lampRegion(t)
	text, err := os.ReadFile(config)
	check(t, err)
	check(t, os.WriteFile(config, []byte(strings.Replace(string(text), `"playerCap": 8`, `"playerCap": 1, "nodes": ["far"]`, 1)), 0o600))
	database := []string{"--database", testdb.URL(t)}
	near, _ := serve(t, append(database, "--config", config)...)
	far, _ := serve(t, append(database, "--config", config, "--node", "far")...)
	o := console{t, near, tokenOf(t, database...)}
	ada, bo := visitAs(t, far, traveler{name: "<Ada>", transport: transport.WebSocket}), visit(t, far)
	until := func(what string, done func() bool) {
		t.Helper()
		ada.until(what, func() bool { bo.playFor(3); return done() })
	}

	ada.client.Visit("route:west:hall:2")
	until("a refusal", func() bool {
		nodes := fromAPI[overview](o, "overview").Nodes
		return len(nodes) == 2 && nodes[0].Self && len(nodes[1].Detail.Rooms) == 2 && len(nodes[1].Detail.Refusals) == 1 &&
			strings.Contains(nodes[1].Detail.Refusals[0].Reason, "no space")
	})
	if status, text := o.try(room+"park", ""); status != http.StatusBadRequest || !strings.Contains(text, "has players") {
		t.Errorf("parking a room in use: got %d, %s", status, text)
	}

	o.do(room+"record", "")
	var slow insight.SlowTick
	until("a slow tick with a trace", func() bool {
		ticks := fromAPI[[]insight.SlowTick](o, "rooms/hall:1/ticks")
		i := slices.IndexFunc(ticks, func(s insight.SlowTick) bool { return s.Trace > 0 && s.Recorded })
		if i >= 0 {
			slow = ticks[i]
		}
		return i >= 0
	})
	if trace := o.do(fmt.Sprint("GET /admin/api/rooms/hall:1/traces/", slow.Trace), ""); !strings.HasPrefix(trace, "go 1.") ||
		!strings.Contains(trace, "route:west:hall:1") || !strings.Contains(trace, "aftermath") {
		t.Errorf("the trace has %d bytes, and does not name the room and its systems", len(trace))
	}
	until("a replay that has the tick", func() bool {
		r := run(t, "replay", write(t, "replay", o.do("GET /admin/api/rooms/hall:1/replay", "")), "--every", "1")
		return r.status == 0 && strings.Contains(r.stdout, fmt.Sprintf(`"tick":%d,`, slow.Tick))
	})
	if ada.walk(); ada.closed != nil {
		t.Fatalf("recording cost Ada her connection: %+v", ada.closed)
	}

	if first, again := o.do("POST /admin/api/invite", `{"account": "cy", "place": "hall:2"}`), o.do("POST /admin/api/invite", `{"account": "cy"}`); !strings.Contains(first, "wfk_") || strings.Contains(again, "wfk_") {
		t.Errorf("inviting gave %s, and then %s", first, again)
	}
	found := fromAPI[struct {
		Players []struct{ Player, Name string }
	}](o, "players?find=ada>").Players
	if len(found) != 1 || found[0].Name != "<Ada>" {
		t.Fatalf("found %+v", found)
	}
	o.do("POST /admin/api/kick", fmt.Sprintf(`{"player": %q, "reason": "Bedtime."}`, found[0].Player))
	ada.expectClosed("Bedtime.", false)
	bo.until("the parking", func() bool { bo.playFor(6); status, _ := o.try(room+"park", ""); return status == http.StatusOK })

	o.do("POST /admin/api/nodes/2/drain", "")
	bo.expectClosed("stopping", true)
}
