package sim

import (
	"unsafe"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/ecs/rules"
	"github.com/wayfare/wayfare/internal/rulebook"
	"github.com/wayfare/wayfare/internal/sim/internal/schema"
)

// use says where a component goes.
type use uint8

const (
	saved     use = 1 << iota // Into checkpoints, crossings and the state hash.
	described                 // To every client, exactly and once: only a revision changes it.
	public                    // To every client, quantised, whenever it changes.
	private                   // As public, but only to the traveler's own client.
	predicted                 // Exactly, to the clients that simulate the entity.
)

// Entities is an ECS world of the game's components. The simulation has one,
// and each client keeps another as its replica.
type Entities struct {
	World *ecs.World

	Identities *ecs.Map[Identity]
	Objects    *ecs.Map[Object]
	Travelers  *ecs.Map[Traveler]
	Motions    *ecs.Map[Motion]
	Gazes      *ecs.Map[Gaze]
	Stances    *ecs.Map[Stance]
	Seats      *ecs.Map[Seated]
	Holdings   *ecs.Map[Held]
	Wheels     *ecs.Map[Wheels]
	Prompts    *ecs.Map[Prompt]
	Carriers   *ecs.Map[Carried]

	footholds *ecs.Map[foothold]
	brakes    *ecs.Map[brake]
	intents   *ecs.Map[intent]

	memberships *ecs.Map[membership]
	purses      *ecs.Map[purse]
	doorStates  *ecs.Map[door]
	stacks      *ecs.Map[Stack]
	verbComponents

	authored    *rulebook.Store // The game's own components.
	declared    []declaration
	byKey       map[string]ecs.Entity
	bySerial    map[uint32]ecs.Entity
	layouts     [audiences]Layout
	changes     []uint32
	resolver    resolver
	relative    relative
	definitions definitions
	scratch     []byte
	listed      []ecs.Component // Scratch.
	tape        *tape           // Nil unless a simulation is being recorded or replayed.
}

// NewEntities returns an empty set of entities, for a game with no rules of its own.
func NewEntities() *Entities { return NewReplica(nil) }

// NewReplica returns an empty set of entities that can have a game's components too.
func NewReplica(r *rules.Rules) *Entities {
	n := &Entities{World: ecs.NewWorld(), byKey: map[string]ecs.Entity{}, bySerial: map[uint32]ecs.Entity{}}
	// This list is the only place that says what is saved, carried, hashed and sent.
	n.Identities = declare[Identity](n, identityName, saved|described)
	n.Objects = declare[Object](n, objectName, saved|described)
	n.Travelers = declare[Traveler](n, "traveler", saved|described)
	n.Motions = declare[Motion](n, motionName, saved|public|predicted)
	n.Gazes = declare[Gaze](n, "gaze", saved|public|predicted)
	n.Stances = declare[Stance](n, "stance", saved|public|predicted)
	n.footholds = declare[foothold](n, "foothold", saved|predicted)
	n.Seats = declare[Seated](n, "seated", saved|public|predicted)
	n.Holdings = declare[Held](n, heldName, saved|public|predicted)
	n.Wheels = declare[Wheels](n, "wheels", public)
	n.brakes = declare[brake](n, "brake", saved|predicted)
	n.Carriers = declare[Carried](n, "carried", public|predicted)
	n.intents = declare[intent](n, "intent", predicted)
	n.Prompts = declare[Prompt](n, "prompt", private)
	n.memberships = declare[membership](n, "membership", saved)
	n.purses = declare[purse](n, purseName, saved)
	n.doorStates = declare[door](n, "door", public|predicted) // The room's Story saves it.
	n.stacks = declare[Stack](n, stackName, saved|public|predicted)
	n.declareVerbComponents()
	n.declareAuthored(r)
	return n
}

const (
	identityName = "identity"
	objectName   = "object"
	heldName     = "held"
	motionName   = "motion"
)

// declaration is a component with its type erased.
type declaration struct {
	ecs.Component
	name   string
	use    use
	fields *schema.Table
	get    func(ecs.Entity) unsafe.Pointer
	ensure func(ecs.Entity) unsafe.Pointer
	remove func(ecs.Entity)
}

func declare[T any](n *Entities, name string, u use) *ecs.Map[T] {
	components := ecs.MapOf[T](n.World)
	d := declaration{
		Component: components,
		name:      name,
		use:       u,
		fields:    schema.Of[T](),
		get:       func(e ecs.Entity) unsafe.Pointer { return unsafe.Pointer(components.Get(e)) },
		ensure: func(e ecs.Entity) unsafe.Pointer {
			if p := components.Get(e); p != nil {
				return unsafe.Pointer(p)
			}
			n.World.Add(e, components)
			return unsafe.Pointer(components.Get(e))
		},
		remove: components.Remove,
	}
	for a, wanted := range audienceUses {
		if u&wanted != 0 {
			n.layouts[a].add(d, wanted == predicted)
		}
	}
	n.declared = append(n.declared, d)
	return components
}

// ByKey returns the entity with the key, or the zero Entity.
func (n *Entities) ByKey(key string) ecs.Entity { return n.byKey[key] }

// BySerial returns the entity with the serial, or the zero Entity.
func (n *Entities) BySerial(serial uint32) ecs.Entity { return n.bySerial[serial] }

// KeyOf returns e's key, or "" if it is not alive.
func (n *Entities) KeyOf(e ecs.Entity) string {
	if id := n.Identities.Get(e); id != nil {
		return id.Key
	}
	return ""
}

// SerialOf returns e's serial, or 0 if it has none.
func (n *Entities) SerialOf(e ecs.Entity) uint32 {
	if id := n.Identities.Get(e); id != nil {
		return id.Serial
	}
	return 0
}

// Forget deletes e from a replica. In a simulation, use [State.Remove].
func (n *Entities) Forget(e ecs.Entity) {
	id := n.Identities.Get(e)
	delete(n.byKey, id.Key)
	delete(n.bySerial, id.Serial)
	delete(n.bySerial, id.fixture)
	n.authored.Forget(e)
	n.World.Remove(e)
}

func (n *Entities) create(id Identity) ecs.Entity {
	e := n.World.Create(n.Identities)
	n.Identities.Set(e, id)
	n.byKey[id.Key] = e
	return e
}

func (n *Entities) number(e ecs.Entity, serial uint32) {
	n.Identities.Get(e).Serial = serial
	n.bySerial[serial] = e
}
