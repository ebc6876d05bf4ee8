package room

import (
	"fmt"

	"github.com/wayfare/wayfare/physics"
)

// SetFlying puts a traveler in or out of god mode. If to is not nil, they are then put there, at the feet.
func (r *Room) SetFlying(traveler string, flying bool, to *physics.Vec3) error {
	e := r.state.ByKey(traveler)
	if !r.state.Travelers.Has(e) {
		return fmt.Errorf("%.80q is not a traveler in this room", traveler)
	}
	if err := r.state.SetFlying(e, flying); err != nil || to == nil {
		return err
	}
	return r.state.Teleport(e, physics.Pose{Position: *to})
}
