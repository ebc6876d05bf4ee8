package bundle

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"mime"
	"net/http"
	"path"
	"strconv"
	"time"

	"github.com/wayfare/wayfare/internal/accept"
)

// contentTypes comes before the system's table, which on Windows may call a script plain text.
var contentTypes = map[string]string{
	".css":  "text/css; charset=utf-8",
	".html": "text/html; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".svg":  "image/svg+xml",
	".txt":  "text/plain; charset=utf-8",
	".wasm": "application/wasm",
}

// variant is a file in one encoding.
type variant struct {
	encoding string // empty: plain
	etag     string
	content  []byte
}

type resource struct {
	contentType string
	plain       variant
	compressed  []variant // in order of preference
}

// Handler serves a bundle from memory, with index.html at "/". It picks Brotli,
// gzip or plain by Accept-Encoding. Browsers must revalidate by ETag, so they
// pick up a new build at once.
type Handler struct {
	build     string
	resources map[string]*resource // by URL path
}

// NewHandler reads a bundle.
func NewHandler(bundle fs.FS) (*Handler, error) {
	all, err := readFiles(bundle, everything)
	if err != nil {
		return nil, fmt.Errorf("reading the browser client: %w", err)
	}
	if _, ok := all[pageName]; !ok {
		return nil, fmt.Errorf("reading the browser client: %s: %w; `wayfare bundle DIR` writes it", pageName, fs.ErrNotExist)
	}
	h := &Handler{resources: map[string]*resource{}}
	if h.build, err = stamp(all); err != nil {
		return nil, err
	}
	for name, content := range all {
		if isCompressed(name) {
			continue
		}
		extension := path.Ext(name)
		r := &resource{
			contentType: cmp.Or(contentTypes[extension], mime.TypeByExtension(extension), "application/octet-stream"),
			plain:       newVariant("", content),
		}
		for _, e := range encodings {
			if compressed, ok := all[name+e.suffix]; ok {
				r.compressed = append(r.compressed, newVariant(e.name, compressed))
			}
		}
		h.resources["/"+name] = r
	}
	h.resources["/"] = h.resources["/"+pageName]
	return h, nil
}

// Build returns the bundle's fingerprint, which its page gives the server when it connects.
func (h *Handler) Build() string { return h.build }

func newVariant(encoding string, content []byte) variant {
	sum := sha256.Sum256(content)
	return variant{encoding: encoding, etag: fmt.Sprintf(`"%x"`, sum[:16]), content: content}
}

// ServeHTTP answers GET and HEAD for the bundle's files.
func (h *Handler) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	r, header := h.resources[request.URL.Path], w.Header()
	if r == nil {
		http.NotFound(w, request)
		return
	}
	if request.Method != http.MethodGet && request.Method != http.MethodHead {
		header.Set("Allow", "GET, HEAD")
		http.Error(w, "method not allowed", http.StatusMethodNotAllowed)
		return
	}
	v := r.choose(request)
	header.Set("Content-Type", r.contentType)
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cache-Control", "no-cache")
	header.Set("ETag", v.etag)
	header.Add("Vary", "Accept-Encoding")
	if v.encoding != "" {
		header.Set("Content-Encoding", v.encoding)
		header.Set("Wayfare-Decoded-Length", strconv.Itoa(len(r.plain.content))) // For the page's progress bar.
	}
	http.ServeContent(w, request, "", time.Time{}, bytes.NewReader(v.content))
}

func (r *resource) choose(request *http.Request) variant {
	best, bestWeight := r.plain, 0.0
	for _, v := range r.compressed {
		if weight := accept.Encoding(request, v.encoding); weight > bestWeight {
			best, bestWeight = v, weight
		}
	}
	return best
}
