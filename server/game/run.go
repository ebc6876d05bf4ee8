package game

import (
	"errors"
	"slices"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/ecs/rules"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/physics"
	"github.com/wayfare/wayfare/server/internal/room"
)

// run is a Game in one run of a room. It implements room.Game.
type run struct {
	game    *Game
	r       *Room
	systems []string // What the log calls each.
}

func (g *Game) newRun(in *room.Room) room.Game {
	n := &run{game: g, r: &Room{room: in, state: in.State()}}
	for _, s := range g.Systems {
		n.systems = append(n.systems, "the system "+s.Name)
	}
	return n
}

// within runs an author's code under the name that the log will give it. A panic leaves that name in place.
func (r *Room) within(name string, code func()) {
	outer := r.room.Doing().Swap(name)
	code()
	r.room.Doing().Swap(outer)
}

func (n *run) Name() string { return "go" }

func (n *run) Start(fresh bool, _ []byte) {
	if hook := n.game.OnCreate; hook != nil && fresh {
		n.r.within("the hook OnCreate", func() { hook(n.r) })
	}
	if hook := n.game.OnStart; hook != nil {
		n.r.within("the hook OnStart", func() { hook(n.r) })
	}
}

// AppendMemory has nothing to add: a Go game keeps its state in components.
func (n *run) AppendMemory(b []byte) []byte { return b }

func (n *run) Tick() {
	for _, e := range n.r.state.Events() {
		n.hear(e)
	}
	for i, s := range n.game.Systems {
		n.r.within(n.systems[i], func() { s.Run(n.r) })
	}
}

func (n *run) hear(e sim.Event) {
	switch g := n.game; {
	case (e.Kind == sim.EventEnter || e.Kind == sim.EventLeave) && g.OnSensor != nil:
		n.r.within("the hook OnSensor", func() { g.OnSensor(n.r, e.Thing, e.Other, e.Kind == sim.EventEnter) })
	case (e.Kind == sim.EventSit || e.Kind == sim.EventStand) && g.OnSeat != nil:
		n.r.within("the hook OnSeat", func() { g.OnSeat(n.r, e.Other, e.Thing, e.Kind == sim.EventSit) })
	case e.Kind == sim.EventHit && g.OnHit != nil:
		hit := Impact{Projectile: e.Thing, Thing: e.Other, By: e.By, Label: e.Key, Point: e.Point, Normal: e.Normal, Velocity: e.Velocity}
		n.r.within("the hook OnHit", func() { g.OnHit(n.r, hit) })
	}
}

func (n *run) MayEnter(v room.Visit) (err error) {
	if hook := n.game.MayEnter; hook != nil {
		n.r.within("the hook MayEnter", func() { err = hook(n.r, Visit(v)) })
	}
	return err
}

func (n *run) MayLeave(v room.Visit) (err error) {
	if hook := n.game.MayLeave; hook != nil {
		n.r.within("the hook MayLeave", func() { err = hook(n.r, Visit(v)) })
	}
	return err
}

func (n *run) Join(v room.Visit) {
	if hook := n.game.OnJoin; hook != nil {
		n.r.within("the hook OnJoin", func() { hook(n.r, Visit(v)) })
	}
}

func (n *run) Leave(v room.Visit) {
	if hook := n.game.OnLeave; hook != nil {
		n.r.within("the hook OnLeave", func() { hook(n.r, Visit(v)) })
	}
}

func (n *run) Connect(traveler ecs.Entity) {
	if hook := n.game.OnConnect; hook != nil {
		n.r.within("the hook OnConnect", func() { hook(n.r, traveler) })
	}
}

func (n *run) Interact(traveler ecs.Entity, prompt sim.Prompt) (err error) {
	if hook := n.game.OnInteract; hook != nil {
		n.r.within("the hook OnInteract", func() { err = hook(n.r, traveler, prompt.Action, prompt.Target) })
	}
	return err
}

func (n *run) MaySit(traveler, vehicle ecs.Entity) (err error) {
	if hook := n.game.MaySit; hook != nil {
		n.r.within("the hook MaySit", func() { err = hook(n.r, traveler, vehicle) })
	}
	return err
}

func (n *run) Message(traveler ecs.Entity, name string, payload []byte) {
	for _, h := range n.game.Messages {
		if h.name == name {
			n.r.within(h.label, func() { h.handle(n.r, traveler, rules.Envelope{Name: name, Data: string(payload)}) })
		}
	}
}

func (n *run) Press(traveler ecs.Entity, button string) {
	if hook := n.game.OnPress; hook != nil {
		n.r.within("the hook OnPress", func() { hook(n.r, traveler, button) })
	}
}

func (n *run) Cast(traveler ecs.Entity, skill string, at physics.Vec3) (err error) {
	i := slices.IndexFunc(n.game.Skills, func(s Skill) bool { return s.ID == skill })
	if i < 0 {
		return errors.New("the game no longer has this skill") // An older release lists it.
	}
	n.r.within("the skill "+skill, func() { err = n.game.Skills[i].Use(n.r, traveler, at) })
	return err
}
