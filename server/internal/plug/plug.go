// Package plug is the way from an author's game.Game to the rest of the server. It
// exists so that the public package shows none of the server's own types.
package plug

import (
	"context"
	"net/http"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs/rules"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/atlas"
	"github.com/wayfare/wayfare/server/internal/room"
	"github.com/wayfare/wayfare/server/internal/script"
)

// Game is an author's, checked and in the server's terms. The zero value adds nothing.
type Game struct {
	Rules  *rules.Rules
	Worlds []assets.Source
	// Maker is nil if there is no code for rooms.
	Maker room.Maker
	// Skills returns those that a world gains. It may be nil.
	Skills func(world *level.Level) ([]level.Skill, error)
	// Routes adds the author's routes, for a region. It may be nil.
	Routes func(mux *http.ServeMux, store *journal.Store, region string)
	// SignIn returns who a bearer is, or no id for a guest. It may be nil.
	SignIn func(ctx context.Context, bearer string) (id, name string, err error)
}

// Open converts a *game.Game, which may be nil. Package game sets it.
var Open func(game any) (Game, error)

// Makers returns all that make code for rooms: the Go game's, and then the script's.
func (g Game) Makers() []room.Maker {
	var makers []room.Maker
	if g.Maker != nil {
		makers = append(makers, g.Maker)
	}
	return append(makers, script.New)
}

// Catalog returns the worlds that the binary has, with those of a library.
func (g Game) Catalog(library assets.Library) assets.Catalog {
	return assets.Catalog{Library: library, Worlds: g.Worlds}
}

// LayOut returns the atlas of a region, with the game's rules and skills.
func (g Game) LayOut(region *assets.Region) (*atlas.Atlas, error) {
	region, err := g.equipAll(region)
	if err != nil {
		return nil, err
	}
	layout, err := atlas.New(region)
	if err == nil {
		layout.Rules = g.Rules
	}
	return layout, err
}

// Mux returns the game's routes, over a region's store.
func (g Game) Mux(store *journal.Store, region string) *http.ServeMux {
	mux := http.NewServeMux()
	if g.Routes != nil {
		g.Routes(mux, store, region)
	}
	return mux
}
