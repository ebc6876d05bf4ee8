package main

import (
	"fmt"
	"slices"
)

const wheelsOfAVehicle = 4

func vehicleKernels(d *declarations) []*kernel {
	return []*kernel{aimRays(d), meetCells(d), placeWheels(d)}
}

func ray(wheel int, field string) string { return fmt.Sprintf("Rays[%d].%s", wheel, field) }

func aimRays(d *declarations) *kernel {
	k := d.kernel("AimRays", "VehicleBatch", "turns each vehicle's mounts and headings into the world's axes, and offers each ray its last cell.")
	body, rig := k.record("bodies", "Body", "Body"), k.record("rigs", "Rig", "Rig")
	pose := vectors(body.read("Box.Axes", "Box.Center"))
	level, up, center := []vector{pose[0], pose[2]}, pose[1], pose[3]
	k.store("Center", center[:]...)
	k.store("Up", up[:]...)
	headings := rig.read("Headings")
	for axle := range 2 {
		heading := combine(level, headings[2*axle:2*axle+2]...)
		k.store(at("Headings", axle), heading[:]...)
	}
	side := rig.read("CellSide")[0]
	k.store("Cell", side)
	for i := range wheelsOfAVehicle {
		mount := rig.read(at("Mounts", i))
		arm := combine(level, mount[:2]...)
		guess := center.add(arm).sub(up.scale(mount[2].add(mount[3]).times(0.5)))
		k.store(ray(i, "Arm"), arm[:]...)
		k.store(ray(i, "Reach"), mount[3])
		k.store(ray(i, "Guess"), guess[0], guess[2])
		offerCell(k, i, rig, side, guess)
	}
	return k
}

// offerCell has a guess on the cell's rim count as strayed. There, rounding might have the terrain name the next cell, and
// a tick's result would depend on where the wheel had been.
func offerCell(k *kernel, i int, rig *record, side *value, guess vector) {
	const rim = 1.0 / 128 // of a cell
	corner, half := rig.read(at("Cells", i)+".Corner"), side.times(0.5)
	k.store(ray(i, "Corner"), corner...)
	offCenter := guess[0].sub(corner[0]).sub(half).abs().max(guess[2].sub(corner[1]).sub(half).abs())
	k.store(ray(i, "Strayed"), offCenter.sub(side.times(0.5-rim)))
	k.store(ray(i, "Heights"), rig.read(at("Cells", i)+".Heights")...)
}

func meetCells(d *declarations) *kernel {
	k := d.kernel("MeetCells", "VehicleBatch", "has each ray meet the terrain's triangle at its guess.")
	doubt := k.number(0)
	for i := range wheelsOfAVehicle {
		doubt = meetCell(k, i).max(doubt)
	}
	k.store("Doubt", doubt)
	return k
}

// meetCell returns a number that is above 0 if the triangle's plane is not the ground where the ray ends.
func meetCell(k *kernel, i int) *value {
	cell, up := k.load("Cell"), vector(k.loadAll("Up"))
	guess, corner, h := k.loadAll("Rays[%d].Guess", i), k.loadAll("Rays[%d].Corner", i), k.loadAll("Rays[%d].Heights", i)
	farHalf := guess[1].sub(corner[1]).exceeds(guess[0].sub(corner[0]))
	upward := vector{farHalf.pick(h[2].sub(h[3]), h[0].sub(h[1])), cell, farHalf.pick(h[0].sub(h[2]), h[1].sub(h[3]))}
	origin := vector(k.loadAll("Center")).sub(vector{corner[0], h[0], corner[1]}).add(vector(k.loadAll("Rays[%d].Arm", i)))
	above, fall := upward.dot(origin), upward.dot(up)
	depth := above.div(fall)
	scale := upward.length().inverse()
	normal := upward.scale(scale)
	k.store(ray(i, "Depth"), depth)
	k.store(ray(i, "Normal"), normal[:]...)

	end := origin.sub(up.scale(depth.min(k.load("Rays[%d].Reach", i))))
	greater, lesser := farHalf.pick(end[2], end[0]), farHalf.pick(end[0], end[2])
	outside := lesser.neg().max(lesser.sub(greater)).max(greater.sub(cell))
	return outside.max(above.neg().max(k.tuning("MinWheelCosine").sub(fall.mul(scale))))
}

// Both tyres of an axle push at its middle. At their own places, two rigid tyres steered by the same angle would fight
// each other round every bend, hard enough to stall a weak cart.
func placeWheels(d *declarations) *kernel {
	k := d.kernel("PlaceWheels", "VehicleBatch", "fills in each ray's wheel, but for its Offset.")
	rig, zero := k.record("rigs", "Rig", "Rig"), k.number(0)
	springs, power := rig.read("Travel", "Grip"), rig.read("MaxLever", "Brake")
	travel, stiffness, damping, grip := springs[0], springs[1], springs[2], springs[3]
	up := vector(k.loadAll("Up"))
	drive := k.tuning("MinUprightCosine").exceeds(up[1]).pick(zero, power[1])
	for i := range wheelsOfAVehicle {
		arm, normal := vector(k.loadAll("Rays[%d].Arm", i)), vector(k.loadAll("Rays[%d].Normal", i))
		depth, cosine := k.load("Rays[%d].Depth", i), normal.dot(up)
		lever := up.scale(depth.mul(k.tuning("WheelLever")).min(power[0]))
		touch, tyre := arm.sub(lever), arm.add(vector(k.loadAll("Rays[%d].Arm", i^1))).scale(k.number(0.5)).sub(lever)
		gap := depth.sub(rig.read(at("Mounts", i) + ".Stop")[0]).mul(cosine)
		push := k.tuning("MinDriveCosine").exceeds(normal[1]).pick(zero, drive)
		k.record("wheels", "Wheel", "Wheel"+"ABCD"[i:i+1]).write("Normal", slices.Concat(
			normal[:], []*value{gap}, touch[:], []*value{travel.mul(cosine)}, tyre[:], []*value{grip},
			k.loadAll("Headings[%d]", i/2), []*value{push, stiffness, damping, power[2], zero, zero, zero, zero, zero},
		)...)
	}
	return k
}
