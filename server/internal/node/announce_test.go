package node

import (
	"testing"
	"time"
)

func TestAnAnnouncementReachesTheRunningRoomsAndStartsNone(t *testing.T) {
	onTheCourt(t, func(t *testing.T, g *game) {
		leader, member := g.join(""), g.join("")
		leader.Invite(g.self(member).Key)
		g.run(100 * time.Millisecond)
		member.Accept(g.self(leader).Key)
		if g.run(3 * time.Second); len(*g.audience.Load()) != 1 {
			t.Fatalf("%d rooms are running", len(*g.audience.Load()))
		}

		member.Visit("route:test:court:2")
		g.run(time.Second)
		leader.OpenMap()
		g.run(3 * time.Second)
		member.Visit("route:test:court:1")
		if g.run(time.Second); len(member.entered) != 2 {
			t.Fatalf("a member who should be held has entered %v", member.entered)
		}

		leader.CloseMap()
		g.run(200 * time.Millisecond)
		member.Visit("route:test:court:1")
		if g.run(62 * time.Second); len(member.entered) != 3 || len(*g.audience.Load()) != 1 {
			t.Errorf("the member has entered %v, and %d rooms are running", member.entered, len(*g.audience.Load()))
		}
	})
}
