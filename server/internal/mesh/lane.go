package mesh

import (
	"bufio"
	"context"
	"io"
	"sync/atomic"
)

// A link has three lanes, which are QUIC streams: none waits for what is on another.
const (
	promptLane  = iota // Messages and calls.
	bulkLane           // Those with more than maxPromptBytes.
	circuitLane        // Circuits, whatever their size.
	lanes
)

const (
	// maxPromptBytes takes a millisecond at a gigabit, and holds any ordinary island.
	maxPromptBytes = 128 << 10
	// maxQueuedBytes is how much may wait in a lane before it drops what is offered.
	maxQueuedBytes = 128 << 20
	laneBuffer     = 16 << 10
)

// maxQueuedLetters is how many may wait in each lane.
var maxQueuedLetters = [lanes]int{promptLane: 4096, bulkLane: 64, circuitLane: 256}

// lane is the queue of one stream.
type lane struct {
	queue chan letter
	bytes atomic.Int64
}

// offer reports false if the lane is full.
func (l *lane) offer(next letter) bool {
	if l.bytes.Add(int64(len(next.Body))) <= maxQueuedBytes {
		select {
		case l.queue <- next:
			return true
		default:
		}
	}
	l.bytes.Add(-int64(len(next.Body)))
	return false
}

// put waits for space, and reports false if ctx ends first.
func (l *lane) put(ctx context.Context, next letter) bool {
	select {
	case l.queue <- next:
		l.bytes.Add(int64(len(next.Body)))
		return true
	case <-ctx.Done():
		return false
	}
}

// drain writes letters until ctx ends. Those that are waiting together share packets.
func (l *lane) drain(ctx context.Context, stream io.Writer) error {
	w := bufio.NewWriterSize(stream, laneBuffer)
	for {
		select {
		case next := <-l.queue:
			next.write(w)
			l.bytes.Add(-int64(len(next.Body)))
		case <-ctx.Done():
			return context.Cause(ctx)
		}
		if len(l.queue) == 0 {
			if err := w.Flush(); err != nil {
				return err
			}
		}
	}
}
