//go:build unix

package bench

import (
	"errors"
	"math"
	"time"

	"github.com/wayfare/wayfare/internal/protocol"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/internal/wire"
	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/physics"
)

// crowdWalker walks by the scene's rule and acknowledges snapshots, but decodes
// none. As in the peer's scene, that leaves the machine to the server, which cannot
// tell it from a whole client.
type crowdWalker struct {
	link   *crowdLink
	number int
	// client says hello and reads the control stream. Nothing else that it sends goes out.
	client *netcode.Client

	inputs   protocol.Inputs
	entered  time.Time // Zero before the first snapshot.
	walking  bool
	steps    int // Inputs since it set off.
	yaw      float64
	datagram []byte
}

// helloOnly is a netcode.Link that passes on only its first message.
type helloOnly struct{ link *crowdLink }

func (*helloOnly) SendDatagram([]byte) {}

func (h *helloOnly) SendStream(data []byte) {
	if h.link != nil {
		h.link.SendStream(data)
	}
	h.link = nil
}

func newCrowdWalker(number int, link *crowdLink, ticket string) *crowdWalker {
	w := &crowdWalker{link: link, number: number, client: netcode.NewClient(netcode.Config{})}
	w.client.Join(&helloOnly{link}, ticket, 0)
	return w
}

func (w *crowdWalker) ready() bool { return !w.entered.IsZero() }
func (w *crowdWalker) setOff()     { w.walking = true }

func (w *crowdWalker) receiveStream(data []byte) {
	w.client.ReceiveStream(data)
	w.link.noteClosing(w.client)
}

func (l *crowdLink) noteClosing(client *netcode.Client) {
	for _, event := range client.Events() {
		if closed, ok := event.(netcode.Closed); ok {
			l.err = errors.New(closed.Reason)
		}
	}
}

func (w *crowdWalker) receiveDatagram(data []byte) {
	r := wire.NewReader(data)
	if era, capture, ack := r.Byte(), r.Uint(), &w.inputs.Ack; capture > ack.Newest {
		*ack = protocol.Ack{Era: era, Newest: capture, Earlier: ack.Earlier<<(capture-ack.Newest) | 1}
	}
	if w.entered.IsZero() {
		w.entered = time.Now()
	}
}

// crowdTurn is the scene's rate of turning, some seconds after setting off.
func crowdTurn(number int, seconds float64) float64 {
	return 0.5 + 0.25*math.Sin(seconds+float64(number))
}

func (w *crowdWalker) update() {
	in, due := &w.inputs, 2*uint64(time.Since(w.entered)/(time.Second/crowdRate))
	if !w.ready() || due == in.Newest {
		return
	}
	for ; in.Newest < due; in.Newest++ {
		var forward float32
		if w.walking {
			w.yaw += crowdTurn(w.number, float64(w.steps)/physics.TickRate) / physics.TickRate
			forward, w.steps = 1, w.steps+1
		}
		if in.Count == protocol.Redundancy {
			in.Count = copy(in.Recent[:], in.Recent[1:])
		}
		in.Recent[in.Count] = protocol.Pack(sim.Input{Forward: forward, Gaze: sim.Gaze{Yaw: float32(math.Remainder(w.yaw, 2*math.Pi))}})
		in.Count++
	}
	w.datagram = in.Append(w.datagram[:0])
	w.link.SendDatagram(w.datagram)
}

func (*crowdWalker) reset() {}
