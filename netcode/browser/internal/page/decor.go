package page

import "github.com/wayfare/wayfare/assets/level"

func describeDecor(d *level.Decor) Object {
	return Object{
		"image": d.Image, "repeat": d.Repeat, "sign": d.Sign, "roof": d.Roof,
		"light": Object{"color": d.Light.Color, "range": d.Light.Range, "strength": d.Light.Strength},
	}
}

func describeGoals(goals []level.Goal) (described []any) {
	for _, g := range goals {
		goal := Object{"text": g.Text, "keepsake": g.Keepsake, "item": g.Item, "seated": g.Seated}
		if g.Marked {
			goal["position"] = triple(g.At)
		}
		described = append(described, goal)
	}
	return described
}
