package assets

import (
	"cmp"
	"slices"

	"github.com/wayfare/wayfare/assets/internal/schema"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/physics"
)

type objectFile struct {
	schema.Node
	ID       thingID       `json:"id" required:"true"`
	Label    label         `json:"label"`
	Position [3]coordinate `json:"position" required:"true"`
	Rotation [3]angle      `json:"rotation"`
	formFile
	Parts []partFile `json:"parts" count:"1 32"`
	Model modelField `json:"model"`
	generatedFile
	Mass        float32       `json:"mass" range:"0.001 1000000000"`
	Velocity    [3]float32    `json:"velocity" range:"-1000 1000"`
	Friction    friction      `json:"friction" default:"0.6"`
	Restitution float32       `json:"restitution" range:"0 1"`
	Joint       *jointFile    `json:"joint"`
	Path        *pathFile     `json:"path"`
	Vehicle     *vehicleFile  `json:"vehicle"`
	Item        *itemFile     `json:"item"`
	Door        *doorFile     `json:"door"`
	Use         label         `json:"use"`
	Requires    conditionFile `json:"requires"`
	Grants      grantFile     `json:"grants"`
	Scope       string        `json:"scope" choices:"room fleet"`
	Kinematic   bool          `json:"kinematic"`
	Sensor      bool          `json:"sensor"`
	Parent      thingID       `json:"parent"`
	Template    bool          `json:"template"`
	Prop        prop          `json:"prop"`
	surfaceFile
	decorFile

	shop  *workshop
	frame physics.Pose // its position and rotation, in the world
}

type pathFile struct {
	To      *[3]coordinate `json:"to"`
	Seconds float32        `json:"seconds" range:"0.01 1000000" default:"4"`
}

type itemFile struct {
	schema.Node
	Slot  thingID `json:"slot" default:"hand"`
	Kind  thingID `json:"kind"`
	Count count   `json:"count"`
	Stack count   `json:"stack"`
}

func (f *itemFile) compile() *level.Item {
	if f.Stack != 0 && f.Count > f.Stack {
		f.At("count").Reportf("%d is more than one stack holds; allowed: up to its stack, %d", f.Count, f.Stack)
	}
	return &level.Item{Slot: string(f.Slot), Kind: string(f.Kind), Count: uint32(f.Count), Stack: uint32(cmp.Or(f.Stack, f.Count))}
}

// objectConflicts lists the fields that an object cannot have together.
var objectConflicts = []struct{ field, other, reason string }{
	{"path", "mass", "an object is moved either by forces or along a path"},
	{"path", "vehicle", "a vehicle is driven, not moved along a path"},
	{"mass", "item", "an item does not collide or fall"},
	{"path", "item", "an item stays where it is until it is picked up"},
	{"vehicle", "item", "a vehicle cannot be picked up"},
	{"door", "mass", "a door moves only when it is opened or shut"},
	{"door", "vehicle", "a door moves only when it is opened or shut"},
	{"door", "path", "a door moves only when it is opened or shut"},
	{"door", "item", "a door cannot be picked up"},
	{"use", "door", "a door is opened and shut"},
	{"use", "item", "an item is taken"},
	{"use", "vehicle", "a vehicle is boarded"},
	{"use", "path", "an object on a path cannot be used"},
	{"kinematic", "mass", "an object is moved either by forces or by a game"},
	{"kinematic", "vehicle", "an object is moved either by forces or by a game"},
	{"kinematic", "path", "an object is moved either along a path or by a game"},
	{"kinematic", "door", "a door moves only when it is opened or shut"},
	{"kinematic", "item", "an item stays where it is until it is picked up"},
	{"sensor", "mass", "nothing would hold a sensor up"},
	{"sensor", "vehicle", "nothing would hold a sensor up"},
	{"sensor", "item", "an item does not collide"},
	{"sensor", "door", "a door is solid"},
	{"sensor", "path", "a sensor moves only with a parent, or by a game"},
	{"parent", "item", "an item stays where it is until it is picked up"},
	{"parent", "vehicle", "a vehicle moves by itself"},
	{"parent", "door", "a child moves only with its parent"},
	{"parent", "path", "a child moves only with its parent"},
	{"parent", "joint", "a child moves only with its parent"},
	{"sprite", "texture", "both say how the object looks"},
	{"sprite", "prop", "both say how the object looks"},
	{"sprite", "model", "both say how the object looks"},
	{"sprite", "vehicle", "a vehicle is drawn with its seats and wheels"},
	{"texture", "model", "a model has textures of its own"},
	{"sign", "model", "a model is drawn as it is; attach the sign as a child"},
}

// compile needs the object's frame to have been set.
func (f *objectFile) compile(shop *workshop) level.Object {
	f.shop = shop
	f.checkFields()
	object := level.Object{
		ID:          string(f.ID),
		Label:       cmp.Or(string(f.Label), string(f.ID)),
		Pose:        f.frame,
		Velocity:    vec3(f.Velocity),
		Mass:        f.Mass,
		Friction:    float32(f.Friction),
		Restitution: f.Restitution,
		Kinematic:   f.Kinematic,
		Sensor:      f.Sensor,
		Parent:      string(f.Parent),
	}
	f.compileShape(&object)
	f.compileModel(&object, f.Model, shop.shelf())
	if f.Path != nil {
		object.Path = f.compilePath(object.Pose.Position)
	}
	if f.Vehicle != nil {
		object.Vehicle = f.compileVehicle()
		object.Mass = cmp.Or(f.Mass, defaultVehicleMass)
	}
	if f.Item != nil {
		object.Item = f.Item.compile()
	}
	f.compileStory(&object, shop.level.ID)
	usual := material("stone")
	if object.Mass > 0 {
		usual = "cedar"
	}
	object.Look = f.look(usual)
	object.Look.Prop = string(f.Prop)
	if f.Sensor && !slices.ContainsFunc(visibleFields, f.Has) {
		object.Look.Prop = "none"
	}
	object.Decor = f.compileDecor()
	return object
}

// compilePath returns the way of the object's centre, which is not its position if it has a hull or parts.
func (f *objectFile) compilePath(centre physics.Vec3) *level.Path {
	from, to := vec3(f.Position), vec3(*cmp.Or(f.Path.To, &f.Position))
	if speed := to.Sub(from).Length() / f.Path.Seconds; speed > physics.MaxSpeed && f.Sound("path") && f.Sound("position") {
		f.At("path").Reportf("moves at %.6g m/s; allowed: at most %v m/s", speed, physics.MaxSpeed)
	}
	return &level.Path{To: to.Add(centre.Sub(from)), Seconds: f.Path.Seconds}
}

func (f *objectFile) checkFields() {
	for _, c := range objectConflicts {
		if f.Enables(c.field) && f.Has(c.other) {
			f.At(c.field).Reportf("conflicts with %s, as %s; allowed: one of the two", c.other, c.reason)
		}
	}
	for _, field := range []string{"velocity", "joint"} {
		if f.Has(field) && !f.isDynamic() {
			f.At(field).Reportf("this object is not dynamic; allowed: only together with mass or vehicle")
		}
	}
}

func (f *objectFile) isDynamic() bool { return f.Has("mass") || f.Has("vehicle") }
