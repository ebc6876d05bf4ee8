package game_test

import (
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/ecs/rules"
	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/physics"
	"github.com/wayfare/wayfare/server/game"
	"github.com/wayfare/wayfare/server/gametest"
)

func seated(p *gametest.Player) bool { return p.Sees().Self.Vehicle != 0 }

func TestAPressCanBeRefused(t *testing.T) {
	t.Parallel()
	var d diary
	locked := true
	s := gametest.Start(t, gametest.Config{RoundTrip: 150 * time.Millisecond, Game: &game.Game{
		Worlds: yardAndHall(cart),
		MaySit: func(r *game.Room, who, _ ecs.Entity) error {
			if r.PlayerName(who) == "eve" {
				return errors.New("that is not your cart")
			}
			return nil
		},
		OnInteract: func(_ *game.Room, _ ecs.Entity, action game.Action, _ ecs.Entity) error {
			if action == game.ActionStand && locked {
				return errors.New("stay in your seat")
			}
			return nil
		},
		OnSeat: func(r *game.Room, who, what ecs.Entity, seated bool) {
			d.note(r, r.PlayerName(who), " ", r.Key(what)[:4], " ", seated)
		},
	}})
	ada, eve := s.Join("ada"), s.Join("eve")
	eve.Interact()
	ada.Interact()
	if seated(eve) || !eve.WasTold("that is not your cart") || !seated(ada) {
		t.Fatalf("eve is seated: %v, and was told %q; ada is seated: %v", seated(eve), eve.Told(), seated(ada))
	}
	d.expect(t, "two presses", "yard:1 ada cart true")

	ada.Interact()
	ada.Press(netcode.Jump)
	if s.Tick(gametest.Second); !seated(ada) || !slices.Equal(ada.Told(), []string{"stay in your seat", "stay in your seat"}) {
		t.Fatalf("ada is seated: %v, and was told %q", seated(ada), ada.Told())
	}
	locked = false
	ada.Interact()
	d.expect(t, "standing up", "yard:1 ada cart false")
}

func TestTwoWhoBoardAtOnceAreEachAskedAboutTheirOwnSeat(t *testing.T) {
	t.Parallel()
	var actions []game.Action
	s := gametest.Start(t, gametest.Config{Game: &game.Game{
		Worlds: yardAndHall(cart),
		OnInteract: func(_ *game.Room, _ ecs.Entity, action game.Action, _ ecs.Entity) error {
			actions = append(actions, action)
			return nil
		},
	}})
	ada, bob := s.Join("ada"), s.Join("bob")
	s.Restart() // Their clocks now agree.
	ada.Press(netcode.Interact)
	bob.Press(netcode.Interact)
	if s.Tick(gametest.Second); !seated(ada) || !seated(bob) || !slices.Equal(actions, []game.Action{game.ActionDrive, game.ActionRide}) {
		t.Errorf("seated: %v and %v, after the actions %v", seated(ada), seated(bob), actions)
	}
}

func TestSensorsReachTheGame(t *testing.T) {
	t.Parallel()
	var d diary
	s := gametest.Start(t, gametest.Config{Game: &game.Game{
		Worlds:   yardAndHall(fields{"id": "gate", "box": []int{1, 2, 4}, "position": []int{4, 1, 0}, "sensor": true}),
		OnSensor: func(r *game.Room, _, who ecs.Entity, entered bool) { d.note(r, r.PlayerName(who), " ", entered) },
	}})
	ada := s.Join("ada")
	ada.GoTo(4, 0)
	d.expect(t, "walking in", "yard:1 ada true")
	ada.GoTo(8, 0)
	d.expect(t, "walking on", "yard:1 ada false")
}

func TestMessagesAndButtonsGoBothWays(t *testing.T) {
	t.Parallel()
	type line struct {
		Text string `max:"40"`
	}
	shared := rules.New()
	chat := rules.NewMessage[line](shared, "chat")
	s := gametest.Start(t, gametest.Config{RoundTrip: 150 * time.Millisecond, Loss: 0.05, Game: &game.Game{
		Rules: shared, Worlds: yardAndHall(),
		Messages: []game.Handler{game.Handle(chat, func(r *game.Room, from ecs.Entity, said line) {
			if err := game.Broadcast(r, chat, line{r.PlayerName(from) + ": " + said.Text}); err != nil {
				t.Error(err)
			}
		})},
		OnJoin: func(r *game.Room, v game.Visit) {
			r.To(v.Entity).Button("ready", "Ready")
			if err := r.Hold(v.Entity, "Ready?"); err != nil {
				t.Error(err)
			}
		},
		OnPress: func(r *game.Room, who ecs.Entity, button string) {
			r.Release(who)
			if err := game.Send(r, chat, who, line{button}); err != nil {
				t.Error(err)
			}
		},
	}})
	ada, bob := s.Join("ada"), s.Join("bob")
	s.Until("the button", func() bool { return ada.Button("ready") == "Ready" })
	ada.Choose("cheat")
	ada.Choose("ready")
	if err := chat.Send(ada, line{"hello"}); err != nil {
		t.Fatal(err)
	}
	s.Tick(2 * gametest.Second)
	if a, b := gametest.Received(ada, chat), gametest.Received(bob, chat); !slices.Equal(a, []line{{"ready"}, {"ada: hello"}}) || !slices.Equal(b, a[1:]) {
		t.Errorf("ada got %v, and bob %v", a, b)
	}
	ada.GoTo(3, 0) // She is no longer held.
}

func TestASkillOfTheGamesOwn(t *testing.T) {
	t.Parallel()
	var used []physics.Vec3
	s := gametest.Start(t, gametest.Config{Game: &game.Game{
		Worlds: []game.World{game.NewWorld("moor").Set("terrain", fields{}).Add("skills", fields{"id": "dig", "brush": fields{"type": "crater", "radius": 2, "depth": 1}})},
		Skills: []game.Skill{{ID: "flare", Range: 10, Cooldown: time.Minute, Use: func(_ *game.Room, _ ecs.Entity, at physics.Vec3) error {
			if at.X < 0 {
				return errors.New("not to the west")
			}
			used = append(used, at)
			return nil
		}}},
	}})
	ada := s.Join("ada")
	if l := ada.Sees().Level; l.Skill("dig") == nil || l.Skill("flare") == nil {
		t.Fatalf("the player is offered %v", l.Skills)
	}
	for _, x := range []float32{20, -5, 5, 6} {
		ada.Use("flare", x, 0)
	}
	s.Tick(gametest.Second)
	if len(used) != 1 || used[0].X != 5 || !ada.WasTold("it reaches 10 m") || !ada.WasTold("not to the west") || !ada.WasTold("it is ready again in") {
		t.Errorf("it was used at %v, and ada was told %q", used, ada.Told())
	}
}
