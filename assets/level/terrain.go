package level

// maxSamples bounds a side of the terrain. Flat terrain takes no bytes to
// encode, so the size of the input does not bound it.
const maxSamples = 1<<16 + 1

// Terrain is the recipe for a grid of heights, centred on the origin. Its base is Heights or Hills.
// Rivers are cut into that, roads are laid over both, and the brushes come last, in order.
type Terrain struct {
	SamplesX, SamplesZ int     // one more than the cells on that side
	Cell               float32 // the distance between samples
	Friction           float32
	Heights            []float32 // x runs fastest, from the lowest x and z; nil: flat at 0
	Look               Look
	Hills              *Hills
	Rivers             []River
	Roads              []Road
	Brushes            []Brush
	Scatter            Scatter
}

func (t *Terrain) fields(c *codec) {
	number(c, 1, &t.SamplesX, maxSamples)
	number(c, 2, &t.SamplesZ, maxSamples)
	c.floats(3, &t.Cell)
	c.floats(4, &t.Friction)
	c.samples(5, &t.Heights)
	c.record(6, &t.Look)
	optional(c, 7, &t.Hills)
	list(c, 8, &t.Rivers)
	list(c, 9, &t.Roads)
	list(c, 10, &t.Brushes)
	c.record(11, &t.Scatter)
	c.require(min(t.SamplesX, t.SamplesZ) >= 2 && t.Cell > 0, "terrain without a cell")
	c.require(t.Heights == nil || int64(len(t.Heights)) == int64(t.SamplesX)*int64(t.SamplesZ),
		"heights do not fill the terrain")
}
