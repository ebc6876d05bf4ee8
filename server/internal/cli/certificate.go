package cli

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"strings"

	"github.com/wayfare/wayfare/internal/transport"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/certs"
)

// seedDocument is what the self-signed certificates follow from.
const seedDocument = "certificate-seed"

type certificateFlags struct {
	CertFile      string `group:"certificates" and:"files" placeholder:"FILE" help:"The pages' certificate and its chain, in PEM. It is read again when it changes."`
	KeyFile       string `group:"certificates" and:"files" placeholder:"FILE" help:"Its key, in PEM."`
	ACMEEmail     string `group:"certificates" name:"acme-email" placeholder:"ADDRESS" help:"Where the authority of --domain may write to you."`
	ACMEDirectory string `group:"certificates" name:"acme-directory" default:"${letsEncrypt}" placeholder:"URL" help:"That authority's directory (default: Let's Encrypt's)."`
	ACMERoots     string `group:"certificates" name:"acme-roots" placeholder:"FILE" help:"PEM certificates by which to trust that directory, if the system does not."`
}

func (c *serveFlags) checkCertificate() error {
	if c.isAutomatic() && !strings.HasPrefix(c.ACMEDirectory, "https://") {
		return fmt.Errorf("--acme-directory is %.80q; allowed: an https URL", c.ACMEDirectory)
	}
	if c.ACMEEmail != "" && !c.isAutomatic() {
		return errors.New("--acme-email needs --domain, and no --cert-file")
	}
	return nil
}

func (c *serveFlags) isAutomatic() bool { return c.Domain != "" && c.CertFile == "" }

func (c *serveFlags) order(port int) certs.Order {
	domain, _ := splitAddress(c.Domain)
	return certs.Order{Domain: domain, Email: c.ACMEEmail, Directory: c.ACMEDirectory, Roots: c.ACMERoots, Host: c.listenHost(), Port: port}
}

// certify gives the listener its certificates, and keeps them current until ctx ends. It returns what must wrap the pages.
func (c *serveFlags) certify(ctx context.Context, listener *transport.Server, store *journal.Store, log *slog.Logger) (func(http.Handler) http.Handler, error) {
	if err := store.AddDocument(ctx, seedDocument, []byte(rand.Text()+rand.Text())); err != nil {
		return nil, err
	}
	seed, err := store.Document(ctx, seedDocument)
	if err != nil {
		return nil, err
	}
	listener.UseSeed(seed.Data)
	if c.CertFile != "" {
		files, err := certs.Load(c.CertFile, c.KeyFile)
		if err != nil {
			return nil, err
		}
		listener.Certificate = files.Certificate
		go files.Follow(ctx, log)
	}
	if !c.isAutomatic() {
		return c.redirectToHTTPS, nil
	}
	automatic, err := certs.NewAutomatic(c.order(listener.Port()), store, log)
	if err != nil {
		return nil, err
	}
	context.AfterFunc(ctx, automatic.Close)
	listener.Certificate = automatic.Certificate
	return func(pages http.Handler) http.Handler { return automatic.Challenges(c.redirectToHTTPS(pages)) }, automatic.Start(ctx)
}

// redirectToHTTPS leaves alone what asks by another name than the domain, as a health check does.
func (c *serveFlags) redirectToHTTPS(pages http.Handler) http.Handler {
	if c.Domain == "" {
		return pages
	}
	domain, _ := splitAddress(c.Domain)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if host, _ := splitAddress(r.Host); r.TLS == nil && r.ProtoMajor < 3 && strings.EqualFold(host, domain) {
			http.Redirect(w, r, c.publicLink(0)+r.URL.RequestURI(), http.StatusTemporaryRedirect)
		} else {
			pages.ServeHTTP(w, r)
		}
	})
}
