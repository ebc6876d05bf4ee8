package switchboard

import (
	"github.com/wayfare/wayfare/internal/host"
	"github.com/wayfare/wayfare/internal/wire"
	"github.com/wayfare/wayfare/server/internal/mesh"
	"github.com/wayfare/wayfare/server/internal/room"
)

// standIn returns this node's stand-in for a session, and makes one if there is none that works.
// Its circuit to the gateway opens with the session's id.
func (b *Switchboard) standIn(id room.SessionID) *host.Session {
	for {
		found, known := b.standIns.Load(id)
		if known {
			if session := found.(*host.StandIn).Session(); session != nil {
				return session
			}
			b.standIns.CompareAndDelete(id, found)
		}
		standIn := host.NewStandIn(host.Options{Log: b.log})
		session := standIn.Session()
		if _, taken := b.standIns.LoadOrStore(id, standIn); taken {
			continue
		}
		started := b.start(func() {
			defer b.standIns.CompareAndDelete(id, standIn)
			circuit := b.mesh.Open(Gateway(id), standIn)
			defer circuit.Close()
			circuit.Send(wire.AppendUint(nil, uint64(id)))
			standIn.Run(circuit)
		})
		if !started {
			b.standIns.CompareAndDelete(id, standIn)
			return nil
		}
		return session
	}
}

// accept gives another node's stand-in a line to its session.
func (b *Switchboard) accept(circuit *mesh.Circuit, opening []byte) mesh.End {
	r := wire.NewReader(opening)
	session := b.local(room.SessionID(r.Uint()))
	if session == nil || r.Finish() != nil {
		return nil
	}
	line := host.NewLine(session, circuit)
	started := b.start(func() {
		defer circuit.Close()
		line.Run()
	})
	if !started {
		return nil
	}
	return line
}

// start reports false if the switchboard is closed. Only that ever makes it wait for the lock.
func (b *Switchboard) start(relay func()) bool {
	b.closing.RLock()
	defer b.closing.RUnlock()
	if !b.closed {
		b.relays.Go(relay)
	}
	return !b.closed
}
