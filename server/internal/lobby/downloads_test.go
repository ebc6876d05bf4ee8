package lobby

import (
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"runtime"
	"testing"
)

func TestAReleaseIsZippedOnceForAllWhoTakeGzip(t *testing.T) {
	inRegion(t, func(r *region) {
		d := r.start()
		route := "GET /releases/" + d.enter("", Request{}).Release
		plain := d.expect(call{route: route, encodings: "br, gzip;q=0"}, 200, "")
		r.equal("the encoding for one who refuses gzip", plain.Header().Get("Content-Encoding"), "")
		d.node.releasesRead.Store(0)
		for _, encodings := range []string{"gzip", "br;q=1.0, GZIP;q=0.8", "*"} {
			runtime.GC()
			answer := d.expect(call{route: route, encodings: encodings}, 200, "")
			r.equal("the encoding", answer.Header().Get("Content-Encoding"), "gzip")
			unzipping, err := gzip.NewReader(answer.Body)
			r.must(err)
			unzipped, err := io.ReadAll(unzipping)
			r.must(err)
			r.equal("the release", string(unzipped), plain.Body.String())
		}
		r.equal("times read", d.node.releasesRead.Load(), int32(1))
		missing := d.expect(call{route: "GET /releases/00", encodings: "gzip"}, 404, "no room here")
		r.equal("the encoding of a refusal", missing.Header().Get("Content-Encoding"), "")
	}, flat("court", 1, 1))
}

func TestAKeeperForgetsTheOldestUnlessItIsInUse(t *testing.T) {
	for size, fit := range map[int]int{1: keptFiles, keptBytes / 2: 2} {
		k, made, content := newKeeper(), 0, make([]byte, size)
		find := func(number int) *[]byte {
			file, _ := k.find(t.Context(), fmt.Sprint(number), func(context.Context) ([]byte, error) { made++; return content, nil })
			return file
		}
		inUse := find(0)
		for number := range fit + 3 {
			find(number)
		}
		runtime.GC()
		made = 0
		if find(0) != inUse || find(3) == nil || made != 0 {
			t.Errorf("of files of %d bytes, one that is in use or recent was made again", size)
		}
		if find(1); made != 1 || len(k.made) != fit+2 {
			t.Errorf("of files of %d bytes, %d old ones were made again, and %d are known", size, made, len(k.made))
		}
	}
}
