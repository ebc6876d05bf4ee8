package physics

import (
	"math"

	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/rigid"
	"github.com/wayfare/wayfare/physics/internal/vehicle"
)

// VehicleSettings describe four sprung wheels under a chassis. Each is a ray down the chassis' -Y axis.
//
// At rest on level ground a suspension's length is Travel - mass·gravity / (4·Stiffness), and its mount is that length
// plus WheelRadius above the ground.
//
// The springs are stable at any stiffness. The rays start level with the chassis' centre of mass, so they miss cargo
// above it. A rolling tyre slips by one degree for each tenth of its load that it pushes sideways, and one that the
// handbrake locks keeps 70% of its grip. A wheel's forces act a quarter of the way from the chassis' middle to the
// ground, which keeps narrow carts upright. There is no drive at a tilt of over 60 degrees.
//
// A raft handles like a cart whose axles are 0.6 of its length apart. It grips the water with 0.6 times its buoyancy,
// or up to 1.5 if its cruise needs that, so it has little drive when aground. In contacts it also has the inertia of
// the water that it displaces, so a 20 kg raft carries a 300 kg cart. A mover's weight acts 30% as far from its centre
// as the mover stands, so that one on a corner does not capsize it.
type VehicleSettings struct {
	Mounts      [4]Vec3 // in the chassis' coordinates; the front pair first, and they steer
	Forward     Vec3    // in the chassis' coordinates; only its X and Z count
	WheelRadius float32 // m
	Travel      float32 // m; a suspension is relaxed at this length and meets a stop at 0
	Stiffness   float32 // N/m for each wheel
	Damping     float32 // N·s/m for each wheel
	Grip        float32 // a tyre's greatest push as a multiple of its load, whatever it stands on

	// Floats makes a raft: a vehicle with no wheels, which is driven while it is in the water. Only Forward counts then.
	Floats bool
}

// Cruise asks for a speed instead of a force, so that a vehicle handles the same whatever its load, trailer or slope.
//
// Each wheel becomes a motor that aims at its present speed plus one tick's change, so nothing has to know the load. It
// shoves with all its grip: use a Force for a weak engine. It gives no drive up ground steeper than 45 degrees. A blow
// that adds more than one tick of Acceleration sets a parked cart rolling, so park with a large one.
type Cruise struct {
	Speed        float32 // m/s forward over the ground or the water; negative reverses, and 0 stops and holds
	Acceleration float32 // m/s² at which the speed is approached, as far as grip allows; 0 turns the cruise off
}

// VehicleInput is what the driver asks of the wheels. They share Force and Brake equally.
type VehicleInput struct {
	Force float32 // N along the wheels; negative reverses. Ground steeper than 45 degrees gives none.
	Steer float32 // rad by which the front wheels turn; positive is left
	Brake float32 // the most N with which the wheels resist rolling, and then hold still

	Cruise    Cruise // while it is on, it takes the place of Force and Brake
	Handbrake bool   // locks the rear wheels, which then slide sideways more easily
}

// Wheel is where one wheel is.
type Wheel struct {
	Length float32 // of the suspension, from 0 to Travel
	Ground BodyID  // null while the wheel hangs free
	Point  Vec3    // on the ground, if there is any
	Normal Vec3
	Speed  float32 // m/s at which it rolls forward; 0 while it hangs free or the handbrake locks it
}

// AddVehicle puts wheels under a dynamic body that has none.
func (w *World) AddVehicle(chassis BodyID, settings VehicleSettings) VehicleID {
	body := w.indexOfKind(chassis, rigid.Dynamic, "a vehicle's chassis must be a dynamic body")
	extras, checked := w.bodies.get(chassis.handle), checkedWheels(settings)
	if !extras.vehicle.IsNull() {
		misuse("the body is the chassis of a vehicle already")
	}
	extras.vehicle = VehicleID{w.vehicles.add(vehicle.New(body, checked))}
	w.scene.ReserveWheels(vehicle.Wheels)
	w.scene.SetExtent(body, checked.Extent())
	return extras.vehicle
}

