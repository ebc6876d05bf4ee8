package node

import (
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/wayfare/wayfare/ecs"
	authored "github.com/wayfare/wayfare/server/game"
	"github.com/wayfare/wayfare/server/internal/plug"
)

func TestAnAuthorsFaultCostsOneRoomAndIsNamed(t *testing.T) {
	for want, hangs := range map[string]bool{"panic in the hook OnConnect: a bug": false, "it has hung in the system laps": true} {
		inTheYard(t, 2, func(t *testing.T, y *yard) {
			var armed atomic.Bool
			asleep := make(chan struct{})
			defer close(asleep)
			opened, err := plug.Open(&authored.Game{
				OnConnect: func(r *authored.Room, traveler ecs.Entity) {
					if armed.Store(r.PlayerName(traveler) == "ada"); armed.Load() && !hangs {
						panic("a bug")
					}
				},
				Systems: []authored.System{{Name: "laps", Run: func(r *authored.Room) {
					if armed.Load() && r.Name() == "yard:1" {
						<-asleep
					}
				}}},
			})
			y.must(err)
			y.Games = opened.Makers()
			bo := y.admit(secondYard, "bo", false)
			y.wait(time.Second)
			ada := y.admit(firstYard, "ada", false)
			if y.wait(6 * time.Second); !strings.Contains(ada.told(), "start again from its last save") || bo.told() != "" || !y.written.has(want) {
				t.Errorf("Ada was told %q, and Bo %q; the log should say %q", ada.told(), bo.told(), want)
			}
		})
	}
}
