package switchboard

import (
	"math"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/wayfare/wayfare/internal/host"
	"github.com/wayfare/wayfare/server/internal/mesh/meshtest"
)

// trio is a gateway with one session, and two other nodes, on a path with QUIC's smallest packets.
func trio(t *testing.T) (network *meshtest.Network, gateway, east, west *node, session *host.Session) {
	network = meshtest.NewNetwork(t, meshtest.Path{Latency: time.Millisecond, MTU: 1200})
	gateway = newNode(t, network.Join(configOf(1)), "harbour")
	east, west = newNode(t, network.Join(configOf(2)), "east"), newNode(t, network.Join(configOf(3)), "west")
	return network, gateway, east, west, host.NewSession(host.Options{})
}

func settle() { time.Sleep(50 * time.Millisecond) }

func TestAnIDNamesItsGatewayAndIsNeverInUseTwice(t *testing.T) {
	b := New(nil, quiet)
	first, second := host.NewSession(host.Options{}), host.NewSession(host.Options{})
	firstID := b.Register(first)
	b.counter.Store(math.MaxUint32)
	secondID := b.Register(second)
	if secondID == 0 || b.Session(firstID) != first || b.Session(secondID) != second {
		t.Errorf("the ids are %d and %d", firstID, secondID)
	}
	if b.Unregister(firstID); b.Session(firstID) != nil || b.Session(0) != nil || b.Session(5<<counterBits|1) != nil {
		t.Error("a session was found that is not there")
	}
	b.self = math.MaxUint32
	if id := b.Register(first); Gateway(id) != b.self || b.Session(id) != first {
		t.Errorf("the gateway of %x is %d", id, Gateway(id))
	}
}

func TestASessionFollowsItsTravelerWithoutMissingASnapshot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		_, gateway, east, west, session := trio(t)
		id := gateway.Register(session)
		viewer := gateway.admit(t, id, host.Handover{})
		flush(session)
		for _, next := range []struct {
			*node
			name string
		}{{east, "east"}, {west, "west"}, {east, "east"}, {gateway, "harbour"}, {west, "west"}} {
			left := viewer
			viewer = next.admit(t, id, left.Handover)
			heard, snapshots := "", 0
			for range 60 {
				gateway.tick()
				east.tick()
				west.tick()
				time.Sleep(time.Second / 60)
				stream, count := flush(session)
				heard, snapshots = heard+stream, snapshots+count
			}
			if !strings.Contains(heard, next.name) || snapshots != 30 || left.Open() || !viewer.Open() {
				t.Fatalf("in %s the client had %d snapshots and %q; open: %v before, %v now", next.name, snapshots, heard, left.Open(), viewer.Open())
			}
		}

		time.Sleep(time.Minute)
		if count(&east.standIns) != 0 || count(&west.standIns) != 1 || !viewer.Open() {
			t.Errorf("%d stand-ins are left behind, and %d in use", count(&east.standIns), count(&west.standIns))
		}
		east.Session(id).Close("You have been banned.", false)
		settle()
		if stream, _ := flush(session); !strings.Contains(stream, "banned") || viewer.Open() || count(&east.standIns)+count(&west.standIns) != 0 {
			t.Errorf("after a third node's goodbye the client heard %q; open: %v", stream, viewer.Open())
		}
	})
}

func TestEachSideLetsGoOfANodeThatIsCutOff(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		network, gateway, east, _, session := trio(t)
		viewer := east.admit(t, gateway.Register(session), host.Handover{})
		settle()
		network.Cut(2)
		time.Sleep(1500 * time.Millisecond)
		if stream, _ := flush(session); !strings.Contains(stream, "your room has gone") || viewer.Open() || count(&east.standIns) != 0 {
			t.Errorf("the client heard %q; open: %v", stream, viewer.Open())
		}
	})
}

func TestTheStandInOfASessionThatIsGoneCloses(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		_, gateway, east, _, session := trio(t)
		id := gateway.Register(session)
		gateway.Unregister(id)
		start := time.Now()
		ended, orphan := east.admit(t, id, host.Handover{}), east.admit(t, 99<<counterBits|1, host.Handover{})
		if time.Since(start) != 0 {
			t.Error("the tick waited")
		}
		if settle(); ended.Open() {
			t.Error("an ended session is open")
		}
		if time.Sleep(time.Second); orphan.Open() || count(&east.standIns) != 0 {
			t.Error("a dead gateway's session is open")
		}
		east.mesh.Close()
		if east.Close(); east.Session(id) != nil {
			t.Error("a closed switchboard made a stand-in")
		}
	})
}
