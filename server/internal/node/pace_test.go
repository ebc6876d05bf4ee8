package node

import (
	"bytes"
	"fmt"
	"log/slog"
	"regexp"
	"strconv"
	"testing"
	"time"
)

// paced runs ticks on a clock of its own.
type paced struct {
	pace
	now    time.Time
	logged bytes.Buffer
}

func newPaced() *paced {
	p := &paced{now: time.Now()}
	p.pace = pace{due: p.now, log: slog.New(slog.NewTextHandler(&p.logged, nil))}
	return p
}

// tick runs one that takes so long, and reports whether the next follows at once.
func (p *paced) tick(takes time.Duration) (atOnce bool) {
	p.now = p.now.Add(takes)
	wait := p.next(p.now)
	p.now = p.now.Add(max(0, wait))
	return wait <= 0
}

func (p *paced) reports() (dropped []int) {
	for _, match := range regexp.MustCompile(`dropped ticks" dropped=(\d+)\n`).FindAllStringSubmatch(p.logged.String(), -1) {
		n, _ := strconv.Atoi(match[1])
		dropped = append(dropped, n)
	}
	return dropped
}

func TestAfterAnOverrunSixTicksAreMadeUpAndTheRestDropped(t *testing.T) {
	for overrun, want := range map[int]string{0: "0 []", 1: "1 []", 6: "6 []", 7: "6 [1]", 5400: "6 [5394]"} {
		p, madeUp := newPaced(), 0
		began := p.now
		for takes := time.Duration(overrun)*tickLength + tickLength/2; p.tick(takes); takes = 0 {
			madeUp++
		}
		if got := fmt.Sprint(madeUp, p.reports()); got != want {
			t.Errorf("after %d ticks' time: made up and dropped %s, want %s", overrun, got, want)
		}
		if since := p.now.Sub(began); since != time.Duration(overrun+1)*tickLength {
			t.Errorf("after %d ticks' time, the next is off the beat, at %v", overrun, since)
		}
	}
}

func TestARoomThatIsTooSlowSaysSoEveryTenSecondsAndCountsEveryTick(t *testing.T) {
	p := newPaced()
	began := p.now
	const slowTicks, quickTicks = 500, 1200
	for range slowTicks {
		p.tick(3 * tickLength)
	}
	if reports := p.reports(); len(reports) != 3 {
		t.Errorf("in 25 s it reported %v", reports)
	}
	for range quickTicks {
		p.tick(0)
	}
	total := slowTicks + quickTicks
	for _, dropped := range p.reports() {
		total += dropped
	}
	if want := int(p.now.Sub(began) / tickLength); total != want || len(p.reports()) != 4 {
		t.Errorf("%d ticks were run or reported, of %d: %v", total, want, p.reports())
	}
}
