package node

import (
	"context"
	"errors"
	"fmt"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/insight"
	"github.com/wayfare/wayfare/server/internal/mesh"
	"github.com/wayfare/wayfare/server/internal/room"
)

var errNotHere = errors.New("the room is not running on this node")

// Operator answers an operator's request to this node, which may have come through another.
type Operator func(ctx context.Context, request []byte) ([]byte, error)

// Obey sets what answers [Node.Operate].
func (n *Node) Obey(operator Operator) { n.operator.Store(&operator) }

// Operate gives a request to the operator of the node with a number, which may be this one.
func (n *Node) Operate(ctx context.Context, number int64, request []byte) ([]byte, error) {
	switch p := n.roster.Load().byNumber[mesh.Node(number)]; {
	case number == n.member.Number:
		return n.obey(ctx, request)
	case p == nil || p.Number != number || n.mesh == nil:
		return nil, fmt.Errorf("the region has no node %d", number)
	default:
		return n.mesh.Call(ctx, p.number(), mesh.Message{Topic: topicOperate, Body: request})
	}
}

func (n *Node) obey(ctx context.Context, request []byte) ([]byte, error) {
	if operator := n.operator.Load(); operator != nil {
		return (*operator)(ctx, request)
	}
	return nil, errors.New("the node is starting")
}

func (n *Node) runnerOf(id journal.RoomID) (*runner, error) {
	if s := n.running[id]; s != nil {
		if r := s.Load(); r != nil && r.room.Load() != nil {
			return r, nil
		}
	}
	return nil, errNotHere
}

// RoomLoad is a room that runs on this node.
type RoomLoad struct {
	ID        journal.RoomID `json:"id"`
	Epoch     int64          `json:"epoch"`
	Players   int            `json:"players"`
	PlayerCap int            `json:"playerCap"`
	TickMs    float64        `json:"tickMs"`
	Queue     int            `json:"queue"`
	Pressed   bool           `json:"pressed"`
	Recording bool           `json:"recording"`
}

// Loads returns the rooms that run here.
func (n *Node) Loads() []RoomLoad {
	loads := []RoomLoad{}
	for _, r := range *n.audience.Load() {
		if g, epoch := r.gauge(), r.tenure.epoch.Load(); epoch != 0 {
			loads = append(loads, RoomLoad{
				ID: r.site.ID, Epoch: epoch, Players: g.Players, PlayerCap: r.site.PlayerCap, TickMs: insight.Milliseconds(g.Tick),
				Queue: g.Queue, Pressed: r.tenure.pressure.on.Load(), Recording: r.recordings() != nil,
			})
		}
	}
	return loads
}

// Connections returns how many players are connected to this node, wherever their rooms run.
func (n *Node) Connections() int {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.connections
}

// Visit calls a function with a room that runs here, between two of its ticks.
func (n *Node) Visit(ctx context.Context, id journal.RoomID, visit func(*room.Room) error) error {
	r, err := n.runnerOf(id)
	if err != nil {
		return err
	}
	return r.ask(ctx, func(running *room.Room, done func(error)) { done(visit(running)) })
}

// Park saves and stops a room here that has no players.
func (n *Node) Park(ctx context.Context, id journal.RoomID) error {
	r, err := n.runnerOf(id)
	if err == nil && !r.park(ctx) {
		err = errors.New("the room has players, expects some, or cannot be saved")
	}
	return err
}

// SlowestTicks returns those of a room here.
func (n *Node) SlowestTicks(id journal.RoomID) ([]insight.SlowTick, error) {
	r, err := n.runnerOf(id)
	if err != nil {
		return nil, err
	}
	return r.stopwatch.Slowest(), nil
}

// Replay returns the path of the latest recording of a room here.
func (n *Node) Replay(id journal.RoomID) (string, error) {
	r, err := n.runnerOf(id)
	if err != nil {
		return "", err
	}
	if path := r.recorder.Load().Path(); path != "" {
		return path, nil
	}
	return "", errors.New("the room has not been recorded")
}

func (n *Node) addGauges() {
	gauge := func(name, help string, read func() int) {
		n.Monitor.Gauge(name, help, nil, func() float64 { return float64(read()) })
	}
	gauge("rooms", "Rooms that run on this node.", func() int { return len(n.Loads()) })
	gauge("connections", "Players who are connected to this node.", n.Connections)
	gauge("players", "Players in this node's rooms.", func() (players int) {
		for _, r := range *n.audience.Load() {
			players += r.gauge().Players
		}
		return players
	})
	gauge("ready", "1 while players can join.", func() int {
		if n.Ready() != nil {
			return 0
		}
		return 1
	})
	n.Monitor.Gauge("info", "This node.", prometheus.Labels{"region": n.member.Region, "name": n.Name, "version": n.member.Version}, func() float64 { return 1 })
}
