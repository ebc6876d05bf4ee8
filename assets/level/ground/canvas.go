package ground

import (
	"math"

	"github.com/wayfare/wayfare/assets/level"
)

// A canvas is a patch, unpacked to be painted on.
type canvas struct {
	at       spot
	edits    edits
	version  uint64
	changed  block     // samples
	authored []float32 // heights, once a brush has needed them
}

// canvases are those of an edit, in the order in which it reached them.
type canvases struct {
	list []*canvas
	byAt map[spot]*canvas
}

// open returns the canvas of a patch, which starts as it is in a version.
func (cs *canvases) open(at spot, from *patches) (*canvas, error) {
	if c := cs.byAt[at]; c != nil {
		return c, nil
	}
	c := &canvas{at: at, changed: noBlock}
	if p := from.at(at); p != nil {
		if _, err := unpack(p.data, &c.edits); err != nil {
			return nil, err
		}
	}
	if cs.byAt == nil {
		cs.byAt = map[spot]*canvas{}
	}
	cs.list, cs.byAt[at] = append(cs.list, c), c
	return c, nil
}

// stroke puts on the part of a brush that falls on the canvas.
func (c *canvas) stroke(r *recipe, b *level.Brush, version uint64) {
	own := r.samplesOfPatch(c.at)
	if b.Kind == level.Flatten && c.authored == nil {
		l := r.lattice(own.first, tileCells, 1)
		r.shape(l)
		c.authored = l.heights
	}
	reached := r.under(b).within(own)
	for z := reached.first.z; z <= reached.last.z; z++ {
		for x := reached.first.x; x <= reached.last.x; x++ {
			d, reaches := dabAt(b, r.x.place(x), r.z.place(z))
			if !reaches {
				continue
			}
			i := (z-own.first.z)*tileCells + x - own.first.x
			e, height := c.edits[i], float32(0)
			if b.Kind == level.Flatten {
				height = e.on(c.authored[i])
			}
			rise := float64(e.rise) + math.RoundToEven(float64(mul(d.rise(height), risesPerMetre)))
			c.set(i, spot{x, z}, edit{int32(min(max(rise, -maxRise), maxRise)), e.under(d.coat())}, version)
		}
	}
}

func (c *canvas) set(i int, sample spot, e edit, version uint64) {
	if c.edits[i] != e {
		c.edits[i], c.changed, c.version = e, c.changed.with(sample), version
	}
}
