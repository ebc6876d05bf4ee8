package lobby

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"net/http"
	"runtime"
	"time"

	"github.com/wayfare/wayfare/internal/accept"
	"github.com/wayfare/wayfare/journal"
)

var errNoRelease = errors.New("no room here runs that release")

// serveAsset serves a file of any release, from the journal.
func (l *Lobby) serveAsset(w http.ResponseWriter, r *http.Request) {
	if err := l.addresses.request(l.addressOf(r)); err != nil {
		http.Error(w, err.Error(), http.StatusTooManyRequests)
		return
	}
	hash := r.PathValue("hash")
	asset, err := l.downloads.find(r.Context(), "asset/"+hash, func(ctx context.Context) (asset []byte, err error) {
		err = l.Consult(ctx, func() (err error) {
			asset, err = l.config.Journal.Asset(ctx, hash)
			return err
		})
		return asset, err
	})
	switch {
	case errors.Is(err, journal.ErrUnknown):
		http.Error(w, "no release has that asset", http.StatusNotFound)
	case err != nil:
		l.config.Log.Warn("an asset cannot be served", "error", err)
		http.Error(w, "the asset cannot be read now", http.StatusServiceUnavailable)
	default:
		w.Header().Set("ETag", `"`+hash+`"`)
		serveImmutable(w, r, "model/gltf-binary", asset)
	}
}

// serveRelease serves an encoded level, or a room's compacted ground.
func (l *Lobby) serveRelease(w http.ResponseWriter, r *http.Request) {
	if err := l.addresses.request(l.addressOf(r)); err != nil {
		http.Error(w, err.Error(), http.StatusTooManyRequests)
		return
	}
	zip := r.Header.Get("Range") == "" && accept.Encoding(r, "gzip") > 0
	release, err := l.release(r.Context(), r.PathValue("hash"), zip)
	if err != nil {
		http.Error(w, err.Error(), http.StatusNotFound)
		return
	}
	if w.Header().Add("Vary", "Accept-Encoding"); zip {
		w.Header().Set("Content-Encoding", "gzip")
	}
	serveImmutable(w, r, "application/octet-stream", release)
}

// release keeps only what it zips, as the node has the plain bytes.
func (l *Lobby) release(ctx context.Context, name string, zip bool) (*[]byte, error) {
	if !zip {
		if plain := l.config.Node.Release(ctx, name); plain != nil {
			return &plain, nil
		}
		return nil, errNoRelease
	}
	return l.downloads.find(ctx, "release/"+name, func(ctx context.Context) ([]byte, error) {
		plain, err := l.release(ctx, name, false)
		if err != nil {
			return nil, err
		}
		return zipped(*plain), nil
	})
}

func zipped(data []byte) []byte {
	var out bytes.Buffer
	zip := gzip.NewWriter(&out)
	_, _ = zip.Write(data) // A buffer takes all that it is given.
	_ = zip.Close()
	return bytes.Clone(out.Bytes()) // Without the buffer's spare room.
}

func serveImmutable(w http.ResponseWriter, r *http.Request, contentType string, file *[]byte) {
	w.Header().Set("Content-Type", contentType)
	w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(*file))
	runtime.KeepAlive(file)
}
