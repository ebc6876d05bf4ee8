// Package accounts is who may play: it signs accounts in, tells the lobby which
// rooms are open to them, and ends the sessions of whoever loses access.
package accounts

import (
	"context"
	"errors"
	"log/slog"
	"math"
	"strings"

	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/atlas"
	"github.com/wayfare/wayfare/server/internal/lobby"
	"github.com/wayfare/wayfare/server/internal/room"
)

// Config is what a Gate is made from.
type Config struct {
	Journal *journal.Store
	Atlas   *atlas.Atlas
	Log     *slog.Logger
	// EachRoom runs a function on the goroutine of each of this node's rooms, without waiting.
	EachRoom func(func(*room.Room))
}

// Gate is one node's [lobby.Gatekeeper]. It ends no session unless [Gate.Run] is running.
type Gate struct {
	config  Config
	watches watches
	leavers leavers // Only Run uses it.
}

// New returns a gate.
func New(config Config) *Gate {
	return &Gate{
		config: config, leavers: leavers{},
		watches: watches{byPlayer: map[journal.Subject]map[*watch]struct{}{}, seen: math.MaxInt64},
	}
}

// Identify returns a token's account, or nil if the bearer is not a token.
func (g *Gate) Identify(ctx context.Context, bearer string) (*lobby.Member, error) {
	switch {
	case strings.HasPrefix(bearer, keyPrefix):
		return nil, lobby.Refuse(lobby.BadCredential, notAToken)
	case !strings.HasPrefix(bearer, tokenPrefix):
		return nil, nil
	}
	account, generation, err := g.signedIn(ctx, bearer)
	if err != nil {
		return nil, err
	}
	member := &lobby.Member{Name: string(account.Name), Generation: generation, NewTraveler: account.Name.NewTraveler()}
	for _, site := range g.openTo(&account) {
		member.Rooms = append(member.Rooms, site.ID)
	}
	for _, stay := range account.Travelers {
		member.Travelers = append(member.Travelers, stay.Traveler)
	}
	return member, nil
}

func (g *Gate) signedIn(ctx context.Context, token string) (journal.Account, int64, error) {
	account, generation, err := g.config.Journal.SignedIn(ctx, hashOf(token))
	switch {
	case errors.Is(err, journal.ErrUnknown):
		err = lobby.Refuse(lobby.BadCredential, staleToken)
	case err == nil && account.Banned:
		err = lobby.Refuse(lobby.Forbidden, account.BanReason)
	}
	return account, generation, err
}

// openTo returns the rooms that an account is invited to, and first those where it has a traveler.
func (g *Gate) openTo(account *journal.Account) []*atlas.Site {
	var visited, others []*atlas.Site
	for _, site := range g.config.Atlas.Sites {
		switch {
		case !account.Invited(site.ID):
		case account.TravelerIn(site.ID) != "":
			visited = append(visited, site)
		default:
			others = append(others, site)
		}
	}
	return append(visited, others...)
}

// CheckGuest refuses a guest if any of their travelers is banned.
func (g *Gate) CheckGuest(ctx context.Context, travelers ...journal.Key) error {
	bans, err := g.config.Journal.BansOn(ctx, travelers)
	if len(bans) > 0 {
		return lobby.Refuse(lobby.Forbidden, bans[0].Reason)
	}
	return err
}

// Watch refuses a pass that has lost its worth since it was issued, and otherwise calls end if it does.
func (g *Gate) Watch(ctx context.Context, pass lobby.Pass, end func(reason string)) (stop func(), err error) {
	standing, err := g.config.Journal.Standing(ctx, pass.Traveler, pass.Credential)
	if err != nil {
		return nil, err
	}
	if reason := objectionTo(pass, standing); reason != "" {
		return nil, lobby.Refuse(lobby.Forbidden, reason)
	}
	return g.watches.add(&watch{pass.Traveler, standing.Generation, end}), nil
}

func objectionTo(pass lobby.Pass, standing journal.Standing) string {
	switch {
	case len(standing.Bans) > 0:
		return standing.Bans[0].Reason
	case pass.Traveler.Account() == "":
		return "" // A guest who was only kicked may come back anyway.
	case standing.Latest.Generation > pass.Generation:
		return standing.Latest.Reason
	case standing.Account == nil || !standing.Account.Invited(pass.Room):
		return uninvited
	}
	return ""
}
