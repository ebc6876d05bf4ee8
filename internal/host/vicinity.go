package host

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/protocol"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/internal/wire"
)

const (
	// maxExactBytes is the most of a snapshot that goes on predicted things: a dozen at most.
	maxExactBytes = 640
	// maxTies bounds a chain of things that carry or tow one another.
	maxTies = 16
)

// company is what a client was last told to predict.
type company struct {
	serials, before []uint32
	exact           []byte
	exactSince      uint64 // The capture in which exact last changed.
	exactAcked      bool
}

func newCompany() company {
	const most = maxExactBytes / 8
	return company{serials: make([]uint32, 0, most), before: make([]uint32, 0, most), exact: make([]byte, 0, maxExactBytes)}
}

// vicinity chooses the things that each client predicts, and spells them exactly.
type vicinity struct {
	ledger *ledger
	state  *sim.State
	coder  *protocol.Coder
	words  []int32
	budget int // maxExactBytes, less what a game's other components may need.

	// These are of the last survey. spelt has the span in encoded, in bytes, of each thing so far.
	movers  []mover
	ties    []tie // In order of to.
	spelt   map[uint32][2]int32
	encoded []byte

	neighbours []neighbour
	exact      []byte
}

func newVicinity(l *ledger) vicinity {
	coder := protocol.NewCoder(l.state.Layout(sim.Predictor))
	return vicinity{
		ledger: l, state: l.state, coder: coder, words: make([]int32, coder.Words),
		budget: maxExactBytes - 2*(l.coder.AuthoredWords()+l.state.Layout(sim.Owner).AuthoredWords()),
		spelt:  map[uint32][2]int32{}, exact: make([]byte, 0, maxExactBytes),
	}
}

// appendExact appends the exact part of a viewer's snapshot.
func (n *vicinity) appendExact(snapshot []byte, v *Viewer) []byte {
	c := &v.company
	c.serials, c.before, n.exact = c.before[:0], c.serials, n.exact[:0]
	n.addWithTies(c, v.self)
	for _, neighbour := range n.neighboursOf(cmp.Or(n.state.TiedTo(v.self), v.self), c.before) {
		n.addWithTies(c, neighbour.entity)
	}
	if !bytes.Equal(n.exact, c.exact) {
		c.exact, c.exactSince, c.exactAcked = append(c.exact[:0], n.exact...), v.capture, false
	}
	if c.exactAcked = c.exactAcked || v.acked&(2<<(v.capture-c.exactSince)-1) != 0; c.exactAcked {
		return append(snapshot, 0)
	}
	return append(wire.AppendUint(snapshot, uint64(len(c.exact))+1), c.exact...)
}

// addWithTies adds e, what it is tied to, and then all else that is tied to those, as far as they fit.
func (n *vicinity) addWithTies(c *company, e ecs.Entity) {
	first := len(c.serials)
	for range maxTies {
		if e.IsZero() || !n.add(c, e) {
			break
		}
		e = n.state.TiedTo(e)
	}
	for i := first; i < len(c.serials); i++ {
		t, _ := slices.BinarySearchFunc(n.ties, c.serials[i], func(t tie, serial uint32) int { return cmp.Compare(t.to, serial) })
		for ; t < len(n.ties) && n.ties[t].to == c.serials[i] && n.hasRoom(); t++ {
			n.add(c, n.ties[t].of)
		}
	}
}

// hasRoom spares the spelling of things that could hardly fit.
func (n *vicinity) hasRoom() bool {
	const usualBytes = 48
	return len(n.exact)+usualBytes <= n.budget
}

func (n *vicinity) add(c *company, e ecs.Entity) bool {
	serial := n.state.SerialOf(e)
	if !n.hasRoom() || slices.Contains(c.serials, serial) {
		return false
	}
	at, ok := n.spelt[serial]
	if !ok {
		n.state.Quantise(n.words, e, sim.Predictor)
		at[0], n.encoded = int32(len(n.encoded)), n.coder.AppendThing(n.encoded, serial, n.words)
		at[1] = int32(len(n.encoded))
		n.spelt[serial] = at
	}
	if len(n.exact)+int(at[1]-at[0]) > n.budget {
		return false
	}
	c.serials, n.exact = append(c.serials, serial), append(n.exact, n.encoded[at[0]:at[1]]...)
	return true
}
