package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/accounts"
)

type placeFlags struct {
	Places     []string `arg:"" optional:"" sep:"none" help:"Worlds, like court, or rooms, like court:1."`
	Everywhere bool     `env:"-" help:"The whole region, with any world that it gains later."`
}

func (f placeFlags) scopes() (scopes []journal.Scope) {
	if f.Everywhere {
		scopes = append(scopes, journal.Everywhere)
	}
	for _, place := range f.Places {
		scopes = append(scopes, journal.RoomID(place).Scope())
	}
	return scopes
}

// accountPlaces are the arguments of a command that opens or closes places.
type accountPlaces struct {
	namedAccount
	placeFlags
}

func (c *accountPlaces) check() error {
	for _, scope := range c.scopes() {
		if err := scope.Check(); err != nil {
			return err
		}
	}
	return c.Name.Check()
}

func (c *accountPlaces) checkSome() error {
	if len(c.scopes()) == 0 {
		return errors.New("name a world or a room, or give --everywhere")
	}
	return c.check()
}

// warnOfTypos only warns, since an invitation may come before its world.
func (c *accountPlaces) warnOfTypos(ctx context.Context, env Env, store *journal.Store) error {
	unserved, err := store.Unserved(ctx, c.scopes())
	for _, scope := range unserved {
		fmt.Fprintf(env.Stderr, "Check the spelling of %v: no server of this journal has had such a world.\n", scope)
	}
	return err
}

func describeScopes(scopes []journal.Scope) string {
	if len(scopes) == 0 {
		return "nowhere"
	}
	names := make([]string, len(scopes))
	for i, scope := range scopes {
		names[i] = scope.String()
	}
	return strings.Join(names, ", ")
}

type inviteCommand struct{ accountPlaces }

func (c *inviteCommand) Validate() error { return c.checkSome() }

func (c *inviteCommand) Run(ctx context.Context, env Env) error {
	return c.operate(ctx, func(o accounts.Operator) error {
		if err := c.warnOfTypos(ctx, env, o.Journal); err != nil {
			return err
		}
		return announce(env, o.Journal.Invite(ctx, c.Name, c.scopes()...), "%s is invited to %s.", c.Name, describeScopes(c.scopes()))
	})
}

type uninviteCommand struct{ accountPlaces }

func (c *uninviteCommand) Validate() error { return c.checkSome() }

func (c *uninviteCommand) Run(ctx context.Context, env Env) error {
	return c.operate(ctx, func(o accounts.Operator) error {
		return announce(env, o.Uninvite(ctx, c.Name, c.scopes()...), "%s is no longer invited to %s.", c.Name, describeScopes(c.scopes()))
	})
}
