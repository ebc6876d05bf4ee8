package netcode_test

import (
	"bytes"
	"testing"
	"time"

	"github.com/wayfare/wayfare/internal/host"
	"github.com/wayfare/wayfare/internal/protocol"
)

func TestAStatusIsToldOnceAfterEachEnter(t *testing.T) {
	r := newRig(t, 0)
	p, status := r.watch(steady, 0, 0, 0), &host.Status{Hold: "The bell tolls."}
	told := 0
	r.afterTick = func() {
		p.viewer.SetStatus(status)
		p.session.Flush(func(data []byte) {
			told += bytes.Count(data, []byte(status.Hold))
			p.streamDown.Send(data, r.now)
		}, func([]byte) {})
	}
	if r.run(3 * time.Second); told != 1 {
		t.Fatalf("it was told %d times", told)
	}
	const firstEra = 1<<4 | 1
	p.SendStream(protocol.Frame(protocol.Doubt{Era: firstEra}))
	if r.run(3 * time.Second); told != 2 {
		t.Errorf("it was told %d times, with one fresh start", told)
	}
}
