//go:build unix

package bench

import (
	"testing"
	"time"

	"github.com/wayfare/wayfare/netcode"
)

// crowdNearby, in metres, is how far others count as nearby.
const crowdNearby = 10

// crowdWatcher is a whole client. It walks like the rest, and notes how fresh they are.
type crowdWatcher struct {
	*netcode.Client
	link         *crowdLink
	number, size int
	born         time.Time

	walking          bool
	setOffAt, turned time.Duration
	seen             crowdSight
}

// crowdSight is what a watcher has seen since measuring began.
type crowdSight struct {
	began, oldest                       time.Duration
	snapshots, nearby, nearbyAndUpdated int
}

func newCrowdWatcher(number, size int, link *crowdLink, ticket string) *crowdWatcher {
	client := netcode.NewClient(netcode.Config{})
	client.Join(link, ticket, 0)
	return &crowdWatcher{Client: client, link: link, number: number, size: size, born: time.Now()}
}

func (w *crowdWatcher) now() time.Duration        { return time.Since(w.born) }
func (w *crowdWatcher) reset()                    { w.seen = crowdSight{began: w.now()} }
func (w *crowdWatcher) receiveStream(data []byte) { w.ReceiveStream(data) }

// ready reports whether the watcher stands in its place, and sees the whole crowd and nobody else.
func (w *crowdWatcher) ready() bool {
	view := w.View(w.now())
	return view.Self != nil && len(view.Things) == w.size && view.Self.Pose.Position.Sub(crowdPlace(w.number)).Length() < 0.5
}

func (w *crowdWatcher) setOff() {
	w.walking, w.setOffAt, w.turned = true, w.now(), w.now()
	w.Steer(1, 0)
}

func (w *crowdWatcher) update() {
	now := w.now()
	if w.walking {
		w.Look(float32(crowdTurn(w.number, (now-w.setOffAt).Seconds())*(now-w.turned).Seconds()), 0)
		w.turned = now
	}
	w.Update(now)
	w.link.noteClosing(w.Client)
}

func (w *crowdWatcher) receiveDatagram(data []byte) {
	if !w.ReceiveDatagram(data, w.now()) || !w.walking {
		return
	}
	w.seen.snapshots++
	view := w.View(w.now())
	for serial, age := range w.Ages() {
		w.seen.oldest = max(w.seen.oldest, age)
		if other := view.Thing(serial); other != view.Self && other.Pose.Position.Sub(view.Self.Pose.Position).Length() <= crowdNearby {
			if w.seen.nearby++; age == 0 {
				w.seen.nearbyAndUpdated++
			}
		}
	}
}

// judgeWatchers reports how fresh the others were, and fails unless each watcher has everyone walking.
func judgeWatchers(b *testing.B, watchers []*crowdWatcher) {
	var oldest time.Duration
	var nearby, updates float64
	for _, w := range watchers {
		walking := 0
		for _, thing := range w.View(w.now()).Things {
			if thing.Velocity.Length() > 3.5 {
				walking++
			}
		}
		perSecond := float64(w.seen.snapshots) / (w.now() - w.seen.began).Seconds()
		if walking != w.size || perSecond < leastCrowdRate || w.Stats().Desyncs > 0 {
			b.Errorf("client %d sees %d walking, from %.1f snapshots a second, with %d desyncs", w.number, walking, perSecond, w.Stats().Desyncs)
		}
		oldest = max(oldest, w.seen.oldest)
		nearby, updates = nearby+float64(w.seen.nearby), updates+float64(w.seen.nearbyAndUpdated)*perSecond
	}
	b.ReportMetric(updates/nearby, "nearby-updates/s")
	// The next update is a snapshot later still.
	b.ReportMetric(float64((oldest+time.Second/crowdRate).Microseconds())/1000, "stalest-ms")
}
