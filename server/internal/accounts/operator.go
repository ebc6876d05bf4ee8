package accounts

import (
	"context"
	"fmt"

	"github.com/wayfare/wayfare/journal"
)

// Operator changes who may play. It needs only the journal: the nodes notice by themselves.
type Operator struct{ Journal *journal.Store }

// Create makes an account, and returns its key.
func (o Operator) Create(ctx context.Context, name journal.AccountName, scopes ...journal.Scope) (key string, err error) {
	key = newSecret(keyPrefix)
	return key, o.Journal.CreateAccount(ctx, name, hashOf(key), scopes...)
}

// Rotate gives an account a new key, even a revoked one, and signs it out.
func (o Operator) Rotate(ctx context.Context, name journal.AccountName) (key string, err error) {
	key = newSecret(keyPrefix)
	return key, o.Journal.SetAccountKey(ctx, name, new(hashOf(key)), rotated)
}

// Revoke takes an account's key away, and signs it out.
func (o Operator) Revoke(ctx context.Context, name journal.AccountName) error {
	return o.Journal.SetAccountKey(ctx, name, nil, revoked)
}

// Uninvite closes the scopes to an account, and ends its sessions there.
func (o Operator) Uninvite(ctx context.Context, name journal.AccountName, scopes ...journal.Scope) error {
	return o.Journal.Uninvite(ctx, name, uninvited, scopes...)
}

// Kick ends a player's sessions. They are shown the note, and may come back.
func (o Operator) Kick(ctx context.Context, player journal.Subject, note string) error {
	reason, err := withNote(kicked, note)
	if err != nil {
		return err
	}
	return o.Journal.Kick(ctx, player, reason)
}

// Ban ends a player's sessions, and keeps them out. They are shown the note.
func (o Operator) Ban(ctx context.Context, player journal.Subject, note string) error {
	reason, err := withNote(banned, note)
	if err != nil {
		return err
	}
	return o.Journal.Ban(ctx, player, reason)
}

// Unban lets a player back in.
func (o Operator) Unban(ctx context.Context, player journal.Subject) error {
	lifted, err := o.Journal.Unban(ctx, player)
	if err == nil && !lifted {
		return fmt.Errorf("%s is not banned", Handle(player))
	}
	return err
}
