package accept

import (
	"net/http"
	"strings"
	"testing"
)

func TestTheWeightOfGzip(t *testing.T) {
	for lines, want := range map[string]float64{
		"": 0, "br": 0, "x-gzipped": 0, "gzip;q=0": 0, "gzip;q=lots": 0, "*, gzip; q=0": 0,
		"br, GZIP": 1, "br\ngzip": 1, "*": 1, "gzip;q=0.5, *": 0.5, "br, * ; q=0.1": 0.1,
	} {
		if got := Encoding(&http.Request{Header: http.Header{"Accept-Encoding": strings.Split(lines, "\n")}}, "gzip"); got != want {
			t.Errorf("%q gives it %v", lines, got)
		}
	}
}
