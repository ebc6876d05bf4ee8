package cli

import (
	"context"
	"errors"
	"fmt"
	"text/tabwriter"

	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/accounts"
)

func newTable(env Env, heading string) *tabwriter.Writer {
	table := tabwriter.NewWriter(env.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, heading)
	return table
}

type listCommand struct{ journalFlags }

func (c *listCommand) Run(ctx context.Context, env Env) error {
	return c.operate(ctx, func(o accounts.Operator) error {
		all, err := o.Journal.Accounts(ctx)
		if err != nil {
			return err
		}
		bans, err := o.Journal.Bans(ctx)
		if err != nil {
			return err
		}
		table := newTable(env, "PLAYER\tSTATE\tINVITED TO\tTRAVELERS IN")
		for _, a := range all {
			var rooms []journal.Scope
			for _, stay := range a.Travelers {
				rooms = append(rooms, stay.Room.Scope())
			}
			fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", a.Name, stateOf(a), describeScopes(a.Invitations), describeScopes(rooms))
		}
		for _, ban := range bans {
			if ban.Subject.Account() == "" {
				fmt.Fprintf(table, "%s\tbanned\t-\t-\n", ban.Subject)
			}
		}
		return table.Flush()
	})
}

func stateOf(a journal.Account) string {
	switch {
	case a.Banned && a.Revoked:
		return "banned, revoked"
	case a.Banned:
		return "banned"
	case a.Revoked:
		return "revoked"
	}
	return "active"
}

type whoCommand struct{ journalFlags }

func (c *whoCommand) Run(ctx context.Context, env Env) error {
	return c.operate(ctx, func(o accounts.Operator) error {
		travelers, err := o.Journal.Present(ctx)
		if err != nil {
			return err
		}
		table := newTable(env, "PLAYER\tROOM\tNAME")
		for _, t := range travelers {
			// The name is quoted, since a player chose it.
			fmt.Fprintf(table, "%s\t%s\t%q\n", accounts.Handle(t.Key.Player()), t.Owner.Room.Scope(), sim.NameIn(t.Payload))
		}
		return table.Flush()
	})
}

type namedPlayer struct {
	journalFlags
	Player string `arg:"" help:"An account's name, or a guest as 'wayfare account who' lists them."`
}

// judge does something to the player, and says so.
func (p namedPlayer) judge(ctx context.Context, env Env, outcome string, do func(accounts.Operator, journal.Subject) error) error {
	err := p.operate(ctx, func(o accounts.Operator) error { return do(o, accounts.Player(p.Player)) })
	if errors.Is(err, journal.ErrUnknown) || errors.Is(err, journal.ErrInvalid) {
		return fmt.Errorf("there is no player %.80q: use the PLAYER column of `wayfare account who` or `wayfare account list`", p.Player)
	}
	return announce(env, err, "%s %s.", p.Player, outcome)
}

type reasonFlag struct {
	Reason string `env:"-" placeholder:"TEXT" help:"What to tell the player."`
}

type kickCommand struct {
	namedPlayer
	reasonFlag
}

func (c *kickCommand) Run(ctx context.Context, env Env) error {
	return c.judge(ctx, env, "is kicked", func(o accounts.Operator, player journal.Subject) error { return o.Kick(ctx, player, c.Reason) })
}

type banCommand struct {
	namedPlayer
	reasonFlag
}

func (c *banCommand) Run(ctx context.Context, env Env) error {
	return c.judge(ctx, env, "is banned", func(o accounts.Operator, player journal.Subject) error { return o.Ban(ctx, player, c.Reason) })
}

type unbanCommand struct{ namedPlayer }

func (c *unbanCommand) Run(ctx context.Context, env Env) error {
	return c.judge(ctx, env, "is no longer banned", func(o accounts.Operator, player journal.Subject) error { return o.Unban(ctx, player) })
}
