package bundle

import (
	"compress/gzip"
	"io"
	"net/http"
	"os"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"
)

func TestTheBuildIsNamedByEveryFileButNotByItsCompression(t *testing.T) {
	bundle := fstest.MapFS{"index.html": {}, "main.js": {}, "wayfare.wasm": {}}
	for name, want := range map[string]bool{
		"index.html": true, "main.js": true, "wayfare.wasm": true, "new.css": true, "wayfare.wasm.br": false, manifestName: false,
	} {
		before := must(NewHandler(bundle)).Build()
		bundle[name] = &fstest.MapFile{Data: []byte("edited")}
		if after := must(NewHandler(bundle)).Build(); (after != before) != want || len(after) != buildLength {
			t.Errorf("editing %s takes the build from %q to %q", name, before, after)
		}
	}
}

func TestThePageNamesItsBuildInEveryEncodingAndEveryAddress(t *testing.T) {
	source := must(os.ReadFile("../../assets/client/src/index.html"))
	h := must(NewHandler(fstest.MapFS{"index.html": {Data: source}, "index.html.gz": {Data: []byte("unstamped")}}))
	page := request(h, http.MethodGet, "/", nil).Body.String()
	if !strings.Contains(page, `<meta name="wayfare-build" content="`+h.Build()+`"`) {
		t.Errorf("the page does not name build %s:\n%s", h.Build(), page)
	}
	addresses := regexp.MustCompile(`(?:src|href)="([^"]*)"`).FindAllStringSubmatch(page, -1)
	if len(addresses) < 3 {
		t.Errorf("found only the addresses %v", addresses)
	}
	for _, address := range addresses {
		if !strings.HasSuffix(address[1], "?build="+h.Build()) {
			t.Errorf("a cache may answer %s from another build", address[1])
		}
	}
	zipped := request(h, http.MethodGet, "/", http.Header{"Accept-Encoding": {"gzip"}})
	if got := must(io.ReadAll(must(gzip.NewReader(zipped.Body)))); string(got) != page {
		t.Errorf("the compressed page is %q", got)
	}
}
