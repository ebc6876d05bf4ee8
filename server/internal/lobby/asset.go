package lobby

import (
	"bytes"
	"context"
	"errors"
	"net/http"
	"runtime"
	"slices"
	"sync"
	"time"
	"weak"

	"golang.org/x/sync/singleflight"

	"github.com/wayfare/wayfare/journal"
)

// keptAssetBytes is how much of the assets that it read last a node keeps in memory.
const keptAssetBytes = 128 << 20

// assetServer serves the files of releases from the journal. However many
// players download one at once, it is read once, and is in memory once.
type assetServer struct {
	lobby *Lobby
	reads singleflight.Group

	mu     sync.Mutex
	loaded map[string]weak.Pointer[[]byte]
	kept   []*[]byte // the oldest first
	bytes  int       // of those kept
}

func newAssetServer(l *Lobby) *assetServer {
	return &assetServer{lobby: l, loaded: map[string]weak.Pointer[[]byte]{}}
}

func (s *assetServer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if err := s.lobby.addresses.request(s.lobby.addressOf(r)); err != nil {
		http.Error(w, err.Error(), http.StatusTooManyRequests)
		return
	}
	hash := r.PathValue("hash")
	asset, err := s.find(r.Context(), hash)
	switch {
	case errors.Is(err, journal.ErrUnknown):
		http.Error(w, "no release has that asset", http.StatusNotFound)
	case err != nil:
		s.lobby.config.Log.Warn("an asset cannot be served", "error", err)
		http.Error(w, "the asset cannot be read now", http.StatusServiceUnavailable)
	default:
		w.Header().Set("Content-Type", "model/gltf-binary")
		w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
		w.Header().Set("ETag", `"`+hash+`"`)
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(*asset))
		runtime.KeepAlive(asset)
	}
}

func (s *assetServer) find(ctx context.Context, hash string) (*[]byte, error) {
	found, err, _ := s.reads.Do(hash, func() (any, error) {
		s.mu.Lock()
		asset := s.loaded[hash].Value()
		s.mu.Unlock()
		if asset != nil {
			return asset, nil
		}
		// Others may be waiting for it when the first to ask has gone.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), requestTimeout)
		defer cancel()
		return s.read(ctx, hash)
	})
	asset, _ := found.(*[]byte)
	return asset, err
}

func (s *assetServer) read(ctx context.Context, hash string) (*[]byte, error) {
	var asset []byte
	err := s.lobby.Consult(ctx, func() (err error) {
		asset, err = s.lobby.config.Journal.Asset(ctx, hash)
		return err
	})
	if err != nil {
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.loaded[hash], s.kept, s.bytes = weak.Make(&asset), append(s.kept, &asset), s.bytes+len(asset)
	for s.bytes > keptAssetBytes {
		s.bytes -= len(*s.kept[0])
		s.kept = slices.Delete(s.kept, 0, 1)
	}
	return &asset, nil
}
