package node

import (
	"log/slog"
	"strings"
	"sync"
	"testing"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/internal/testdb"
	"github.com/wayfare/wayfare/server/internal/room"
)

// A story starts with one player connected to each node.
var moveStories = map[string]func(p *pair, near, far *tenant){
	"there-and-back": func(p *pair, near, far *tenant) {
		for entries := 2; entries <= 3; entries++ {
			p.must(p.from.Move(p.Context(), p.id))
			if runnerIn(p.from, p.id) != nil || runnerIn(p.to, p.id).fence.Load().Epoch != int64(entries) {
				p.Fatal("the room is not on its successor alone, under the next epoch")
			}
			p.awaitPlay(entries, near, far)
			p.from, p.to = p.to, p.from
		}
	},
	"successor-refuses-early": func(p *pair, near, far *tenant) {
		p.to.drain()
		p.expectFailure("preparing its successor: ", 1)
		p.awaitPlay(1, near, far)
	},
	"successor-refuses-late": func(p *pair, near, far *tenant) {
		p.to.running[p.id].Store(newRunner(p.to, p.to.Atlas.Site(p.id)))
		defer p.to.running[p.id].Store(nil)
		p.expectFailure("handing it over: ", 2)
		p.awaitPlay(2, near, far)
	},
	"successor-is-silent": func(p *pair, near, far *tenant) {
		p.to.mu.Lock()
		p.expectFailure("handing it over: ", 2)
		p.to.mu.Unlock()
		p.awaitPlay(2, near, far)
		if p.await("the late successor to give up", func() bool { return runnerIn(p.to, p.id) == nil }); runnerIn(p.from, p.id) == nil {
			p.Error("it has taken the room after all")
		}
	},
	"successor-crashes": func(p *pair, near, far *tenant) {
		source, paused := runnerIn(p.from, p.id), uint64(0)
		var first offer
		p.visit(func(r *room.Room) { first = offer{step: prepare, release: r.Runs(), body: r.Forecast()} })
		p.must(source.offer(p.Context(), prepareTimeout, p.to.id, first))
		heir, _ := p.to.care.preparations.Load(*source.fence.Load())
		heir.(*inheritance).site = nil
		p.must(source.when(p.Context(), (*room.Room).Settle, func(r *room.Room) (cause error) {
			paused = r.State().Tick
			cause, _ = source.pass(r, p.to.id)
			return cause
		}))
		p.await("the players to be sent to reconnect", func() bool { return strings.HasPrefix(near.told(), "The room") && far.told() != "" })
		<-source.ended
		p.await("the room to be released", func() bool { return runnerIn(p.to, p.id) == nil })
		claim, err := p.from.Journal.Acquire(p.Context(), p.id, p.from.id)
		if p.must(err); claim.Checkpoint.Tick != paused {
			p.Errorf("it paused on tick %d, and would reopen on %d", paused, claim.Checkpoint.Tick)
		}
	},
	"drain": func(p *pair, near, far *tenant) {
		p.must(p.from.Stop())
		p.await("the goodbye", func() bool { return near.told() == "The server is stopping." })
		p.awaitPlay(2, far)
		p.from = p.to
		p.admit(p.to, "near")
	},
	"drain-of-empty-rooms": func(p *pair, near, far *tenant) {
		r := runnerIn(p.from, p.id)
		near.session.Close("Gone.", true)
		far.session.Close("Gone.", true)
		p.await("the room to empty", func() bool { return r.gauge().Idle > 0 })
		if p.must(p.from.Stop()); runnerIn(p.to, p.id) != nil {
			p.Error("a room that nobody uses was moved")
		}
	},
	"all-stop-at-once": func(p *pair, _, _ *tenant) {
		var before uint64
		var stopping sync.WaitGroup
		p.visit(func(r *room.Room) { before = r.State().Tick })
		for _, n := range []*Node{p.from, p.to} {
			stopping.Go(func() {
				if err := n.Stop(); err != nil {
					p.Error(err)
				}
			})
		}
		stopping.Wait()
		claim, err := p.from.Journal.Acquire(p.Context(), p.id, "next")
		if p.must(err); claim.Checkpoint.Tick < before {
			p.Errorf("it ran to tick %d, and was saved on %d", before, claim.Checkpoint.Tick)
		}
	},
}

func (p *pair) expectFailure(text string, epoch int64) {
	p.Helper()
	err := p.from.Move(p.Context(), p.id)
	if r := runnerIn(p.from, p.id); err == nil || !strings.HasPrefix(err.Error(), text) || r == nil || r.fence.Load().Epoch != epoch {
		p.Errorf("the move gives %v, and the room is not here under epoch %d", err, epoch)
	}
	p.visit(func(*room.Room) {})
}

func TestALiveRoomMovesOrStaysAndLosesNothing(t *testing.T) {
	t.Parallel()
	database := testdb.URL(t)
	var stories sync.WaitGroup
	for name, story := range moveStories {
		stories.Go(func() {
			t.Run(name, func(t *testing.T) {
				world, err := assets.LoadWorld("../../../examples/court.json")
				check(t, err)
				p := startPair(t, database, name, world, slog.NewTextHandler(t.Output(), &slog.HandlerOptions{Level: slog.LevelWarn}))
				story(p, p.admit(p.from, "near"), p.admit(p.to, "far"))
			})
		})
	}
	stories.Wait()
}
