package cli_test

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/internal/testdb"
)

// hallWith returns the file of a world with a lamp in reach, and one more object.
func hallWith(t *testing.T, object string) string {
	return write(t, "hall.json", `{"format": 1, "id": "hall", "terrain": {"size": [64, 64], "cell": 1}, "objects": [
		{"id": "lamp", "position": [1, 0.5, 0], "item": {}}, {"id": "`+object+`", "box": [1, 1, 1], "position": [9, 0.5, 0]}]}`)
}

// hallFrom returns the flags that serve a region with one world, whose source is a "file" or a "release".
func hallFrom(t *testing.T, journal []string, source, name string, instances int) []string {
	return append([]string{"--config", write(t, "west.json", fmt.Sprintf(
		`{"format": 1, "region": "west", "worlds": [{"id": "hall", %q: %q, "instances": %d, "playerCap": 1}]}`, source, name, instances))}, journal...)
}

func publish(t *testing.T, journal []string, file string) string {
	t.Helper()
	r := run(t, append([]string{"publish", file}, journal...)...)
	if r.status != 0 || len(r.stdout) != 65 {
		t.Fatalf("got %+v", r)
	}
	return r.stdout[:64]
}

// says runs a command on a journal, and checks its status and that it says something.
func says(t *testing.T, journal []string, status int, want string, args ...string) {
	t.Helper()
	if r := run(t, append(args, journal...)...); r.status != status || !strings.Contains(r.stdout+r.stderr, want) {
		t.Errorf("%v: got %+v, want status %d and %q", args, r, status, want)
	}
}

// takeLamp makes a new traveler who carries it.
func takeLamp(t *testing.T, url string) *visitor {
	t.Helper()
	v := visit(t, url)
	v.client.Press(sim.Interact)
	v.until("the pickup", v.carries)
	return v
}

// returnsTo checks that a traveler comes back with the lamp, on a release.
func (v *visitor) returnsTo(url, release string) {
	v.t.Helper()
	back := visitAs(v.t, url, traveler{credential: v.credential})
	// Until a dead node's lease has run out, the lobby says to try again.
	for deadline := time.Now().Add(30 * time.Second); back.closed != nil && back.closed.Retry && time.Now().Before(deadline); {
		time.Sleep(100 * time.Millisecond)
		back = visitAs(v.t, url, traveler{credential: v.credential})
	}
	if back.closed != nil || back.release != release || back.self().Key != v.self().Key {
		v.t.Fatalf("back on %q, want %q; told %+v", back.release, release, back.closed)
	}
	back.until("the lamp", back.carries)
}

func TestAStoppedRoomMovesToItsChangedFileWithItsTravelers(t *testing.T) {
	t.Parallel()
	journal, changed := []string{"--data", t.TempDir()}, hallWith(t, "well")
	url, stop := serve(t, hallFrom(t, journal, "file", hallWith(t, "pillar"), 1)...)
	v := takeLamp(t, url)
	stop()
	url, _ = serve(t, hallFrom(t, journal, "file", changed, 1)...)
	v.returnsTo(url, publish(t, journal, changed))
	says(t, journal, 1, "would move straight back", "upgrade", "hall", "--to", v.release)
}

func TestARoomOfANamedReleaseStaysUntilItIsUpgraded(t *testing.T) {
	t.Parallel()
	onBothJournals(t, func(t *testing.T, journal ...string) {
		t.Parallel()
		old, next := publish(t, journal, hallWith(t, "pillar")), publish(t, journal, hallWith(t, "well"))
		url, stop := serve(t, hallFrom(t, journal, "release", old, 1)...)
		v := takeLamp(t, url)
		stop()

		updated := hallFrom(t, journal, "release", next, 1)
		url, stop = serve(t, updated...)
		visit(t, url).expectClosed("wayfare upgrade hall", true)
		v.returnsTo(url, old)
		says(t, journal, 1, "only a stopped room", "upgrade", "hall:1")
		says(t, journal, 0, "hall:1: is running, and stays on "+old[:12], "upgrade", "hall")
		stop()

		url, _ = serve(t, updated...)
		move := fmt.Sprintf(" from %.12s to %.12s (adds well; removes pillar)", old, next)
		says(t, journal, 0, "hall:1: would move"+move, "upgrade", "hall", "--dry-run")
		says(t, journal, 0, "hall:1: moved"+move, "upgrade", "route:west:hall:1")
		v.returnsTo(url, next)
		says(t, journal, 0, "already", "upgrade", "hall")
	})
}

func TestARoomKeepsItsReleaseThroughAMoveAndATakeover(t *testing.T) {
	t.Parallel()
	journal := []string{"--database", testdb.URL(t)}
	url, stop := serve(t, hallFrom(t, journal, "file", hallWith(t, "pillar"), 1)...)
	v := takeLamp(t, url)
	updated := hallFrom(t, journal, "file", hallWith(t, "well"), 1)
	url, kill := serveApart(t, updated...)
	stop()
	v.returnsTo(url, v.release)

	url, _ = serve(t, updated...)
	kill(os.Kill)
	v.returnsTo(url, v.release)
}

