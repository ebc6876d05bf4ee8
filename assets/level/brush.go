package level

// BrushKind is what a brush does. The values are stored.
type BrushKind int

// The brushes. Each has its full effect at its centre, easing to none at its radius.
const (
	Crater  BrushKind = iota // Lowers the ground by Amount, and bares it.
	Raise                    // Raises it by Amount.
	Lower                    // Lowers it by Amount.
	Flatten                  // Brings it to the height Amount.
	Paint                    // Gives it the Material.
)

// Brush is one edit of a terrain.
type Brush struct {
	Kind         BrushKind
	X, Z, Radius float32
	Amount       float32
	Material     string
}

// The limits of a brush, in metres.
const (
	MinBrushRadius = 0.1
	MaxBrushRadius = 256
	MaxBrushAmount = 100 // of all but Flatten
)

const brushMagic = "WFB"

// Encode returns the brush's binary form.
func (b *Brush) Encode() []byte { return encode(brushMagic, b) }

// DecodeBrush reads what [Brush.Encode] wrote, in this version or an earlier one.
func DecodeBrush(encoded []byte) (*Brush, error) { return decode[Brush](brushMagic, "brush", encoded) }

func (b *Brush) fields(c *codec) {
	number(c, 1, &b.Kind, uint64(Paint))
	c.floats(2, &b.X, &b.Z)
	c.floats(3, &b.Radius)
	c.floats(4, &b.Amount)
	c.text(5, &b.Material)
}