func checkedWheels(settings VehicleSettings) vehicle.Settings {
	for _, mount := range settings.Mounts {
		requireWithin("a wheel's mount", mount, maxSize)
	}
	requireWithin("VehicleSettings.Forward", settings.Forward, maxSize)
	if settings.Forward = geom.Flat(settings.Forward).Normalized(); settings.Forward == (Vec3{}) {
		misuse("VehicleSettings.Forward needs an X or a Z")
	}
	if settings.Floats {
		return vehicle.Settings{Forward: settings.Forward, Floats: true}
	}
	requireRange("VehicleSettings.WheelRadius", settings.WheelRadius, minSize, maxSize)
	requireRange("VehicleSettings.Travel", settings.Travel, minSize, maxSize)
	requireRange("VehicleSettings.Stiffness", settings.Stiffness, 0, maxForce)
	requireRange("VehicleSettings.Damping", settings.Damping, 0, maxForce)
	requireRange("VehicleSettings.Grip", settings.Grip, 0, maxFriction)
	return vehicle.Settings(settings)
}

// TuneVehicle replaces a vehicle's settings.
func (w *World) TuneVehicle(id VehicleID, settings VehicleSettings) {
	v := w.vehicles.get(id.handle)
	v.Tune(checkedWheels(settings))
	w.scene.SetExtent(v.Chassis, v.Extent())
}

// RemoveVehicle takes the wheels off a chassis, which stays.
func (w *World) RemoveVehicle(id VehicleID) {
	chassis := w.vehicles.get(id.handle).Chassis
	w.bodies.entries[chassis].value.vehicle = VehicleID{}
	w.vehicles.remove(id.handle)
	w.scene.ReserveWheels(-vehicle.Wheels)
	w.scene.SetExtent(chassis, Vec3{})
}

// Drive sets a vehicle's input, which holds until it is set again. A change wakes it.
func (w *World) Drive(id VehicleID, input VehicleInput) {
	requireRange("VehicleInput.Force", input.Force, -maxForce, maxForce)
	requireRange("VehicleInput.Steer", input.Steer, -math.Pi, math.Pi)
	requireRange("VehicleInput.Brake", input.Brake, 0, maxForce)
	requireRange("Cruise.Speed", input.Cruise.Speed, -MaxSpeed, MaxSpeed)
	requireRange("Cruise.Acceleration", input.Cruise.Acceleration, 0, maxRate)
	v, next := w.vehicles.get(id.handle), vehicle.Input{
		Force: input.Force, Steer: input.Steer, Brake: input.Brake, Cruise: vehicle.Cruise(input.Cruise), Handbrake: input.Handbrake,
	}
	if next != v.Input {
		v.Drive(next)
		w.scene.KeepAwake(v.Chassis)
	}
}

// Wheels returns where a vehicle's wheels are now, in the order of their mounts. It casts their rays anew, because wheels
// remember nothing. A raft's are all zero.
func (w *World) Wheels(id VehicleID) (wheels [4]Wheel) {
	v := w.vehicles.get(id.handle)
	if v.Floats {
		return wheels
	}
	var footings [vehicle.Wheels]vehicle.Footing
	v.Probe(w.scene, &footings)
	box := &w.scene.Bodies[v.Chassis].Box
	for i := range footings {
		footing, wheel := &footings[i], &wheels[i]
		if wheel.Length = geom.Clamp(footing.Length, 0, v.Travel); footing.Ground != 0 {
			arm := footing.Arm.AddScaled(box.Axes[1], -footing.Depth)
			wheel.Ground, wheel.Point, wheel.Normal = w.bodyID(footing.Ground), box.Center.Add(arm), footing.Normal
			wheel.Speed = v.Rolling(w.scene, i, footing, arm)
		}
	}
	return wheels
}
