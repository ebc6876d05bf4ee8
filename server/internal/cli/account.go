package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/accounts"
)

type accountCommands struct {
	Account struct {
		Create   createCommand   `cmd:"" help:"Create an account, and print its key."`
		Invite   inviteCommand   `cmd:"" help:"Open rooms or worlds to an account."`
		Uninvite uninviteCommand `cmd:"" help:"Withdraw invitations, and end the account's sessions there."`
		Rotate   rotateCommand   `cmd:"" help:"Print a new key for an account, and sign it out everywhere."`
		Revoke   revokeCommand   `cmd:"" help:"Take an account's key away, and sign it out everywhere. Its travelers are kept."`
		List     listCommand     `cmd:"" help:"List the accounts, and the guests who are banned."`
		Who      whoCommand      `cmd:"" help:"List who is playing, guests too."`
		Kick     kickCommand     `cmd:"" help:"End a player's sessions. They may come back."`
		Ban      banCommand      `cmd:"" help:"End a player's sessions, and keep them out."`
		Unban    unbanCommand    `cmd:"" help:"Lift a ban."`
	} `cmd:"" help:"Manage accounts, and kick or ban players."`
}

// operate opens the journal beside any server.
func (f journalFlags) operate(ctx context.Context, do func(accounts.Operator) error) (err error) {
	store, err := journal.Open(ctx, f.shared())
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, store.Close()) }()
	return do(accounts.Operator{Journal: store})
}

type namedAccount struct {
	journalFlags
	Name journal.AccountName `arg:"" help:"The account's name: up to 32 of a-z, 0-9, '.', '_' and '-'."`
}

type createCommand struct{ accountPlaces }

func (c *createCommand) Validate() error { return c.check() }

func (c *createCommand) Run(ctx context.Context, env Env) error {
	create := func(o accounts.Operator) error {
		if err := c.warnOfTypos(ctx, env, o.Journal); err != nil {
			return err
		}
		key, err := o.Create(ctx, c.Name, c.scopes()...)
		if err != nil {
			return err
		}
		if len(c.scopes()) == 0 {
			fmt.Fprintf(env.Stderr, "%s can enter no room until invited: wayfare account invite %[1]s --everywhere\n", c.Name)
		}
		return printKey(env, c.Name, key)
	}
	err := c.operate(ctx, create)
	if !errors.Is(err, journal.ErrNoJournal) {
		return err
	}
	store, err := journal.Open(ctx, c.own())
	if err != nil {
		return err
	}
	fmt.Fprintln(env.Stderr, "There was no journal, so this starts one. Give `wayfare serve` the same --data or --database.")
	return errors.Join(create(accounts.Operator{Journal: store}), store.Close())
}

func printKey(env Env, name journal.AccountName, key string) error {
	fmt.Fprintf(env.Stderr, "This is the key of %s. It is not stored, and cannot be shown again.\n", name)
	if _, err := fmt.Fprintln(env.Stdout, key); err != nil {
		return fmt.Errorf("the key could not be printed, so get another with `wayfare account rotate %s`: %w", name, err)
	}
	return nil
}

type rotateCommand struct{ namedAccount }

func (c *rotateCommand) Run(ctx context.Context, env Env) error {
	return c.operate(ctx, func(o accounts.Operator) error {
		key, err := o.Rotate(ctx, c.Name)
		if err != nil {
			return err
		}
		return printKey(env, c.Name, key)
	})
}

type revokeCommand struct{ namedAccount }

func (c *revokeCommand) Run(ctx context.Context, env Env) error {
	return c.operate(ctx, func(o accounts.Operator) error {
		return announce(env, o.Revoke(ctx, c.Name), "%s is revoked. `wayfare account rotate %[1]s` would restore it with a new key.", c.Name)
	})
}

// announce says what was done, unless it failed.
func announce(env Env, err error, format string, args ...any) error {
	if err == nil {
		fmt.Fprintf(env.Stderr, format+"\n", args...)
	}
	return err
}
