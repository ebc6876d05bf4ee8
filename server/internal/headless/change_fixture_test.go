package headless

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/physics"
	"github.com/wayfare/wayfare/server/internal/room"
)

func ware(kind, slot string, stack uint32) *level.Object {
	return &level.Object{ID: kind, Label: kind, Pose: physics.Pose{Rotation: physics.IdentityQuat()}, Item: &level.Item{Slot: slot, Stack: stack}}
}

var potion, sword, axe = ware("potion", "belt", 10), ware("sword", "hand", 1), ware("axe", "hand", 1)

// market is the court with Ada and Bo side by side, and 7 potions that lie 5 m from them.
func market(t *testing.T, config Config) *trial {
	t.Helper()
	config.Region = court(t, func(w *assets.RegionWorld) {
		crate := *potion
		crate.ID, crate.Pose.Position = "flasks", physics.Vec3{X: 15, Y: 0.3, Z: 10}
		crate.Item = &level.Item{Slot: "belt", Kind: "potion", Count: 7, Stack: 10}
		w.Level.Objects = append(w.Level.Objects, crate)
	})
	g := play(t, config)
	g.join("ada", 10, 10)
	g.join("bo", 9, 10)
	return g
}

func (g *trial) who(name string) ecs.Entity {
	_, e := g.thing(keyOf(name))
	return e
}

var errUnanswered = errors.New("unanswered")

// begin commits a change in the first room, and returns where its outcome will be.
func (g *trial) begin(fill func(c *room.Change, ada, bo ecs.Entity)) *error {
	var c room.Change
	fill(&c, g.who("ada"), g.who("bo"))
	outcome := errUnanswered
	g.rooms[0].Commit(c, func(err error) {
		if !errors.Is(outcome, errUnanswered) {
			g.t.Error("a change was answered twice")
		}
		outcome = err
	})
	return &outcome
}

func (g *trial) outcome(of *error) error {
	g.t.Helper()
	g.until("an answer", func() bool { return !errors.Is(*of, errUnanswered) })
	return *of
}

func (g *trial) change(fill func(c *room.Change, ada, bo ecs.Entity)) {
	g.t.Helper()
	if err := g.outcome(g.begin(fill)); err != nil {
		g.t.Fatalf("the change ended with %v", err)
	}
}

// wealth lists a traveler's items, resources and keepsakes.
func (g *trial) wealth(name string) string {
	state, e := g.thing(keyOf(name))
	var all []string
	for _, item := range state.AppendBelongings(nil, e) {
		o := state.Objects.Get(item).Definition
		all = append(all, fmt.Sprint(o.Label, "=", state.Count(item)))
	}
	for resource, count := range state.Resources(e).All() {
		all = append(all, fmt.Sprint(resource, "=", count))
	}
	return strings.Join(slices.Sorted(slices.Values(slices.AppendSeq(all, state.Keepsakes(e).All()))), " ")
}

func (g *trial) expectWealth(ada, bo string) {
	g.t.Helper()
	if a, b := g.wealth("ada"), g.wealth("bo"); a != ada || b != bo {
		g.t.Fatalf("Ada has %q and Bo %q, want %q and %q", a, b, ada, bo)
	}
}

// countsSeenBy returns those of the items in a player's view, in order.
func countsSeenBy(p *player, g *trial) (counts []int) {
	for _, thing := range p.View(g.Now()).Things {
		if thing.Count > 0 {
			counts = append(counts, thing.Count)
		}
	}
	slices.Sort(counts)
	return counts
}
