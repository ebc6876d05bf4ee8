//go:build unix

package bench

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/internal/rig"
	"github.com/wayfare/wayfare/internal/transport"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/netcode"
)

const (
	// A tenth of the objects are sleeping crates, and the rest scenery.
	applyObjects = 10_000
	applyMoved   = "o5001"
)

func applyWorld(b *testing.B) (file string) {
	var text strings.Builder
	text.WriteString(`{"format": 1, "id": "town", "terrain": {"size": [512, 512]}, "objects": [`)
	for i := range applyObjects {
		kind := `"material": "brick"`
		if i%10 == 0 {
			kind = `"mass": 10`
		}
		fmt.Fprintf(&text, "\n  {\"id\": \"o%d\", \"box\": [1, 1, 1], \"position\": [%d, 0.5, %d], %s},", i, i%100*4-198, i/100*4-198, kind)
	}
	file = filepath.Join(b.TempDir(), "town.json")
	if err := os.WriteFile(file, []byte(text.String()+"\n]}\n"), 0o600); err != nil {
		b.Fatal(err)
	}
	return file
}

// BenchmarkApply moves one object in a world of 10,000, by the wall clock.
func BenchmarkApply(b *testing.B) {
	b.Run("reach", benchmarkReach)
	b.Run("tick", benchmarkApplyTick)
}

// benchmarkReach asks `wayfare edit`, in a process of its own, as its page does. "edit" is until the draft has been
// rewritten and compiled, and "apply" from that request until a client on WebTransport predicts on the new level.
func benchmarkReach(b *testing.B) {
	server := startServer(b, roleWayfare, "edit", applyWorld(b), "--listen", "127.0.0.1:0", "--drafts", b.TempDir())
	_, token, _ := strings.Cut(server.line(b), "#edit=")
	var answer struct {
		Ticket   string
		Revision int
	}
	post := func(path, bearer, body string) {
		if err := json.Unmarshal(askServer(b, http.MethodPost, server.url+path, bearer, body), &answer); err != nil {
			b.Fatal(err)
		}
	}
	post("/lobby/enter", "", "{}")
	player := &applyPlayer{b: b, url: server.url, Client: netcode.NewClient(netcode.Config{Predict: true}), started: time.Now(), levels: make(chan float32, 1)}
	joinCrowd(b, server.url, transport.WebTransport, 1, func(_ int, link *crowdLink) crowdClient {
		player.Join(link, answer.Ticket, player.now())
		return player
	})
	<-player.levels

	times := map[string]timings{}
	for height := float32(1); b.Loop(); height++ {
		b.StopTimer()
		time.Sleep(time.Second / 2) // An author's pace, at which the editor has stored its history.
		b.StartTimer()
		start := time.Now()
		post("/edit/api/edit", token, fmt.Sprintf(`{"revision": %d, "edits": [{"set": "/objects/@%s/position/1", "value": %v}]}`, answer.Revision, applyMoved, height))
		edited := time.Now()
		post("/edit/api/apply", token, fmt.Sprintf(`{"revision": %d}`, answer.Revision))
		if got := <-player.levels; got != height {
			b.Fatalf("the client has the object at %v, not %v", got, height)
		}
		for name, d := range map[string]time.Duration{"edit": edited.Sub(start), "apply": time.Since(edited), "both": time.Since(start)} {
			times[name] = append(times[name], d)
		}
	}
	for name, t := range times {
		b.ReportMetric(microseconds(t.percentile(50))/1000, name+"-median-ms")
		b.ReportMetric(microseconds(t.percentile(99))/1000, name+"-p99-ms")
	}
}

func askServer(b *testing.B, method, url, bearer, body string) []byte {
	request, err := http.NewRequestWithContext(b.Context(), method, url, strings.NewReader(body))
	if err != nil {
		b.Fatal(err)
	}
	if bearer != "" {
		request.Header.Set("Authorization", "Bearer "+bearer)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		b.Fatal(err)
	}
	defer response.Body.Close() //nolint:errcheck // It was only read.
	answer, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode != http.StatusOK {
		b.Fatalf("%s: %s, %s, %v", url, response.Status, answer, err)
	}
	return answer
}

// applyPlayer is a [crowdClient].
type applyPlayer struct {
	*netcode.Client
	b       *testing.B
	url     string
	started time.Time
	// levels gets the height of the object that is moved, in each level that the client comes to use.
	levels chan float32
}

func (p *applyPlayer) now() time.Duration { return time.Since(p.started) }

func (p *applyPlayer) listen() {
	for _, event := range p.Events() {
		switch e := event.(type) {
		case netcode.LevelWanted:
			if err := p.LoadLevel(askServer(p.b, http.MethodGet, p.url+"/releases/"+e.Release, "", "")); err != nil {
				p.b.Error(err)
			}
		case netcode.LevelReady:
			p.levels <- e.Level.Objects[applyObjects/2+1].Pose.Position.Y
		}
	}
}

func (p *applyPlayer) receiveStream(data []byte)   { p.ReceiveStream(data); p.listen() }
func (p *applyPlayer) receiveDatagram(data []byte) { p.ReceiveDatagram(data, p.now()) }
func (p *applyPlayer) update()                     { p.Update(p.now()); p.listen() }
func (*applyPlayer) ready() bool                   { return true }
func (*applyPlayer) setOff()                       {}
func (*applyPlayer) reset()                        {}

// benchmarkApplyTick gives all that the room's goroutine does on the tick of an edit, with 64 clients: the tick itself, and activating.
func benchmarkApplyTick(b *testing.B) {
	world, err := assets.LoadWorld(applyWorld(b))
	if err != nil {
		b.Fatal(err)
	}
	clock := phaseClock{spent: map[rig.Phase]time.Duration{}}
	store, err := journal.OpenMemory(b.Context())
	region := startRegion(b, world, 1, rig.Config{Journal: closeAfter(b, store, err), Observe: clock.observe})
	addTravelers(b, region, world, 64, 0)
	runTicks(b, region, 300)
	var usual, edited timings
	onTheTick := func() time.Duration {
		clear(clock.spent)
		runTicks(b, region, 1)
		return clock.spent[rig.PhaseTick] + clock.spent[rig.PhaseActivate]
	}
	for b.Loop() {
		next := *world
		next.Objects = slices.Clone(world.Objects)
		next.Objects[applyObjects/2+1].Pose.Position.Y++
		world = &next
		onTheTick() // Snapshots are made on every other tick.
		usual = append(usual, onTheTick())
		onTheTick()
		if err := region.Apply(b.Context(), world); err != nil {
			b.Fatal(err)
		}
		edited = append(edited, onTheTick())
		for _, state := range region.Rooms() {
			if pose, _ := state.PoseOf(state.Find(applyMoved)); pose != world.Objects[applyObjects/2+1].Pose {
				b.Fatal("the edit is not in the room")
			}
		}
	}
	edited.report(b)
	b.ReportMetric(microseconds(usual.percentile(50)), "usual-us")
}
