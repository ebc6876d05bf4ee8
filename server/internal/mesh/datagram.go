package mesh

// A packet costs far more than its bytes, so circuits share them:
//
//	circuit  varint
//	data     varint, and that many bytes; then the next circuit

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/quic-go/quic-go"

	"github.com/wayfare/wayfare/internal/wire"
)

const (
	// A packet holds what fits in QUIC's smallest, of 1,200 bytes, until the path is found to take more.
	leastPacketBytes, maxPacketBytes = 1150, 1500
	// MaxDatagramBytes is the most in one of a circuit's datagrams.
	MaxDatagramBytes = leastPacketBytes - binary.MaxVarintLen64 - 2
	// linger is how long a datagram waits for others.
	linger = time.Millisecond
	// maxQueuedPackets is how many wait, each way: a tick's snapshots for thousands of players.
	maxQueuedPackets = 2048
)

// batcher packs datagrams into packets.
type batcher struct {
	lock        sync.Mutex
	full, spare [][]byte
	open        []byte
	wake        chan struct{}
	packetBytes int
}

func newBatcher() batcher {
	return batcher{wake: make(chan struct{}, 1), packetBytes: leastPacketBytes}
}

// oversize is too large for any path.
var oversize [maxPacketBytes + 1]byte

// measure learns how much a packet holds by now, which quic-go says only by refusing more.
func (b *batcher) measure(conn *quic.Conn) {
	if refusal, ok := errors.AsType[*quic.DatagramTooLargeError](conn.SendDatagram(oversize[:])); ok {
		b.lock.Lock()
		defer b.lock.Unlock()
		b.packetBytes = max(leastPacketBytes, int(refusal.MaxDatagramPayloadSize))
	}
}

func (b *batcher) add(circuit uint64, data []byte) {
	if len(data) > MaxDatagramBytes {
		return
	}
	var space [leastPacketBytes - MaxDatagramBytes]byte
	head := wire.AppendUint(wire.AppendUint(space[:0], circuit), uint64(len(data)))
	b.lock.Lock()
	defer b.lock.Unlock()
	if len(b.open)+len(head)+len(data) > b.packetBytes {
		if len(b.full) == maxQueuedPackets {
			return
		}
		b.full, b.open = append(b.full, b.open), nil
	}
	if b.open == nil {
		b.open = b.blank()
		if len(b.full) == 0 {
			b.wake <- struct{}{} // Once for each take, which empties both.
		}
	}
	b.open = append(append(b.open, head...), data...)
}

func (b *batcher) blank() []byte {
	last := len(b.spare) - 1
	if last < 0 {
		return make([]byte, 0, maxPacketBytes)
	}
	packet := b.spare[last]
	b.spare = b.spare[:last]
	return packet[:0]
}

// take exchanges the packets that have been sent for those that wait.
func (b *batcher) take(sent [][]byte) (waiting [][]byte) {
	b.lock.Lock()
	defer b.lock.Unlock()
	b.spare = append(b.spare, sent...)
	b.full = append(b.full, b.open)
	waiting, b.full, b.open = b.full, sent[:0], nil
	return waiting
}

func (b *batcher) drain(ctx context.Context, send func([]byte) error) error {
	for packets := [][]byte(nil); ; {
		select {
		case <-b.wake:
		case <-ctx.Done():
			return context.Cause(ctx)
		}
		time.Sleep(linger)
		packets = b.take(packets)
		for _, packet := range packets {
			// One that was made for a path that has since narrowed is lost.
			if err := send(packet); err != nil && !errors.As(err, new(*quic.DatagramTooLargeError)) {
				return err
			}
		}
	}
}

// receivePackets does nothing else, because quic-go keeps only 128 and a tick can bring more.
func receivePackets(ctx context.Context, conn *quic.Conn, arrived chan<- []byte) error {
	defer close(arrived)
	for {
		packet, err := conn.ReceiveDatagram(ctx)
		if err != nil {
			return err
		}
		select {
		case arrived <- packet:
		default:
		}
	}
}

func (l *link) unbatch(arrived <-chan []byte) error {
	for packet := range arrived {
		err := eachDatagram(packet, func(number uint64, data []byte) {
			if c := l.circuit(number); c != nil {
				c.end.ReceiveDatagram(data)
			}
		})
		if err != nil {
			return err
		}
	}
	<-l.life.Done()
	return context.Cause(l.life)
}

func eachDatagram(packet []byte, take func(circuit uint64, data []byte)) error {
	for r := wire.NewReader(packet); r.Len() > 0; {
		circuit, data := r.Uint(), r.Bytes()
		if r.Err() != nil {
			return fmt.Errorf("a packet of datagrams is malformed: %w", r.Err())
		}
		take(circuit, data)
	}
	return nil
}
