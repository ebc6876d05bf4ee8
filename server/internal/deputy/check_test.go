package deputy

import (
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/server/agent"
)

func TestIntentsAreCheckedBeforeAnythingChanges(t *testing.T) {
	nan := float32(math.NaN())
	d := New(nil, nil)
	for want, intent := range map[string]agent.Intent{
		`do is ""; allowed: follow, goto, interact, jump, steer, stop, turn, use, visit`: {},

		`do is "fly"`:                                 {Do: "fly"},
		"route is missing":                            {Do: agent.Follow},
		"at is missing":                               {Do: agent.Use, Skill: "crater"},
		"skill is missing":                            {Do: agent.Use, At: &agent.Point{}},
		"room is missing":                             {Do: agent.Visit},
		"room is out of range":                        {Do: agent.Visit, Room: strings.Repeat("x", 65)},
		"style is out of range; allowed: careful":     {Do: agent.Follow, Route: "r", Style: "wild"},
		"seconds is out of range; allowed: up to 2":   {Do: agent.Steer, Seconds: 2.01},
		"seconds is out":                              {Do: agent.Steer, Seconds: -1},
		"forward is out of range; allowed: -1 to 1":   {Do: agent.Steer, Forward: 1.5},
		"right is out of range":                       {Do: agent.Steer, Right: nan},
		"yaw is out of range":                         {Do: agent.Turn, Yaw: 1e9},
		"at is out of range":                          {Do: agent.GoTo, At: &agent.Point{Z: nan}},
		"stop takes no seconds; allowed: none":        {Do: agent.Stop, Seconds: 1},
		"follow takes no forward; allowed: route, st": {Do: agent.Follow, Route: "r", Forward: 1},
	} {
		if _, err := d.Intend(intent, 0); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", intent, err, want)
		}
	}
	if _, err := d.Intend(agent.Intent{Do: agent.Interact}, 0); !errors.Is(err, ErrNoRoom) {
		t.Errorf("got %v", err)
	}
	if number, err := d.Intend(agent.Intent{Do: agent.Stop}, 0); number != 1 || err != nil {
		t.Errorf("the first to be taken has the number %d, error %v", number, err)
	}
}

func TestEveryPromptHasAName(t *testing.T) {
	for action := sim.ActionTake; action <= sim.ActionLand; action++ {
		if prompts[action] == "" {
			t.Errorf("action %d has none", action)
		}
	}
}
