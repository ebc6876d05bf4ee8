package journal

import (
	"context"
	"fmt"

	"github.com/wayfare/wayfare/journal/internal/database"
)

// PublishAssets stores the files of a release, each under its SHA-256 in hex. Call it before [Store.Publish],
// so that no release lacks one. It can be repeated, which repairs a damaged copy. An asset is never deleted.
func (s *Store) PublishAssets(ctx context.Context, assets [][]byte) error {
	for _, asset := range assets {
		if len(asset) == 0 || len(asset) > MaxBlobBytes {
			return fmt.Errorf("%w asset: it has %d bytes; allowed: 1 to %d", ErrInvalid, len(asset), MaxBlobBytes)
		}
		// A transaction for each, or a world's assets together would hold up the rooms' commits.
		if err := s.run(ctx, database.Write, putBlob(blobHash(asset), asset)); err != nil {
			return fmt.Errorf("publish an asset: %w", err)
		}
	}
	return nil
}

// Asset returns a file of any release. It returns ErrUnknown if there is none, and ErrDamaged
// if what is stored does not have that hash. A level is no asset, as it holds more than players may see.
func (s *Store) Asset(ctx context.Context, hash string) (asset []byte, err error) {
	var found bool
	if isHash(hash) {
		err = s.run(ctx, database.Read, database.Query(`SELECT b.data FROM blobs b
			WHERE b.hash = $1 AND NOT EXISTS (SELECT 1 FROM releases r WHERE r.hash = b.hash)`, hash).Into(&found, &asset))
	}
	switch {
	case err != nil:
		return nil, fmt.Errorf("read asset %s: %w", hash, err)
	case !found:
		return nil, fmt.Errorf("asset %.64q is %w", hash, ErrUnknown)
	case blobHash(asset) != hash:
		return nil, fmt.Errorf("asset %s is %w: publish its world's file again", hash, ErrDamaged)
	}
	return asset, nil
}
