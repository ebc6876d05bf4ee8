package level

import "encoding/hex"

// Decor is what an object shows besides its [Look]. It has no effect on the simulation.
type Decor struct {
	// Image is the [Hash] of a picture. Data is that picture, as for [Model.Data].
	Image string
	Data  []byte
	// Repeat is the side, in metres, at which the image covers the object. With 0 it is a sprite, drawn in the object's place.
	Repeat float32
	Sign   string // written on its front and back
	Light  Light
	Roof   bool // what is beneath its box is indoors
}

// Light shines from an object's centre, unless its range is 0.
type Light struct {
	Color           uint32 // 0xRRGGBB
	Range, Strength float32
}

func (d *Decor) fields(c *codec) {
	c.text(1, &d.Image)
	c.floats(2, &d.Repeat)
	c.text(3, &d.Sign)
	number(c, 4, &d.Light.Color, 0xffffff)
	c.floats(5, &d.Light.Range, &d.Light.Strength)
	c.flag(6, &d.Roof)
	c.require(d.Image == "" || isHash(d.Image), "an image is not a hash")
}

func isHash(text string) bool {
	sum, err := hex.DecodeString(text)
	return err == nil && len(sum) == 32
}
