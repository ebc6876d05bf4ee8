// Package lossy is a seeded model of a bad network, for tests, benchmarks and bots.
package lossy

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"time"
)

// Conditions say how bad one direction of a link is. The zero value is perfect.
type Conditions struct {
	// Each packet takes Delay, and up to Jitter more or less.
	Delay, Jitter time.Duration
	// Loss is the share of packets that never arrive, from 0 to 1.
	Loss float64
}

// Pipe carries packets one way. It reads no clock, and is not safe for concurrent use.
type Pipe struct {
	Conditions
	// Reliable makes it a stream: a lost packet is sent again a round trip later, and holds up those behind it.
	Reliable bool

	random   *rand.Rand
	inFlight []packet // In order of arrival.
}

type packet struct {
	due  time.Duration
	data []byte
}

// NewPipe returns a pipe whose luck follows from the seed.
func NewPipe(c Conditions, seed uint64) *Pipe {
	return &Pipe{Conditions: c, random: rand.New(rand.NewPCG(seed, 0))}
}

// Send puts a copy of data on its way.
func (p *Pipe) Send(data []byte, now time.Duration) {
	due := now + max(0, p.Delay-p.Jitter+time.Duration(p.random.Int64N(2*int64(p.Jitter)+1)))
	if p.random.Float64() < p.Loss {
		if !p.Reliable {
			return
		}
		due += 2 * p.Delay
	}
	i := len(p.inFlight)
	if p.Reliable && i > 0 {
		due = max(due, p.inFlight[i-1].due)
	}
	for i > 0 && p.inFlight[i-1].due > due {
		i--
	}
	p.inFlight = slices.Insert(p.inFlight, i, packet{due, bytes.Clone(data)})
}

// Deliver passes on the packets that have arrived by now.
func (p *Pipe) Deliver(now time.Duration, receive func([]byte)) {
	for len(p.inFlight) > 0 && p.inFlight[0].due <= now {
		data := p.inFlight[0].data
		p.inFlight = slices.Delete(p.inFlight, 0, 1)
		receive(data)
	}
}

// Next returns when the next packet arrives, if one is on its way.
func (p *Pipe) Next() (due time.Duration, ok bool) {
	if len(p.inFlight) == 0 {
		return 0, false
	}
	return p.inFlight[0].due, true
}
