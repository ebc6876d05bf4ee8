package console

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/lobby"
)

const (
	// MinTokenLength is the fewest characters in a token that an operator chooses.
	MinTokenLength = 24

	tokenDocument = "operator-token"
	// A node asks the journal for the token this often at most, and waits this long.
	tokenLasts, tokenPatience = time.Second, time.Second
)

// StoredToken returns the journal's operator token, which the first call makes. With rotate it replaces it.
func StoredToken(ctx context.Context, store *journal.Store, rotate bool) (string, error) {
	write := store.AddDocument
	if rotate {
		write = store.PutDocument
	}
	if err := write(ctx, tokenDocument, []byte("wfo_"+strings.ToLower(rand.Text()))); err != nil {
		return "", err
	}
	stored, err := store.Document(ctx, tokenDocument)
	return string(stored.Data), err
}

// Token knows the operator's.
type Token struct {
	store *journal.Store // Nil for one that never changes.

	mu   sync.Mutex
	hash [sha256.Size]byte
	read time.Time
}

// NewToken returns the token that was given, or else follows the journal's.
func NewToken(ctx context.Context, given string, store *journal.Store) (*Token, error) {
	if given != "" {
		return &Token{hash: sha256.Sum256([]byte(given))}, nil
	}
	stored, err := StoredToken(ctx, store, false)
	return &Token{store: store, hash: sha256.Sum256([]byte(stored)), read: time.Now()}, err
}

// Opens reports whether a request has the token: as a bearer or, for `go tool pprof`, as a URL's password.
func (t *Token) Opens(r *http.Request) bool {
	shown := lobby.Bearer(r)
	if _, password, ok := r.BasicAuth(); ok {
		shown = password
	}
	if shown == "" {
		return false
	}
	hash, current := sha256.Sum256([]byte(shown)), t.current(r.Context())
	return subtle.ConstantTimeCompare(hash[:], current[:]) == 1
}

// current keeps the last that it read while the journal is away, which is when an operator needs it most.
func (t *Token) current(ctx context.Context) [sha256.Size]byte {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.store != nil && time.Since(t.read) > tokenLasts {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), tokenPatience)
		defer cancel()
		if stored, err := t.store.Document(ctx, tokenDocument); err == nil {
			t.hash = sha256.Sum256(stored.Data)
		}
		t.read = time.Now()
	}
	return t.hash
}
