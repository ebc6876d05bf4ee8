package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/wayfare/wayfare/journal"
)

type auditCommand struct {
	journalFlags
}

func (c *auditCommand) Run(ctx context.Context, env Env) (err error) {
	store, err := journal.Open(ctx, c.shared())
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, store.Close()) }()
	r, err := store.Audit(ctx)
	if err != nil {
		return err
	}
	for _, problem := range r.Problems {
		fmt.Fprintln(env.Stdout, problem)
	}
	fmt.Fprintf(env.Stdout, "rooms: %d, travelers: %d, vehicles: %d, items: %d, other objects: %d, problems: %d\n",
		r.Rooms, r.Travelers, r.Vehicles, r.Items, r.Objects, len(r.Problems))
	if len(r.Problems) > 0 {
		return errors.New("the journal is not sound")
	}
	return nil
}
