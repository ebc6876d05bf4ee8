package node

import (
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/ecs/rules"
	authored "github.com/wayfare/wayfare/server/game"
	"github.com/wayfare/wayfare/server/internal/plug"
)

func TestAnAuthorsFaultCostsOneRoomAndIsNamed(t *testing.T) {
	for want, hangs := range map[string]bool{"panic in the hook OnConnect: a bug": false, "it has hung in the system laps": true} {
		inTheYard(t, 2, func(t *testing.T, y *yard) {
			var armed atomic.Bool
			asleep := make(chan struct{})
			defer close(asleep)
			opened, err := plug.Open(&authored.Game{
				OnConnect: func(r *authored.Room, traveler ecs.Entity) {
					if armed.Store(r.Key(traveler) == "traveler:ada"); armed.Load() && !hangs {
						panic("a bug")
					}
				},
				Systems: []authored.System{{Name: "laps", Run: func(r *authored.Room) {
					if armed.Load() && r.Name() == "yard:1" {
						<-asleep
					}
				}}},
			})
			y.must(err)
			y.Games = opened.Makers()
			bo := y.admit(secondYard, "bo", false)
			y.wait(time.Second)
			ada := y.admit(firstYard, "ada", false)
			if y.wait(6 * time.Second); !strings.Contains(ada.told(), "start again from its last save") || bo.told() != "" || !y.written.has(want) {
				t.Errorf("Ada was told %q, and Bo %q; the log should say %q", ada.told(), bo.told(), want)
			}
		})
	}
}

// tallyScript says what it remembers whenever a timer rings that only its first start sets.
const tallyScript = `
state = { starts = 0, joins = 0 }
function on.spawn() state.starts = state.starts + 1; timer.every("tally", 0.25) end
function on.join() state.joins = state.joins + 1 end
function on.timer() show.notice(room.name() .. " " .. state.starts .. " " .. state.joins) end`

// The game counts joins on the traveler, in the room and in the store, and so does the script.
func aGameAndAScriptOutlastACrossingAndADrain(r *region) {
	type tally struct{ Joins int32 }
	shared := rules.New()
	ofTraveler := rules.Declare[tally](shared, "traveler", rules.Saved|rules.Public)
	ofRoom := rules.DeclareRoom[tally](shared, "room", rules.Saved|rules.Public)
	var err error
	r.game, err = plug.Open(&authored.Game{Rules: shared, OnJoin: func(in *authored.Room, v authored.Visit) {
		ofTraveler.Set(in, v.Entity, tally{ofTraveler.Get(in, v.Entity).Joins + 1})
		ofRoom.Set(in, tally{ofRoom.Get(in).Joins + 1})
		var c authored.Change
		c.Store.Add("joins", 1)
		in.Commit(c, nil)
	}})
	check(r.T, err)
	r.flatten(2)
	r.court().Script = level.Script{Name: "tally.lua", Source: tallyScript}
	first, second := r.room("court:1"), r.room("court:2")
	a := r.start("a")
	p := r.join(a, "", first)
	expect := func(after, script string, traveler, room int32) {
		r.Helper()
		p.notices = nil
		r.await("the script to say "+script+" after "+after, func() bool { return slices.Contains(p.notices, script) })
		r.await("the components after "+after, func() bool {
			return ofTraveler.Get(p, p.Self()).Joins == traveler && ofRoom.Get(p).Joins == room
		})
		r.await("the store after "+after, func() bool {
			entry, err := a.Journal.Entry(r.Context(), r.plan.ID, "joins")
			return err == nil && entry.Number == int64(traveler)
		})
	}
	expect("joining", "court:1 1 1", 1, 1)

	b := r.start("b")
	r.await("a to reach b", func() bool { return a.mayHost(a.roster.Load().byID[b.id], a.Atlas.Site(second)) })
	p.Visit(string(second))
	if r.awaitArrival(p, second); !a.runs(first) || !b.runs(second) {
		r.Fatal("the crossing was not between nodes")
	}
	expect("a crossing", "court:2 1 1", 2, 1)

	entries := len(p.entered)
	r.stop(b)
	r.await("the room to move", func() bool { return len(p.entered) > entries })
	expect("a drain", "court:2 1 1", 2, 1)

	p.Visit(string(first))
	r.awaitArrival(p, first)
	expect("crossing back", "court:1 1 2", 3, 2)
}
