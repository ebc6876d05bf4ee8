package journal

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"

	"github.com/wayfare/wayfare/journal/internal/database"
)

// MaxBlobBytes bounds a release's encoded level, and each of its assets.
const MaxBlobBytes = 256 << 20

// Publish stores encoded levels as releases, each under its SHA-256 in hex, in one transaction.
// It can be repeated, which repairs a damaged copy. A release is never deleted.
func (s *Store) Publish(ctx context.Context, levels ...[]byte) error {
	byHash := map[string][]database.Statement{}
	for _, level := range levels {
		statements, hash, err := publishing(level)
		if err != nil {
			return err
		}
		byHash[hash] = statements
	}
	var statements []database.Statement
	for _, hash := range slices.Sorted(maps.Keys(byHash)) { // Or two nodes that start together could deadlock.
		statements = append(statements, byHash[hash]...)
	}
	if err := s.run(ctx, database.Write, statements...); err != nil {
		return fmt.Errorf("publish a release: %w", err)
	}
	return nil
}

func publishing(level []byte) (statements []database.Statement, hash string, err error) {
	if len(level) == 0 || len(level) > MaxBlobBytes {
		return nil, "", fmt.Errorf("%w release: it has %d bytes; allowed: 1 to %d", ErrInvalid, len(level), MaxBlobBytes)
	}
	hash = blobHash(level)
	return []database.Statement{
		putBlob(hash, level),
		database.Exec(`INSERT INTO releases (hash, published_ms) VALUES ($1, {now}) ON CONFLICT (hash) DO NOTHING`, hash),
	}, hash, nil
}

// Unpublished returns those of the hashes that name no stored release.
func (s *Store) Unpublished(ctx context.Context, hashes []string) ([]string, error) {
	stored := map[string]bool{}
	if err := s.run(ctx, database.Read, database.QueryIn(`SELECT hash FROM releases WHERE hash IN ({list})`, hashes, collect(stored))...); err != nil {
		return nil, fmt.Errorf("look for releases: %w", err)
	}
	return slices.DeleteFunc(slices.Clone(hashes), func(hash string) bool { return stored[hash] }), nil
}

// Level returns a release's encoded level. It returns ErrUnknown if there is no
// such release, and ErrDamaged if what is stored does not have that hash.
func (s *Store) Level(ctx context.Context, release string) (level []byte, err error) {
	var found bool
	if isHash(release) {
		err = s.run(ctx, database.Read,
			database.Query(`SELECT b.data FROM releases r JOIN blobs b ON b.hash = r.hash WHERE r.hash = $1`, release).Into(&found, &level))
	}
	switch {
	case err != nil:
		return nil, fmt.Errorf("read release %s: %w", release, err)
	case !found:
		return nil, fmt.Errorf("release %.64q is %w", release, ErrUnknown)
	case blobHash(level) != release:
		return nil, fmt.Errorf("release %s is %w: publish its file again", release, ErrDamaged)
	}
	return level, nil
}

func putBlob(hash string, data []byte) database.Statement {
	return database.Exec(`INSERT INTO blobs (hash, data) VALUES ($1, $2)
		ON CONFLICT (hash) DO UPDATE SET data = excluded.data WHERE blobs.data <> excluded.data`, hash, data)
}

func isHash(text string) bool {
	sum, err := hex.DecodeString(text)
	return err == nil && len(sum) == sha256.Size
}

func blobHash(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}
