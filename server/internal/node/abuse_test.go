package node

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"github.com/wayfare/wayfare/internal/sim"
)

// doubt is a whole, valid Doubt of the first era, with no things in it.
var doubt = []byte{5, 8, 1, 1, 0, 0}

// flood sends data ten times a millisecond, until the server hangs up.
func flood(p *player, to chan []byte, data []byte) {
	for sent := 0; p.cable.put(to, data) == nil; sent++ {
		if sent%10 == 0 {
			time.Sleep(time.Millisecond)
		}
	}
}

// The clock here moves only while every goroutine waits, so a tick that waited
// for the offender at all would be missed or late.
func TestAnOffenderCostsOthersNoTickAndNoSnapshot(t *testing.T) {
	for name, c := range map[string]struct {
		offend func(*player)
		told   string
	}{
		"reads nothing": {offend: func(p *player) { p.deaf = true }},
		"floods datagrams": {told: "too much", offend: func(p *player) {
			go flood(p, p.cable.datagramsUp, p.lastDatagram)
		}},
		"floods the stream": {told: "too much", offend: func(p *player) {
			go flood(p, p.cable.streamUp, bytes.Repeat(doubt, 10))
		}},
		"sends a cut datagram":      {told: "input datagram", offend: func(p *player) { p.SendDatagram([]byte{1}) }},
		"sends a huge datagram":     {told: "input datagram", offend: func(p *player) { p.SendDatagram(make([]byte, 1<<16)) }},
		"sends an unknown message":  {told: "unknown kind 99", offend: func(p *player) { p.SendStream([]byte{1, 99}) }},
		"announces a huge message":  {told: "longer than 8192", offend: func(p *player) { p.SendStream([]byte{0xff, 0xff, 0xff, 0x7f}) }},
		"sends a message cut short": {told: "malformed", offend: func(p *player) { p.SendStream([]byte{2, 8, 1}) }},
	} {
		t.Run(name, func(t *testing.T) {
			onTheCourt(t, func(t *testing.T, g *game) {
				tick := func() uint64 { return look(g, firstCourt, func(s *sim.State) uint64 { return s.Tick }) }
				driver, offender := g.seated(), g.join("")
				driver.Steer(1, 1)
				time.Sleep(tickLength / 2)
				g.run(time.Second)
				ticks, snapshots := tick(), driver.Stats().Snapshots

				c.offend(offender)
				g.run(300 * tickLength)
				ticks, snapshots = tick()-ticks, driver.Stats().Snapshots-snapshots
				if speed := g.motion(cartKey).Velocity.Length(); ticks != 300 || snapshots != 150 || speed < 3 || driver.closed != nil {
					t.Errorf("%d ticks and %d snapshots in 5 s, at %v m/s; the driver was told %+v", ticks, snapshots, speed, driver.closed)
				}
				if c.told != "" {
					if offender.expectClosed(t, c.told, false); offender.isServed() {
						t.Error("the offender is still served")
					}
				}
			})
		})
	}
}

func TestAConnectionThatNeverGreetsIsLetGo(t *testing.T) {
	onTheCourt(t, func(t *testing.T, g *game) {
		mute, dribbler := g.dial(), g.dial()
		for range 9 {
			dribbler.SendStream([]byte{100})
			time.Sleep(time.Second)
		}
		if !mute.isServed() || !dribbler.isServed() {
			t.Error("they were given less than 9 s")
		}
		if g.run(2100 * time.Millisecond); mute.isServed() || dribbler.isServed() {
			t.Error("they are still served")
		}
	})
}

func TestAFullNodeRefusesUntilAConnectionEnds(t *testing.T) {
	onTheCourt(t, func(t *testing.T, g *game) {
		g.mu.Lock()
		g.connections = maxConnections - 1
		g.mu.Unlock()
		last, extra := g.join(""), g.open("")
		extra.Connect(extra, g.now())
		g.run(2 * time.Second)
		extra.expectClosed(t, "too many connections", true)

		check(t, last.cable.Close())
		g.run(time.Second)
		g.join("")
	})
}

func TestBadClientsCannotFillTheLog(t *testing.T) {
	onTheCourt(t, func(t *testing.T, g *game) {
		for range 200 {
			g.dial().SendStream([]byte{1, 99})
		}
		g.run(2 * time.Second)
		if lines := strings.Count(g.logged.String(), "unknown kind 99"); lines != spareLogLines+2 {
			t.Errorf("%d lines", lines)
		}
	})
}
