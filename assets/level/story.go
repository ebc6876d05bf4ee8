package level

// Limits on what a traveler keeps.
const (
	MaxKeepsakes = 256           // of one traveler
	MaxResources = 64            // different names, of one traveler
	MaxCount     = 1_000_000_000 // of one resource
	MaxNameSize  = 128           // of a keepsake's or a resource's name, in bytes
)

// Condition is what a traveler must meet: every part that is not empty.
type Condition struct {
	Flag     string // a story flag that is set in the room
	Item     string // the object id of an item that they carry, from any room
	Keepsake string
	// Refusal follows the name of whoever does not meet it, like "needs a light".
	// If it is empty, the part that they lack is named.
	Refusal string
}

// Resource is a named count.
type Resource struct {
	Name  string
	Count uint32
}

func (n *Condition) fields(c *codec) {
	c.text(1, &n.Flag)
	c.text(2, &n.Item)
	c.text(3, &n.Keepsake)
	c.text(4, &n.Refusal)
}
