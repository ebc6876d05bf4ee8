//go:build unix

package bench

import (
	"encoding/binary"
	"errors"
	"math"
	"time"

	"github.com/wayfare/wayfare/internal/wire"
	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/physics"
)

// crowdWalker walks by the scene's rule and acknowledges snapshots, but decodes
// none. As in the peer's scene, that leaves the machine to the server, which cannot
// tell it from a whole client. The layouts are those of internal/protocol.
type crowdWalker struct {
	link   *crowdLink
	number int
	// client says hello and reads the control stream. Nothing else that it sends goes out.
	client *netcode.Client

	era          byte
	ack, earlier uint64
	entered      time.Time // Zero before the first snapshot.
	walking      bool
	steps        int // Inputs since it set off.
	yaw          float64
	newest       uint64
	recent       []byte
	datagram     []byte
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
	if era, capture := r.Byte(), r.Uint(); capture > w.ack {
		w.era, w.ack, w.earlier = era, capture, uint64(uint32(w.earlier<<(capture-w.ack)|1))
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
	const redundancy, inputSize = 8, 7
	due := 2 * uint64(time.Since(w.entered)/(time.Second/crowdRate))
	if !w.ready() || due == w.newest {
		return
	}
	for ; w.newest < due; w.newest++ {
		var forward byte
		if w.walking {
			w.yaw += crowdTurn(w.number, float64(w.steps)/physics.TickRate) / physics.TickRate
			forward, w.steps = math.MaxInt8, w.steps+1
		}
		yaw := int16(math.Remainder(w.yaw, 2*math.Pi) / math.Pi * math.MaxInt16)
		w.recent = append(binary.LittleEndian.AppendUint16(append(w.recent, forward, 0, 0), uint16(yaw)), 0, 0)
	}
	w.recent = append(w.recent[:0], w.recent[max(0, len(w.recent)-redundancy*inputSize):]...)
	w.datagram = append(w.datagram[:0], w.era)
	for _, field := range [...]uint64{w.ack, w.earlier, w.newest, uint64(len(w.recent) / inputSize)} {
		w.datagram = wire.AppendUint(w.datagram, field)
	}
	w.datagram = append(w.datagram, w.recent...)
	w.link.SendDatagram(w.datagram)
}

func (*crowdWalker) reset() {}
