package room

import (
	"fmt"

	"github.com/wayfare/wayfare/internal/wire"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/physics"
	"github.com/wayfare/wayfare/server/internal/atlas"
	"github.com/wayfare/wayfare/server/internal/earthworks"
)

// Groundwork is what a room's successor makes while the room still runs, to keep the pause short.
type Groundwork struct {
	works *earthworks.Works // Nil without a terrain.
}

// Forecast tells a successor what to prepare: the format of the parting, and each player's connection and place.
func (r *Room) Forecast() []byte {
	b := wire.AppendUint([]byte{partingFormat}, uint64(len(r.players)))
	for _, p := range r.players {
		b = appendPoint(wire.AppendUint(b, uint64(p.session)), r.state.Motions.Get(p.traveler).Position)
	}
	return b
}

// Prepare does the slow part of starting a room that is about to move here, from its
// [Room.Forecast] and its records. It builds the ground, and opens the ways to the players.
func Prepare(site *atlas.Pinned, forecast []byte, records []journal.Thing, network Network) (*Groundwork, error) {
	in := wire.NewReader(forecast)
	if format := in.Byte(); format != partingFormat {
		return nil, fmt.Errorf("the room moves in format %d, and this version reads format %d", format, partingFormat)
	}
	g := &Groundwork{}
	if terrain := site.Blueprint.Level.Terrain; terrain != nil {
		var err error
		if g.works, err = earthworks.Restore(site.ID, terrain, site.Blueprint.Ground(), records); err != nil {
			return nil, err
		}
	}
	for range in.Count() {
		session, at := SessionID(in.Uint()), readPoint(&in)
		if session != 0 {
			network.Session(session)
		}
		if g.works != nil {
			g.works.Ground().Terrain().Warm(at.X, at.Z, warmRange)
		}
	}
	if err := in.Finish(); err != nil {
		return nil, fmt.Errorf("the forecast of a move is malformed: %w", err)
	}
	return g, nil
}

func (g *Groundwork) fits(records []journal.Thing) bool {
	return g != nil && g.works.IsOf(records)
}

func appendPoint(b []byte, p physics.Vec3) []byte {
	return wire.AppendFloat(wire.AppendFloat(wire.AppendFloat(b, p.X), p.Y), p.Z)
}

func readPoint(in *wire.Reader) physics.Vec3 {
	return physics.Vec3{X: in.Float(), Y: in.Float(), Z: in.Float()}
}
