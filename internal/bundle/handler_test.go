package bundle

import (
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/fstest"
)

func serving(page string) http.Handler {
	return must(NewHandler(fstest.MapFS{
		"index.html": {Data: []byte(page)}, "main.js": {}, "style.css": {}, "icon.svg": {}, manifestName: {},
		"wayfare.wasm": {Data: []byte("plain")}, "wayfare.wasm.br": {Data: []byte("br")}, "wayfare.wasm.gz": {Data: []byte("gzip")},
	}))
}

func request(h http.Handler, method, path string, header http.Header) *httptest.ResponseRecorder {
	r, w := httptest.NewRequest(method, path, nil), httptest.NewRecorder()
	r.Header = header
	h.ServeHTTP(w, r)
	return w
}

func TestContentTypes(t *testing.T) {
	for path, want := range map[string]string{
		"/": "text/html; charset=utf-8", "/?room=2": "text/html; charset=utf-8", "/main.js": "text/javascript; charset=utf-8",
		"/style.css": "text/css; charset=utf-8", "/icon.svg": "image/svg+xml", "/wayfare.wasm": "application/wasm",
	} {
		w := request(serving("page"), http.MethodGet, path, http.Header{"Accept-Encoding": {"br"}})
		if got := w.Header().Get("Content-Type"); w.Code != http.StatusOK || got != want {
			t.Errorf("%s: got %d, %s", path, w.Code, got)
		}
	}
}

func TestEncodingFollowsAcceptEncoding(t *testing.T) {
	etags := map[string]bool{}
	for accept, want := range map[string]string{
		"": "plain", "identity": "plain", "zstd": "plain", "br;q=0, gzip;q=0.0": "plain",
		"gzip, deflate": "gzip", "br; q=0, *": "gzip", "br;q=0.2, GZIP;q=0.9": "gzip",
		"gzip, deflate, br, zstd": "br", "*": "br",
	} {
		w := request(serving("page"), http.MethodGet, "/wayfare.wasm", http.Header{"Accept-Encoding": {accept}})
		encoding := w.Header().Get("Content-Encoding")
		if encoding == "" {
			encoding = "plain"
		}
		if w.Body.String() != want || encoding != want || w.Header().Get("Vary") != "Accept-Encoding" {
			t.Errorf("%q: got %q with %v", accept, w.Body, w.Header())
		}
		etags[w.Header().Get("ETag")] = true
	}
	if len(etags) != 3 {
		t.Errorf("three encodings have the ETags %v", etags)
	}
}

func TestRevalidationPicksUpANewBuild(t *testing.T) {
	first := request(serving("old"), http.MethodGet, "/", nil)
	if got := first.Header().Get("Cache-Control"); got != "no-cache" {
		t.Errorf("Cache-Control is %q", got)
	}
	cached := http.Header{"If-None-Match": {first.Header().Get("ETag")}}
	if w := request(serving("old"), http.MethodGet, "/", cached); w.Code != http.StatusNotModified || w.Body.Len() > 0 {
		t.Errorf("the same build: got %d, %q", w.Code, w.Body)
	}
	if w := request(serving("new"), http.MethodGet, "/", cached); w.Code != http.StatusOK || w.Body.String() != "new" {
		t.Errorf("a new build: got %d, %q", w.Code, w.Body)
	}
}

func TestOnlyTheBundlesFilesAreServed(t *testing.T) {
	for _, path := range []string{"/missing", "/wayfare.wasm.br", "/" + manifestName, "/../index.html"} {
		if w := request(serving("page"), http.MethodGet, path, nil); w.Code != http.StatusNotFound {
			t.Errorf("%s: got %d", path, w.Code)
		}
	}
	if w := request(serving("page"), http.MethodPost, "/", nil); w.Code != http.StatusMethodNotAllowed {
		t.Errorf("POST: got %d", w.Code)
	}
	if w := request(serving("page"), http.MethodHead, "/", nil); w.Code != http.StatusOK || w.Body.Len() > 0 {
		t.Errorf("HEAD: got %d, %q", w.Code, w.Body)
	}
	_, err := NewHandler(fstest.MapFS{"main.js": {}})
	wantError(t, err, "index.html")
}
