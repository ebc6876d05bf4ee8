package node

import (
	"testing"
	"time"

	"github.com/wayfare/wayfare/server/internal/room"
)

func TestThoseWhoWaitForAStuckRoomAreToldTheTruth(t *testing.T) {
	onTheCourt(t, func(t *testing.T, g *game) {
		const never = time.Minute
		g.CommitDelay = never
		for _, want := range []string{"did not answer within 10 s", "did not answer within 10 s", "is being restarted"} {
			p := g.open("")
			p.Connect(p, g.now())
			g.run(10*time.Second + 200*time.Millisecond)
			p.expectClosed(t, want, true)
		}
		if runnerIn(g.Node, firstCourt) != nil {
			t.Fatal("the stuck room is still running")
		}
		g.CommitDelay = 0
		if p := g.join(""); p.entered[0].Room != string(firstCourt) {
			t.Errorf("the next player is in %s", p.entered[0].Room)
		}
	})
}

func TestThreeFailedJoinsInARowRecycleARoomInWhichNobodyPlays(t *testing.T) {
	inTheYard(t, 1, func(t *testing.T, y *yard) {
		fail := func(times int) (recycling bool) {
			for range times {
				y.must(y.visit(firstYard, func(r *room.Room) { recycling = r.JoinFailed() }))
			}
			return recycling
		}
		fail(2)
		ada := y.admit(firstYard, "ada", true)
		if y.wait(time.Second); fail(5) || ada.told() != "" {
			t.Fatal("a room with a player in it was recycled")
		}
		ada.session.Close("Gone.", true)
		waiting := y.admit(firstYard, "bo", false)
		if y.wait(time.Second); fail(2) {
			t.Fatal("joins from before Ada's were counted")
		}
		before, tick := runnerIn(y.Node, firstYard), y.tickOf(firstYard)
		recycling := fail(1)
		if y.wait(0); !recycling || waiting.told() != "The room is not letting anyone in, and is being restarted." {
			t.Fatalf("recycling: %v; Bo was told %q", recycling, waiting.told())
		}
		if y.tickOf(firstYard) < tick || runnerIn(y.Node, firstYard).fence.Load().Epoch != before.fence.Load().Epoch+1 {
			t.Errorf("the room stopped on tick %d, and has not started again from there", tick)
		}
	})
}
