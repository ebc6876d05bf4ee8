package node

import (
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestEachMessageHasItsOwnRationAndSkippedLinesAreCounted(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var written strings.Builder
		log := rationed(slog.New(slog.NewTextHandler(&written, nil)), 3)
		for i := range 50 {
			log.With("client", i).WithGroup("why").Warn("noise")
			time.Sleep(time.Second)
		}
		log.Error("news")
		if got := written.String(); strings.Count(got, "noise") != 3 || !strings.Contains(got, "news") {
			t.Fatalf("got %s", got)
		}

		written.Reset()
		time.Sleep(10 * time.Second)
		log.Warn("noise")
		log.Warn("noise")
		if got := written.String(); strings.Count(got, "noise") != 2 || strings.Count(got, "skipped") != 1 || !strings.Contains(got, "skipped=47") {
			t.Errorf("got %s", got)
		}
	})
}
