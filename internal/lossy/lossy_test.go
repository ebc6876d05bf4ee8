package lossy

import (
	"encoding/binary"
	"slices"
	"testing"
	"time"
)

// carry sends a packet every 10 ms, and returns the numbers that arrive and how long each took.
func carry(p *Pipe, packets int) (numbers []int, took []time.Duration) {
	const every = 10 * time.Millisecond
	for now := time.Duration(0); now < time.Duration(packets)*every+time.Second; now += time.Millisecond {
		if n := now / every; now%every == 0 && int(n) < packets {
			p.Send(binary.AppendUvarint(nil, uint64(n)), now)
		}
		p.Deliver(now, func(data []byte) {
			n, _ := binary.Uvarint(data)
			numbers, took = append(numbers, int(n)), append(took, now-time.Duration(n)*every)
		})
	}
	return numbers, took
}

var bad = Conditions{Delay: 75 * time.Millisecond, Jitter: 20 * time.Millisecond, Loss: 0.05}

func TestDatagramsAreDelayedShuffledAndLostAsAsked(t *testing.T) {
	numbers, took := carry(NewPipe(bad, 1), 4000)
	if len(numbers) < 3750 || len(numbers) > 3850 || slices.IsSorted(numbers) {
		t.Errorf("%d of 4000 arrived, in order: %v", len(numbers), slices.IsSorted(numbers))
	}
	if least, most := slices.Min(took), slices.Max(took); least != 56*time.Millisecond || most != 95*time.Millisecond {
		t.Errorf("they took from %v to %v", least, most)
	}
	if again, _ := carry(NewPipe(bad, 1), 4000); !slices.Equal(numbers, again) {
		t.Error("the same seed had other luck")
	}
}

func TestAStreamLosesNothingButStalls(t *testing.T) {
	p := NewPipe(bad, 1)
	p.Reliable = true
	numbers, took := carry(p, 1000)
	if _, more := p.Next(); more || len(numbers) != 1000 || !slices.IsSorted(numbers) || slices.Max(took) < 205*time.Millisecond {
		t.Errorf("%d of 1000 arrived, the slowest after %v", len(numbers), slices.Max(took))
	}
}
