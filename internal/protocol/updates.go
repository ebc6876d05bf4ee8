package protocol

import (
	"encoding/binary"
	"math/bits"
)

// Update is where an update lies in a buffer that [Coder.AppendUpdate] made.
type Update struct {
	Gap   uint32 // How far its serial is above the last one's.
	Start uint32 // In bytes.
	Bits  uint32
}

// GapBits returns the bits that an update takes for its Gap.
func GapBits(gap uint32) int { return 2*bits.Len32(gap) - 1 }

// PutUpdates appends updates, each after its gap.
func (w *BitWriter) PutUpdates(updates []Update, from []byte) {
	for len(updates) > 0 {
		if updates = w.putShortUpdates(updates, from); len(updates) > 0 {
			w.putLongUpdate(updates[0], from)
			updates = updates[1:]
		}
	}
}

// putShortUpdates is put, twice for each update and with all its state in registers.
// It returns the updates from the first that is too long for that.
func (w *BitWriter) putShortUpdates(updates []Update, from []byte) []Update {
	const (
		headBits   = 40
		longestGap = 1 << ((maxPut - headBits) / 2)
	)
	out, pending, count := w.bytes[w.whole:], w.pending, w.count
	for ; len(updates) > 0; updates = updates[1:] {
		u := &updates[0]
		if u.Gap >= longestGap || u.Bits > headBits+maxPut || len(out) < 2*Slack {
			break
		}
		update := from[u.Start:][:Slack]
		head := min(uint(u.Bits), headBits)
		tail := uint(u.Bits) - head
		gap, gapBits := golomb(u.Gap-1, 0)

		pending |= (gap | binary.LittleEndian.Uint64(update)&(1<<(head&63)-1)<<(gapBits&63)) << (count & 7)
		binary.LittleEndian.PutUint64(out, pending)
		count += gapBits + head
		out, pending, count = out[count/8&7:], pending>>(count&maxPut), count&7

		pending |= binary.LittleEndian.Uint64(update[headBits/8:]) & (1<<(tail&63) - 1) << count
		binary.LittleEndian.PutUint64(out, pending)
		count += tail
		out, pending, count = out[count/8&7:], pending>>(count&maxPut), count&7
	}
	w.whole, w.pending, w.count = len(w.bytes)-len(out), pending, count
	return updates
}

func (w *BitWriter) putLongUpdate(u Update, from []byte) {
	w.reserve((GapBits(u.Gap) + int(u.Bits)) / 8)
	w.number(u.Gap-1, 0)
	for left, at := uint(u.Bits), u.Start; left > 0; at += maxPut / 8 {
		n := min(left, maxPut)
		w.put(binary.LittleEndian.Uint64(from[at:][:8])&(1<<n-1), n)
		left -= n
	}
}
