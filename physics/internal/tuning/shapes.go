package tuning

// Building shapes.
const (
	// HullTolerance is the share of a hull's length within which a point counts as lying on a face.
	HullTolerance = 1e-4
	// Sliver is the ratio of a triangle's height to its length below which a mesh leaves it out.
	Sliver = 1e-6
)

// Contacts between shapes other than two boxes.
const (
	// Touching is the distance below which two points are too close to give a direction.
	Touching = Slop / 500
	// Arrived is the gap at which a moving shape has reached another.
	Arrived = Skin / 20
	// FaceCosine is the cosine within which a face's normal stands in for a contact's, so that it gets several points.
	FaceCosine = 0.995
	// FaceBias is the difference of cosines by which one face must beat another, so that rounding does not decide.
	FaceBias = 1e-4
	// Flush is how far a triangle or a part may stand out of a plane that a body rests on, and still not be met.
	Flush = Skin / 2
	// Core is the share of the greatest ball inside a fast shape that is kept out of everything, however the shape turns.
	Core = 0.75
	// Foresight is how many ticks' motion a contact can hinder: the last substep leaves a velocity fit for one more.
	Foresight = 1 + 1.0/Substeps
)
