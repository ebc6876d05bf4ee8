package sim

import "github.com/wayfare/wayfare/physics"

// A recording is every call that changed a State, in order. Each is its kind
// (1 byte) and then its arguments, as the table below reads them:
//
//	thing    its serial (varint), or 0 if it is not alive
//	number   zigzag varint
//	list     count (varint), then each element
//	entry    way (number), doorway (bytes), from (3 floats), yaw (float)
//	input    see tape_input.go
//
// A step has no arguments, and is followed by its digest (16 bytes) unless it panicked.
//
// A new way to change a State takes the next kind, a line in the table, and a
// first line like that of [State.Give]. TestEveryMethodReplays fails until then.

// call is the kind of a recorded call. The values are stored.
type call uint8

const (
	callStep call = iota + 1
	callSetInput
	callPopulate
	callWake
	callLand
	callCanLand
	callRemove
	callHold
	callHoldAsGuest
	callSettle
	callGive
	callRebuff
	callSetVersion
	callSetMembership
	callEndow
	callPutDown
	callSetStory
	callRestoreStory
	callSetGround
	callRestoreGround
	callBlast
	callIntroduce
	callAmend
	callRestoreRoom
	callSetComponent
	callSetEpoch
	callTeleport
	callRespawn
	callPush
	callSetVelocity
	callMove
	callSpawn
	callSpawnTemplate
	callDemolish
	callSeat
	callUnseat
	callSetParent
	callLaunch
	callKeepHistory
	callRevise
	callRetune
	callSetFlying
)

// calls makes each kind of call again. Their results were the room's to act on,
// and what it did about them is recorded too.
var calls = [...]func(*State, *playback){
	callStep:        func(s *State, p *playback) { s.Step(); p.compareDigest() },
	callSetInput:    func(s *State, p *playback) { s.SetInput(p.input()) },
	callPopulate:    func(s *State, p *playback) { _ = s.Populate(listOf(p, p.saved), listOf(p, p.text)) },
	callWake:        func(s *State, _ *playback) { s.Wake() },
	callLand:        func(s *State, p *playback) { _, _, _ = s.Land(listOf(p, p.bytes), p.entry()) },
	callCanLand:     func(s *State, p *playback) { _ = s.CanLand(listOf(p, p.bytes), p.entry()) },
	callRemove:      func(s *State, p *playback) { s.Remove(listOf(p, p.thingOrNone)) },
	callHold:        func(s *State, p *playback) { s.Hold(p.thing()) },
	callHoldAsGuest: func(s *State, p *playback) { s.HoldAsGuest(p.thing()) },
	callSettle:      func(s *State, p *playback) { s.Settle(p.thing()) },
	callGive:        func(s *State, p *playback) { s.Give(p.thing(), p.thing()) },
	callRebuff:      func(s *State, p *playback) { s.Rebuff(p.thing(), int(p.number())) },
	callSetVersion:  func(s *State, p *playback) { s.SetVersion(p.thing(), p.number()) },

	callSetMembership: func(s *State, p *playback) { s.SetMembership(p.thing(), p.text()) },
	callEndow:         func(s *State, p *playback) { s.Endow(p.thing(), p.gift()) },
	callPutDown:       func(s *State, p *playback) { s.PutDown(p.thing(), p.pose()) },
	callSetStory:      func(s *State, p *playback) { s.SetStory(p.story()) },
	callRestoreStory:  func(s *State, p *playback) { s.RestoreStory(p.story()) },
	callSetGround:     func(s *State, p *playback) { s.SetGround(p.edit()) },
	callRestoreGround: func(s *State, p *playback) { s.RestoreGround(p.ground()) },
	callBlast:         func(s *State, p *playback) { s.Blast(p.vector(), p.float(), p.float()) },
	callAmend:         replayAmend,
	callIntroduce:     replayIntroduce,

	callSetComponent: (*State).replaySetComponent,
	callRestoreRoom:  (*State).replayRestoreRoom,

	callSetEpoch:      func(s *State, p *playback) { s.SetEpoch(p.number()) },
	callTeleport:      func(s *State, p *playback) { _ = s.Teleport(p.thing(), p.pose()) },
	callRespawn:       func(s *State, p *playback) { _ = s.Respawn(p.thing()) },
	callPush:          func(s *State, p *playback) { _ = s.Push(p.thing(), p.vector()) },
	callSetVelocity:   func(s *State, p *playback) { _ = s.SetVelocity(p.thing(), p.vector()) },
	callMove:          func(s *State, p *playback) { _ = s.Move(p.thing(), p.pose(), p.float()) },
	callSpawn:         func(s *State, p *playback) { _, _ = s.spawn(p.bytes(), p.thingOrNone()) },
	callSpawnTemplate: func(s *State, p *playback) { _, _ = s.SpawnTemplate(p.text(), p.pose()) },
	callDemolish:      func(s *State, p *playback) { s.Demolish(p.thing()) },
	callSeat:          func(s *State, p *playback) { _ = s.Seat(p.thing(), p.thing(), int(p.number())) },
	callUnseat:        func(s *State, p *playback) { _ = s.Unseat(p.thing()) },
	callSetParent:     func(s *State, p *playback) { _ = s.SetParent(p.thing(), p.thingOrNone()) },
	callLaunch:        func(s *State, p *playback) { _, _ = s.Launch(p.projectile()) },
	callKeepHistory:   func(s *State, _ *playback) { s.KeepHistory() },

	callRevise:    replayRevise,
	callRetune:    func(s *State, _ *playback) { s.Retune() },
	callSetFlying: func(s *State, p *playback) { _ = s.SetFlying(p.thing(), p.number() != 0) },
}

func (t *tape) vector(v physics.Vec3) *tape { return t.floats(v.X, v.Y, v.Z) }

func (p *playback) vector() physics.Vec3 {
	return physics.Vec3{X: p.float(), Y: p.float(), Z: p.float()}
}
