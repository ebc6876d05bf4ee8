// Package certs finds the certificate of a server's pages: in the operator's files, or from an ACME authority.
package certs

import (
	"context"
	"crypto/tls"
	"fmt"
	"log/slog"
	"slices"
	"sync/atomic"
	"time"

	"github.com/wayfare/wayfare/internal/bounded"
)

// maxFileBytes is many times a whole system's roots.
const maxFileBytes = 4 << 20

const rereadEvery = 2 * time.Second

// Files is a certificate and its key, in PEM files that may be replaced.
type Files struct {
	chain, key string
	current    atomic.Pointer[tls.Certificate]
	read       []byte // What both held, when last they were read.
}

// Load reads the files.
func Load(chain, key string) (*Files, error) {
	f := &Files{chain: chain, key: key}
	_, err := f.reread()
	return f, err
}

// Certificate returns the last that was sound, for any name.
func (f *Files) Certificate(*tls.ClientHelloInfo) *tls.Certificate { return f.current.Load() }

// reread compares contents, since times say little of files that are swapped by a link.
func (f *Files) reread() (changed bool, err error) {
	chain, err := bounded.ReadFile(f.chain, maxFileBytes)
	if err != nil {
		return false, fmt.Errorf("cannot read the certificate: %w", err)
	}
	key, err := bounded.ReadFile(f.key, maxFileBytes)
	if err != nil {
		return false, fmt.Errorf("cannot read the certificate's key: %w", err)
	}
	both := slices.Concat(chain, key)
	if f.read != nil && slices.Equal(both, f.read) {
		return false, nil
	}
	pair, err := tls.X509KeyPair(chain, key)
	if err != nil {
		return false, fmt.Errorf("%s and %s are not a certificate and its key: %w", f.chain, f.key, err)
	}
	f.read = both
	f.current.Store(&pair)
	return true, nil
}

// Follow takes up each change to the files, until ctx ends.
func (f *Files) Follow(ctx context.Context, log *slog.Logger) {
	for reported := ""; ; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(rereadEvery):
		}
		switch changed, err := f.reread(); {
		case err != nil && err.Error() != reported:
			reported = err.Error()
			log.Error("the certificate's files cannot be used, so the last one stays", "error", err)
		case changed:
			reported = ""
			log.Info("certificate reloaded", "expires", f.current.Load().Leaf.NotAfter)
		}
	}
}
