package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"

	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/doctor"
)

type doctorCommand struct{ serveFlags }

func (c *doctorCommand) Validate() error { return c.check() }

func (c *doctorCommand) Run(ctx context.Context, env Env) error {
	store, opening := journal.Open(ctx, c.shared())
	findings := []doctor.Finding{doctor.Ports(ctx, c.listen()), doctor.Buffers()}
	domain, _ := splitAddress(cmp.Or(c.Domain, c.Public))
	switch {
	case c.CertFile != "":
		findings = append(findings, doctor.CertificateFiles(c.CertFile, c.KeyFile, domain))
	case c.isAutomatic():
		findings = append(findings, doctor.Automatic(ctx, c.order(0), store, net.DefaultResolver.LookupHost))
	default:
		findings = append(findings, doctor.SelfSigned())
	}
	findings = append(findings, doctor.Clock(ctx, store), doctor.Database(ctx, store, opening, c.Database != ""))
	if store != nil {
		defer store.Close() //nolint:errcheck // It was only read.
		if c.leavesJournalBehind(ctx, store) {
			findings = append(findings, doctor.Warn("database", "it is empty, but "+c.Data+" has a journal", moveJournal))
		}
	}
	findings = append(findings, doctor.Disk(c.Data, c.Database == ""))

	var err error
	for _, f := range findings {
		if fmt.Fprint(env.Stdout, f); f.Verdict == doctor.Failed {
			err = errors.New("the server would not work as it is")
		}
	}
	return err
}
