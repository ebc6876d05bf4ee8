package doctor

import (
	"context"
	"crypto/x509"
	"fmt"
	"log/slog"
	"strings"
	"time"

	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/certs"
)

const certificate = "certificate"

// SelfSigned describes a server with no certificate of its own.
func SelfSigned() Finding {
	return pass(certificate, "it is self-signed, so https shows a warning; --domain or --cert-file would give a trusted one")
}

// CertificateFiles checks an operator's own, and that it is for the domain if there is one.
func CertificateFiles(chain, key, domain string) Finding {
	files, err := certs.Load(chain, key)
	if err != nil {
		return fail(certificate, err.Error(), "give --cert-file the PEM chain, and --key-file its key, both readable by this user")
	}
	leaf := files.Certificate(nil).Leaf
	if err := leaf.VerifyHostname(domain); domain != "" && err != nil {
		return fail(certificate, err.Error(), "get one for "+domain)
	}
	return validity(leaf, "renew it: the server reads the files again by itself")
}

// Automatic checks that a domain leads somewhere, and its certificate if the journal, which may be nil, has one.
func Automatic(ctx context.Context, order certs.Order, store *journal.Store, lookUp func(context.Context, string) ([]string, error)) Finding {
	ctx, cancel := context.WithTimeout(ctx, dialPatience)
	defer cancel()
	addresses, err := lookUp(ctx, order.Domain)
	if err != nil {
		return fail(certificate, err.Error(), "give the domain an A or AAAA record with this machine's public address")
	}
	automatic, err := certs.NewAutomatic(order, store, slog.New(slog.DiscardHandler))
	if err != nil {
		return fail(certificate, err.Error(), "correct --acme-roots")
	}
	defer automatic.Close()
	reach := "see that TCP port 443 of " + strings.Join(addresses, ", ") + " leads to this server, and read its log"
	if store != nil {
		if leaf, err := automatic.Stored(ctx); err == nil {
			return validity(leaf, "it should have been renewed: "+reach)
		}
	}
	return Warn(certificate, "there is none yet for "+order.Domain+", and the server will ask for one", reach)
}

// validity warns in the last sixth of a certificate's life. Renewals usually begin in its last third.
func validity(leaf *x509.Certificate, remedy string) Finding {
	until := leaf.NotAfter.UTC().Format(time.DateOnly)
	switch left := time.Until(leaf.NotAfter); {
	case time.Now().Before(leaf.NotBefore):
		return fail(certificate, fmt.Sprint("it is not valid before ", leaf.NotBefore.UTC().Format(time.RFC3339)), "set this machine's clock, or wait")
	case left < 0:
		return fail(certificate, "it expired on "+until, remedy)
	case left < leaf.NotAfter.Sub(leaf.NotBefore)/6:
		return Warn(certificate, "it expires on "+until, remedy)
	default:
		return pass(certificate, "it is valid until "+until)
	}
}
