package netcode_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/internal/protocol"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/netcode"
)

func TestADesyncIsDetectedLoggedAndRepaired(t *testing.T) {
	const positionY, gazeYaw = 2, 15
	for want, spoil := range map[string]func(r *rig, p *player){
		"entity=crate17@a field=motion.position": func(r *rig, p *player) {
			_, serial := r.thing("crate17")
			p.Corrupt(serial, positionY)
		},
		"entity=walker field=gaze.yaw": func(r *rig, p *player) { p.Corrupt(r.state.SerialOf(r.state.ByKey("walker")), gazeYaw) },
		`entity=crate20@a field="identity: the client lacks it"`: func(r *rig, p *player) {
			_, serial := r.thing("crate20")
			p.ReceiveStream(protocol.Frame(protocol.Roster{Gone: []uint32{serial}}))
		},
		`field="identity: it is not in the room"`: func(r *rig, p *player) {
			p.streamDown.Reliable, p.streamDown.Loss = false, 1
			crate, _ := r.thing("crate3")
			r.state.Remove(r.state.Island(crate))
			r.run(2 * tickLength)
			p.streamDown.Reliable, p.streamDown.Loss = true, 0
		},
	} {
		r := newRig(t, 0, crates(40, 0)...)
		p, walker := r.join(phone, 0, 0, 0), r.add("walker", -3, 0, 0)
		r.afterTick = func() { r.state.SetInput(walker, sim.Input{Forward: 1}) }
		r.run(3 * time.Second)
		spoil(r, p)
		r.run(3 * time.Second)
		r.afterTick = nil
		r.run(5 * time.Second)
		p.expectAgreement()
		if logged := r.log.String(); !strings.Contains(logged, want) || strings.Count(logged, "\n") != 1 || p.Stats().Desyncs != 1 || p.Stats().Predicted == 0 {
			t.Errorf("want %s, got %+v and %s", want, p.Stats(), logged)
		}
	}
}

func TestAClientCannotMakeItsRoomDescribeEverythingOverAndOver(t *testing.T) {
	r := newRig(t, 0, crates(40, 0)...)
	p := r.watch(steady, 0, 0, 0)
	p.steer = func() {
		for era := range 32 {
			p.SendStream(protocol.Frame(protocol.Doubt{Era: uint8(era + int(r.state.Tick))}))
		}
	}
	r.run(20 * time.Second)
	if repairs := strings.Count(r.log.String(), "\n"); repairs > 10 {
		t.Errorf("%d repairs in 20 s", repairs)
	}
}

// requests runs the rig, and returns the seconds at which the player asks for a release.
func (p *player) requests(release string, d time.Duration) (seconds []int) {
	start := p.rig.now
	p.steer = func() {
		if slices.Contains(p.Events(), netcode.Event(netcode.LevelWanted{Release: release})) {
			seconds = append(seconds, int((p.rig.now - start).Seconds()))
		}
	}
	p.rig.run(d)
	p.steer = nil
	return seconds
}

func TestAMissingLevelIsAskedForEverLessOftenForAsLongAsItTakes(t *testing.T) {
	r := newRig(t, 0)
	p := r.watch(steady, 0, 0, 0)
	release := level.Hash(r.world.Encode())
	if got, want := p.requests(release, 4*time.Minute), []int{0, 1, 3, 7, 15, 31, 63, 111, 159, 207}; !slices.Equal(got, want) {
		t.Errorf("asked at %v s, not %v", got, want)
	}
	if p.LoadLevel([]byte("junk")) == nil || p.LoadLevel((&level.Level{ID: "other"}).Encode()) != nil || p.view().Level != nil {
		t.Error("the wrong level was taken")
	}
	if err := p.LoadLevel(r.world.Encode()); err != nil || p.view().Level == nil {
		t.Fatalf("the level was not taken: %v", err)
	}
	p.viewer = r.broadcaster.Admit(p.session, p.self, p.viewer.Handover)
	if again := p.requests(release, time.Minute); len(again) > 0 {
		t.Errorf("it was asked for again at %v s", again)
	}
}

func TestAClientCatchesUpWithANewVersionAndNeverTakesAnOlderOne(t *testing.T) {
	r := newRig(t, 0)
	p := r.join(phone, 0, 0, 0)
	r.run(time.Second)
	versions := make([][]byte, 2)
	for i, name := range []string{"second", "third"} {
		r.world.Name = name
		versions[i] = r.world.Encode()
		r.broadcaster.SetRelease(level.Hash(versions[i]), nil)
		if len(p.requests(level.Hash(versions[i]), 2500*time.Millisecond)) == 0 {
			t.Fatalf("the %s version was not asked for within a heartbeat", name)
		}
	}
	p.ReceiveStream(protocol.Frame(protocol.Heartbeat{World: protocol.World{Version: 1, Release: level.Hash(versions[0])}}))
	for _, c := range []struct {
		version int
		want    string
	}{{0, ""}, {1, "third"}, {0, "third"}} {
		if err := p.LoadLevel(versions[c.version]); err != nil || p.view().Level.Name != c.want {
			t.Errorf("after version %d came, the client shows %q: %v", c.version, p.view().Level.Name, err)
		}
	}
}
