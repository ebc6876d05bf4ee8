package layout

// Wheels is the number of a vehicle's wheels. The first two steer.
const Wheels = 4

// Rig is all that the kernels need of a vehicle's settings and input, and of the terrain under it.
type Rig struct {
	Mounts   [Wheels]Mount
	Headings [2][2]float32 // of the front wheels and the rear ones, along the chassis' X and Z

	Travel, Stiffness, Damping, Grip float32
	MaxLever                         float32 // how far under the chassis' centre a wheel may push
	Drive, Brake                     float32 // newtons for each wheel
	CellSide                         float32
	Cells                            [Wheels]Cell // that each ray was last tried on
}

// Cell is a copy of one cell of a terrain.
type Cell struct {
	Corner  [2]float32 // of lowest X and Z
	Heights [4]float32 // X running fastest
}

// Mount is where a wheel's ray is. It starts level with the chassis' centre.
type Mount struct {
	X, Z  float32
	Stop  float32 // the depth of the ground when the suspension has no travel left
	Reach float32 // and when it is relaxed
}

// VehicleBatch is eight vehicles, on their way from rays to Wheel records.
type VehicleBatch struct {
	Count int32
	_     [Width - 1]int32
	Body  Indices
	Rig   Indices

	WheelA, WheelB, WheelC, WheelD Indices // the record of each ray

	Center, Up Vector
	Headings   [2]Vector
	Cell       Lanes // of the terrain under each
	Doubt      Lanes // above 0 if some ray did not end over the triangle that it was tried on
	Rays       [Wheels]WheelRay
}

// WheelRay is one wheel of each of eight vehicles.
type WheelRay struct {
	Arm   Vector // from the chassis' centre to where the ray starts
	Reach Lanes
	Guess [2]Lanes // the X and Z at which it is likely to meet the ground

	// The terrain's cell there. It is the rig's until it is replaced, which it must be if Strayed is above 0.
	Strayed Lanes
	Corner  [2]Lanes
	Heights [4]Lanes // x running fastest

	Depth  Lanes // from where the ray starts down to the ground; beyond Reach if there is none
	Normal Vector
}
