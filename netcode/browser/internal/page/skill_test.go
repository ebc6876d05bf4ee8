package page_test

import (
	"encoding/json"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/netcode/browser/internal/page"
	"github.com/wayfare/wayfare/physics"
)

func TestSkillsHaveThePagesShapes(t *testing.T) {
	at := physics.Vec3{X: 1, Y: 2, Z: 3}
	world := &level.Level{Camera: level.Chase, Skills: []level.Skill{
		{ID: "a", Label: "Blast", Range: 40, Cooldown: 2, Brush: level.Brush{Radius: 3}},
		{ID: "b", Brush: level.Brush{Kind: level.Raise}},
	}}
	for want, got := range map[string]page.Object{
		`{"type":"cast","number":7,"skill":"a","caster":"k","from":[0,0,0],"at":[1,2,3]}`: page.Event(
			netcode.Cast{Number: 7, Skill: "a", Caster: "k", At: at}),
		`{"type":"impact","number":7,"skill":"a","at":[1,2,3],"radius":3}`: page.Event(
			netcode.Impact{Number: 7, Skill: "a", At: at, Radius: 3}),
		`{"type":"refused","skill":"a","reason":"Too far."}`: page.Event(netcode.Refused{Skill: "a", Reason: "Too far."}),
		`{"type":"level","release":"","level":{"objects":[],"doorways":[],"camera":"chase","skills":[
		  {"id":"a","label":"Blast","range":40,"cooldown":2,"radius":3,"blasts":true},
		  {"id":"b","label":"","range":0,"cooldown":0,"radius":0,"blasts":false}]}}`: firstEvent(
			"level", netcode.Scene{Room: "r", Level: world}),
	} {
		requireCrossable(t, got)
		encoded, err := json.Marshal(got)
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(parse(t, []byte(want)), parse(t, encoded)); diff != "" {
			t.Error(diff)
		}
	}
}
