package gametest

import (
	"errors"
	"fmt"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/physics"
	"github.com/wayfare/wayfare/server/game"
	"github.com/wayfare/wayfare/server/internal/headless"
	"github.com/wayfare/wayfare/server/internal/room"
)

// Player is a traveler, and the client that plays them. The client has the controls: Steer, Look,
// Press, Hold, Choose and so on. It is also a rules.World, with the components that it has been
// sent or predicts, and a rules.Sender. Leave its Events to the kit.
//
// A client numbers its entities for itself. To read a component from a player, name the thing by
// the player's Self or ByKey, and never by an entity of a room or of another player.
type Player struct {
	*netcode.Client

	server     *Server
	name, key  string
	connected  bool
	shown      shown
	correction float32
	arrivals   int
}

// Join adds a player to the first room, and ticks until they can play.
func (s *Server) Join(name string) *Player {
	s.t.Helper()
	p, err := s.TryJoin(name, "")
	s.must(err)
	return p
}

// TryJoin is [Server.Join] for any room, like "court:2", or the first for "". It returns a refusal.
func (s *Server) TryJoin(name, room string) (*Player, error) {
	s.t.Helper()
	p := &Player{server: s, name: name}
	p.reset()
	if err := s.region.Add(s.t.Context(), headless.Traveler{Name: name, Room: room, Client: p.Client}); err != nil {
		s.region.Disconnect(p.Client)
		return nil, fmt.Errorf("%s cannot join: %w", name, err)
	}
	state, traveler := s.region.Find(name)
	p.key, p.connected, s.players = state.KeyOf(traveler), true, append(s.players, p)
	p.awaitView()
	return p, nil
}

// Disconnect closes the player's page. Their traveler stays for 60 s, and then becomes dormant.
func (p *Player) Disconnect() {
	p.server.region.Disconnect(p.Client)
	p.connected = false
}

// Reload opens the player's page afresh, and ticks until they can play. It returns a refusal.
func (p *Player) Reload() (err error) {
	p.server.t.Helper()
	p.server.Until(p.name+" to be in a room", func() bool {
		err = p.connect()
		return !errors.Is(err, room.ErrMoving)
	})
	if err == nil {
		p.awaitView()
	}
	return err
}

func (p *Player) reset() {
	p.Client = netcode.NewClient(netcode.Config{Predict: true, Rules: p.server.config.Game.Rules})
	p.shown.board, p.arrivals = netcode.Board{}, 0
}

func (p *Player) connect() error {
	p.Disconnect()
	p.reset()
	err := p.server.region.Connect(p.server.t.Context(), p.name, p.Client)
	if p.connected = true; err != nil {
		p.Disconnect()
	}
	return err
}

func (p *Player) awaitView() {
	p.server.t.Helper()
	p.server.Until(p.name+" to see their room", func() bool {
		view := p.Sees()
		return view.Self != nil && view.Level != nil && p.Stats().Predicted > 0
	})
}

// Sees returns what the player's page would draw now. It is valid until the next call.
func (p *Player) Sees() *netcode.View { return p.View(p.server.region.Now()) }

// Key returns the traveler's lasting name.
func (p *Player) Key() string { return p.key }

// Where returns the room that has the traveler, and their entity in it, which is not the client's.
// It fails the test if they are dormant.
func (p *Player) Where() (*game.Room, ecs.Entity) {
	p.server.t.Helper()
	for _, r := range p.server.rooms {
		if e := r.ByKey(p.key); !e.IsZero() {
			return r, e
		}
	}
	p.server.t.Fatalf("gametest: %s is in no room", p.name)
	return nil, ecs.Entity{}
}

// Room returns the name of the room that has the traveler, or "" if none has.
func (p *Player) Room() string {
	for name, r := range p.server.rooms {
		if !r.ByKey(p.key).IsZero() {
			return name
		}
	}
	return ""
}

// Position returns where the server has the traveler's feet.
func (p *Player) Position() physics.Vec3 {
	p.server.t.Helper()
	p.Where()
	state, traveler := p.server.region.Find(p.name)
	return state.Motions.Get(traveler).Position
}

// LargestCorrection returns the farthest that the server has moved the client's
// predicted traveler, in metres, since the last call.
func (p *Player) LargestCorrection() (metres float32) {
	metres, p.correction = p.correction, 0
	return metres
}
