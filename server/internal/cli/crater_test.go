package cli_test

import (
	"fmt"
	"math"
	"os"
	"strings"
	"testing"
	"time"
)

const pit = `{"format": 1, "id": "pit", "terrain": {"size": [64, 64], "cell": 1},
	"objects": [{"id": "crate", "box": [0.5, 0.5, 0.5], "position": [5, 0.25, 5], "mass": 10}],
	"skills": [{"id": "dig", "cooldown": 0, "brush": {"type": "crater", "radius": 3, "depth": 0.5}}]}`

func (v *visitor) craters() int {
	if g := v.view().Ground; g != nil {
		return int(g.Version())
	}
	return -1
}

func TestAServerThatIsKilledAtEachStageOfASkillDigsOnceOrNever(t *testing.T) {
	// How many effects the caster has heard of when it is killed, and how many craters there are in the end.
	for effects, want := range []int{0, 1, 1} {
		t.Run(fmt.Sprint(effects, " effects"), func(t *testing.T) {
			t.Parallel()
			flags := []string{"--data", t.TempDir(), "--world", write(t, "pit.json", pit)}
			url, stop := serveApart(t, append(flags, "--commit-delay", "667ms")...)
			v := visit(t, url)
			v.client.Use("dig", 9, 9)
			used := v.client.Stats().Snapshots
			v.until("the stage", func() bool { return v.effects >= effects && v.client.Stats().Snapshots > used })
			stop(os.Kill)

			url, _ = serve(t, flags...)
			v = visitAs(t, url, traveler{credential: v.credential})
			v.until("the ground", func() bool { return v.craters() >= want })
			settled := time.Now().Add(300 * time.Millisecond)
			if v.until("a while", func() bool { return time.Now().After(settled) }); v.craters() != want {
				t.Errorf("there are %d craters", v.craters())
			}
			if r := run(t, "audit", flags[0], flags[1]); r.status != 0 {
				t.Errorf("got %+v", r)
			}
		})
	}
}

func TestALateJoinerFetchesACompactedGround(t *testing.T) {
	url, _ := serve(t, "--data", t.TempDir(), "--world", write(t, "pit.json", pit))
	digger := visit(t, url)
	const craters = 72
	for dug := 0; dug < craters; dug += 4 {
		for i := dug; i < dug+4; i++ {
			digger.client.Use("dig", float32(i%9*2+5), float32(i/9*2-20))
		}
		digger.until("four more", func() bool { return digger.craters() == dug+4 })
	}
	late := visit(t, url)
	late.until("the ground", func() bool { return late.craters() == craters })
	if len(late.fetched) != 2 || !strings.HasPrefix(late.fetched[1], "ground-") || late.effects > 0 {
		t.Errorf("they fetched %q, and heard %d effects", late.fetched, late.effects)
	}
}

func TestAScenariosCraterComesWithinTwoCommits(t *testing.T) {
	scenario := write(t, "dig.json", `{"format": 1, "worlds": [`+pit+`], "commitDelay": 0.5, "steps": [
		{"ticks": 120}, {"crater": {"position": [5, 0, 5], "radius": 8, "depth": 1}, "ticks": 240}]}`)
	for _, line := range trace(t, run(t, "sim", scenario, "--every", "1")) {
		first, second := line.Rooms["pit:1"].Objects["crate"].Position[1], line.Rooms["pit:2"].Objects["crate"].Position[1]
		rests := func(height, want float32) bool { return math.Abs(float64(height-want)) < 0.05 }
		if !rests(second, 0.25) || line.Tick < 150 && first < 0.24 || line.Tick == 182 && rests(first, 0.25) || line.Tick == 360 && !rests(first, -0.75) {
			t.Fatalf("on tick %d the crates are at %v and %v", line.Tick, first, second)
		}
	}
}
