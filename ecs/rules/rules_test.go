package rules_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/ecs/rules"
	"github.com/wayfare/wayfare/internal/sim"
)

func TestABadDeclarationIsExplained(t *testing.T) {
	many := func(n int, declare func(r *rules.Rules, name string)) func(*rules.Rules) {
		return func(r *rules.Rules) {
			for i := range n {
				declare(r, fmt.Sprint("n", i))
			}
		}
	}
	type laps struct {
		Times []float32 `max:"3"`
	}
	for want, declare := range map[string]func(*rules.Rules){
		`the component "a b": a name has 1 to 32`:          func(r *rules.Rules) { rules.Declare[int](r, "a b", 0) },
		`the component "old": the name is taken`:           func(r *rules.Rules) { rules.Declare[int](r, "old", 0); rules.Declare[int](r, "new", 0, "old") },
		`the component "c": field Name: a string needs`:    func(r *rules.Rules) { rules.Declare[struct{ Name string }](r, "c", 0) },
		`the component "c": only a message can hold`:       func(r *rules.Rules) { rules.Declare[laps](r, "c", rules.Saved) },
		`the component "c": it cannot be both`:             func(r *rules.Rules) { rules.Declare[int](r, "c", rules.Public|rules.Private) },
		`the component "c": a room's component can only`:   func(r *rules.Rules) { rules.DeclareRoom[int](r, "c", rules.Private) },
		`"c": it takes 4100 bytes, and the most is 4096`:   func(r *rules.Rules) { rules.Declare[[1025]int32](r, "c", rules.Saved) },
		`Public components ["c"] are 1 and take 260 bytes`: func(r *rules.Rules) { rules.Declare[[65]int32](r, "c", rules.Public) },
		`the room's Public components can take`:            func(r *rules.Rules) { rules.DeclareRoom[[8000]int32](r, "c", rules.Public) },
		`the message "m": chan int cannot be held`:         func(r *rules.Rules) { rules.NewMessage[chan int](r, "m") },
		`are 17 and take 0 bytes, and the most is 16`:      many(17, func(r *rules.Rules, name string) { rules.Declare[struct{}](r, name, rules.Predicted) }),
		`the button "n16": a game can have at most 16`:     many(17, func(r *rules.Rules, name string) { r.Button(name) }),
		`the axis "n4": a game can have at most 4`:         many(5, func(r *rules.Rules, name string) { r.Axis(name, "", "") }),
		`"b": there is no key "f" (did you mean "KeyF"?)`:  func(r *rules.Rules) { r.Button("b", "Space", "f") },
		`no key "Shift" (did you mean "ShiftLeft"?)`:       func(r *rules.Rules) { r.Button("b", "Shift") },
		`"a": there is no key "Mouse1"; allowed: a Key`:    func(r *rules.Rules) { r.Axis("a", "", "Mouse1") },
		`the names of all that clients share take`:         many(400, func(r *rules.Rules, name string) { rules.NewMessage[int](r, name) }),
	} {
		r := rules.New()
		if declare(r); r.Err() == nil || !strings.Contains(r.Err().Error(), want) {
			t.Errorf("got %v, want %s", r.Err(), want)
		}
	}
}

func TestTheMostComponentsFitBesideTheEngines(t *testing.T) {
	r := rules.New()
	r.Button("b", "KeyA", "KeyZ", "Digit0", "Numpad9", "F1", "F24", "Backquote", "ArrowUp")
	for i := range 16 {
		rules.Declare[[2]int32](r, fmt.Sprint("shared", i), rules.Public|rules.Predicted)
		rules.Declare[[2]int32](r, fmt.Sprint("own", i), rules.Private)
	}
	if err := r.Err(); err != nil {
		t.Fatal(err)
	}
	for _, a := range []sim.Audience{sim.Everyone, sim.Owner, sim.Predictor} {
		if n := len(sim.NewReplica(r).Layout(a).Components); n > 32 {
			t.Errorf("audience %d has %d components, and a mask has 32 bits", a, n)
		}
	}
}

func TestMisusePanicsWithItsCause(t *testing.T) {
	r := rules.New()
	score, stranger := rules.Declare[int](r, "score", 0), rules.Declare[int](rules.New(), "stranger", 0)
	replica := sim.NewReplica(r)
	for want, misuse := range map[string]func(){
		`the button "late" is declared after`:  func() { r.Button("late") },
		"a client cannot change score":         func() { score.Set(replica, ecs.Entity{}, 1) },
		"as Game.Rules or to browser.Run":      func() { rules.New().Button("b").Held(replica, ecs.Entity{}) },
		"stranger was declared in other rules": func() { stranger.Get(replica, ecs.Entity{}) },
	} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("got %s, want %s", got, want)
				}
			}()
			misuse()
		}()
	}
}

func TestAnEnvelopeOpensOnlyAsItsOwnMessage(t *testing.T) {
	r := rules.New()
	bid, ask, flood := rules.NewMessage[int](r, "bid"), rules.NewMessage[int](r, "ask"), rules.NewMessage[[20000]int8](r, "flood")
	w := sim.NewReplica(r)
	e, err := bid.Pack(w, 300)
	if got, ok := bid.Unpack(w, e); err != nil || !ok || got != 300 {
		t.Errorf("got %d, %v, %v", got, ok, err)
	}
	if _, ok := ask.Unpack(w, e); ok {
		t.Error("a bid opens as an ask")
	}
	if _, ok := bid.Unpack(w, rules.Envelope{Name: e.Name, Data: e.Data[:2]}); ok {
		t.Error("half a bid opens")
	}
	if _, err := flood.Pack(w, [20000]int8{}); err == nil || !strings.Contains(err.Error(), "the most is 32768") {
		t.Errorf("got %v", err)
	}
}
