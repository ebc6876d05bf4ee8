package cli

import (
	"fmt"
	"testing"

	"github.com/wayfare/wayfare/assets/level"
)

func TestTheDifferenceBetweenReleasesIsWorded(t *testing.T) {
	var many []level.Object
	for i := range maxNamedObjects + 2 {
		many = append(many, level.Object{ID: fmt.Sprint(i)})
	}
	from := level.Level{Objects: []level.Object{{ID: "cart"}, {ID: "lamp"}}}
	for want, to := range map[string]level.Level{
		"resets cart; removes lamp":                                  {Objects: []level.Object{{ID: "cart", Mass: 1}}},
		"adds 0, 1, 2, 3, 4, 5, 6, 7 and 2 more; removes cart, lamp": {Objects: many},
		"changes the doorways; changes the terrain":                  {Objects: from.Objects, Doorways: []level.Doorway{{ID: "gate"}}, Terrain: &level.Terrain{Cell: 1}},
		"changes other settings":                                     {Objects: from.Objects, Name: "renamed"},
		"reorders the objects":                                       {Objects: []level.Object{{ID: "lamp"}, {ID: "cart"}}},
	} {
		if got := difference(&from, &to); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
