package agent

// Reason says why an agent is slow or standing.
type Reason string

// These hold until the next lasting intent.
const (
	Expired Reason = "expired" // The last one ran out.
	Stopped Reason = "stopped" // It was told to, or has changed rooms.
)

// These are about the intent that is being carried out.
const (
	Arrived    Reason = "arrived"    // The end of the way is near, or has been reached.
	Bend       Reason = "bend"       // The way turns.
	Rough      Reason = "rough"      // The ground ahead is uneven, as a crater is.
	Traffic    Reason = "traffic"    // A traveler or a loose thing is in the way.
	Obstacle   Reason = "obstacle"   // Scenery, deep water or the edge of the ground is.
	Stuck      Reason = "stuck"      // It has not been moving, and is backing away.
	Overturned Reason = "overturned" // [Interact] sets the vehicle upright.
	Passenger  Reason = "passenger"  // Only the first seat drives.
	Held       Reason = "held"       // Its party holds it.
)

// EventKind says what an [Event] tells of.
type EventKind string

// The kinds of event, with the fields that each has.
const (
	Entered EventKind = "entered" // The agent is in the room Text.
	Notice  EventKind = "notice"  // Text is what a player would be shown, such as why a visit was refused.
	Cast    EventKind = "cast"    // Caster's use of Skill at At was accepted, as Number.
	Impact  EventKind = "impact"  // The cast Number, of Skill, has changed the ground within Radius of At.
	Refused EventKind = "refused" // The agent's use of Skill came to nothing, and Text says why.
)

// Event is something that happened between observations.
type Event struct {
	Kind   EventKind `json:"kind"`
	Text   string    `json:"text,omitzero"`
	Skill  string    `json:"skill,omitzero"`
	Number uint64    `json:"number,omitzero"`
	Caster string    `json:"caster,omitzero"` // A traveler's key.
	At     *Vector   `json:"at,omitzero"`
	Radius float32   `json:"radius,omitzero"`
}