func TestANodeServesAReleaseThatItWasNotStartedWith(t *testing.T) {
	t.Parallel()
	journal := []string{"--data", t.TempDir()}
	url, _ := serve(t, journal...)
	published := publish(t, journal, hallWith(t, "well"))
	for release, want := range map[string]int{published: http.StatusOK, strings.Repeat("0", 64): http.StatusNotFound, "%00": http.StatusNotFound} {
		request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, url+"/releases/"+release, nil)
		check(t, err)
		response, err := http.DefaultClient.Do(request)
		check(t, err)
		body, err := io.ReadAll(response.Body)
		check(t, errors.Join(err, response.Body.Close()))
		if response.StatusCode != want || want == http.StatusOK && level.Hash(body) != release {
			t.Errorf("%s: got %s", release, response.Status)
		}
	}
}

func TestReleaseCommandsNameWhatIsWrong(t *testing.T) {
	t.Parallel()
	journal, unknown := []string{"--data", t.TempDir()}, strings.Repeat("0", 64)
	region := hallFrom(t, nil, "release", unknown, 1)
	says(t, journal, 0, "worlds[0].release: this release and its doorways are not checked", "check", region[1])
	says(t, journal, 1, "there is no journal", "upgrade", "hall")
	says(t, journal, 1, "the same --data or --database", "audit")
	says(t, journal, 1, "this is a region file", "publish", region[1])

	// The region calls it by another id than its file does.
	court := publish(t, journal, examples+"court.json")
	says(t, journal, 1, "worlds[0].release: release \""+unknown+"\" is unknown", "check", region[1])
	says(t, journal, 1, "`wayfare publish`", "serve", "--listen", "localhost:0", region[0], region[1])
	says(t, journal, 0, "a valid region", "check", hallFrom(t, nil, "release", court, 1)[1])
	serve(t, hallFrom(t, journal, "release", court, 1)...)
	says(t, journal, 1, "hall has never run", "upgrade", "hall", "--to", court)
	says(t, journal, 1, `no world "moon"`, "upgrade", "moon")
	says(t, journal, 1, "is unknown", "upgrade", "hall", "--to", "9f2c")
	says(t, journal, 2, `"hall:0" is no room`, "upgrade", "hall:0")
}

func TestDroppingARoomWithTravelersNeedsConfirming(t *testing.T) {
	t.Parallel()
	journal, hall := []string{"--data", t.TempDir()}, hallWith(t, "well")
	both, one := hallFrom(t, journal, "file", hall, 2), hallFrom(t, journal, "file", hall, 1)
	refused := func(args ...string) {
		t.Helper()
		says(t, one, 1, "hall:2 holds 1 traveler\nPut them back, or confirm with --drop-rooms ", append([]string{"serve", "--listen", "localhost:0"}, args...)...)
	}
	url, stop := serve(t, both...)
	takeLamp(t, url)
	v := takeLamp(t, url)
	stop()

	refused()
	refused("--drop-rooms", "hall:3")
	for _, flags := range [][]string{append([]string{"--drop-rooms", "hall:2"}, one...), one} {
		_, stop = serve(t, flags...)
		stop()
	}
	url, stop = serve(t, both...)
	v.returnsTo(url, v.release)
	stop()
	refused()
}

func TestARegionOfTenThousandRoomsIsServed(t *testing.T) {
	t.Parallel()
	var worlds []string
	hall := hallWith(t, "well")
	for i := range 1000 {
		worlds = append(worlds, fmt.Sprintf(`{"id": "w%d", "file": %q, "instances": 10, "playerCap": 256}`, i, hall))
	}
	url, _ := serve(t, "--data", t.TempDir(), "--config",
		write(t, "west.json", `{"format": 1, "region": "west", "worlds": [`+strings.Join(worlds, ",")+`]}`))
	takeLamp(t, url)
}

func TestADoorwayStagesTheReleaseThatTheOtherRoomRuns(t *testing.T) {
	t.Parallel()
	journal := []string{"--data", t.TempDir()}
	gatehouse := func(name string) string {
		return publish(t, journal, write(t, "hall.json", `{"format": 1, "id": "hall", "name": "`+name+`", "terrain": {"size": [64, 64], "cell": 1},
			"doorways": [{"id": "gate", "position": [0, 0, -2], "to": {"instance": "next", "doorway": "gate"}, "window": true}]}`))
	}
	old, next := gatehouse("Old"), gatehouse("New")
	url, stop := serve(t, hallFrom(t, journal, "release", old, 1)...)
	v := visit(t, url)
	stop()

	// The second room has never run, so it starts on the new release. The first stays.
	url, _ = serve(t, hallFrom(t, journal, "release", next, 2)...)
	v = visitAs(t, url, traveler{credential: v.credential})
	v.until("both releases", func() bool { return slices.Contains(v.fetched, old) && slices.Contains(v.fetched, next) })
	v.client.Press(sim.Interact)
	v.until("the crossing", func() bool { return v.room == "route:west:hall:2" && v.release == next })
}
