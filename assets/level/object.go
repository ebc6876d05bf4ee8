package level

import "github.com/wayfare/wayfare/physics"

// MaxSeats is the most seats that a vehicle has.
const MaxSeats = 4

// Object is one authored thing. It is an item if Item is set, dynamic if Mass
// is above zero, kinematic if Path, Door or Kinematic is set, and otherwise static.
type Object struct {
	ID          string
	Label       string       // the name shown in prompts
	Box         physics.Vec3 // full sizes; zero for an item without a shape
	Parts       []Part       // if any, they are its shape, and Box is only the box round them
	Pose        physics.Pose // of the centre
	Velocity    physics.Vec3
	Mass        float32
	Friction    float32
	Restitution float32
	Joint       *Joint
	Path        *Path
	Vehicle     *Vehicle
	Item        *Item
	Look        Look
	Fleet       bool // it exists once among all its world's rooms
	Door        *Door
	Use         string    // if not empty, the prompt for using it
	Requires    Condition // of whoever uses it, or opens or shuts it
	Grants      Grant
	Kinematic   bool       // a game may move, parent and destroy it
	Sensor      bool       // it is solid to nothing, and reports what enters and leaves
	Parent      string     // the id of the object that it is attached to; its Pose is still in the world
	Model       *Model     // nil: it is drawn as its shape or its prop
	Generated   *Generated // nil unless a generator made its parts
	Decor       *Decor
}

// Path takes an object from its position to To and back, at constant speed.
type Path struct {
	To      physics.Vec3
	Seconds float32 // each way
}

// Drive is what moves a vehicle. The values are stored.
type Drive int

// The drives.
const (
	Ground Drive = iota // A cart.
	Water               // A raft, which has no wheels.
	Towed               // A trailer, which has no seats and rolls freely.
)

// Vehicle makes a dynamic object a cart, raft or trailer, whose deck is the top of its box.
type Vehicle struct {
	Drive        Drive
	Speed        float32      // top speed, m/s
	Acceleration float32      // m/s²
	Steering     float32      // full lock, radians
	Travel       float32      // of the suspension, m
	Grip         float32      // a tyre's greatest push, as a share of its load
	EyeHeight    float32      // of a seated traveler above the deck, m
	Seats        [][2]float32 // x and z on the deck; the first drives
	Wheels       [][2]float32 // x and z of four, the front pair first; if none, near the corners
}

// Item makes an object something to pick up. An item does not collide.
type Item struct {
	Slot  string // a traveler carries one item in each slot
	Kind  string // items of one kind stack; empty stands for the object's id
	Count uint32 // how many it starts as; 0 stands for 1
	Stack uint32 // the most in one stack; 0 stands for 1
}

// Look says how something is drawn. It has no effect on the simulation.
type Look struct {
	Material string
	Color    uint32 // 0xRRGGBB; meaningful only if Tinted
	Tinted   bool
	Prop     string // a built-in drawing fitted to the box; empty for a plain box
}

const objectMagic = "WFO"

// Encode returns the object's binary form, which it takes along when it travels.
func (o *Object) Encode() []byte { return encode(objectMagic, o) }

// DecodeObject reads what [Object.Encode] wrote, in this version or an earlier one.
func DecodeObject(encoded []byte) (*Object, error) {
	return decode[Object](objectMagic, "object", encoded)
}

func (o *Object) fields(c *codec) {
	c.text(1, &o.ID)
	c.text(2, &o.Label)
	c.vector(3, &o.Box)
	c.pose(4, &o.Pose)
	c.vector(6, &o.Velocity)
	c.floats(7, &o.Mass)
	c.floats(8, &o.Friction)
	optional(c, 9, &o.Path)
	optional(c, 10, &o.Vehicle)
	optional(c, 11, &o.Item)
	c.record(12, &o.Look)
	list(c, 13, &o.Parts)
	c.floats(14, &o.Restitution)
	optional(c, 15, &o.Joint)
	c.flag(16, &o.Fleet)
	optional(c, 17, &o.Door)
	c.text(18, &o.Use)
	c.record(19, &o.Requires)
	c.record(20, &o.Grants)
	c.flag(21, &o.Kinematic)
	c.flag(22, &o.Sensor)
	c.text(23, &o.Parent)
	optional(c, 24, &o.Generated)
	optional(c, 25, &o.Decor)
	optional(c, 31, &o.Model)
	c.require(o.Restitution >= 0 && o.Restitution <= 1, "restitution out of range")
	c.require(min(o.Box.X, o.Box.Y, o.Box.Z, o.Mass, o.Friction) >= 0, "negative size, mass or friction")
}

func (p *Path) fields(c *codec) {
	c.vector(1, &p.To)
	c.floats(2, &p.Seconds)
	c.require(p.Seconds > 0, "a path takes no time")
}

func (v *Vehicle) fields(c *codec) {
	c.floats(1, &v.Speed)
	c.floats(2, &v.Acceleration)
	c.floats(3, &v.Steering)
	c.floats(4, &v.Travel)
	c.floats(5, &v.Grip)
	c.floats(6, &v.EyeHeight)
	c.pairs(7, &v.Seats)
	number(c, 8, &v.Drive, uint64(Towed))
	c.pairs(9, &v.Wheels)
	c.require(len(v.Wheels) == 0 || len(v.Wheels) == 4, "not four wheels")
	c.require(len(v.Seats) <= MaxSeats, "too many seats")
}

func (i *Item) fields(c *codec) {
	c.text(1, &i.Slot)
	c.text(2, &i.Kind)
	number(c, 3, &i.Count, MaxCount)
	number(c, 4, &i.Stack, MaxCount)
}

func (l *Look) fields(c *codec) {
	c.text(1, &l.Material)
	number(c, 2, &l.Color, 0xffffff)
	c.flag(3, &l.Tinted)
	c.text(4, &l.Prop)
}
