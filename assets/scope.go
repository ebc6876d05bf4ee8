package assets

import "github.com/wayfare/wayfare/assets/level"

// compileScopes marks the fleet among the compiled objects, which are parallel to their files.
// What is joined to something has its scope, or it would be held by a thing in another room.
func compileScopes(files []*objectFile, objects []level.Object) {
	byID := make(map[string]int, len(objects))
	for i := range objects {
		byID[objects[i].ID] = i
	}
	for i, f := range files {
		leader := i
		for range maxChain {
			if j := objects[leader].Joint; j != nil && j.To != "" {
				leader = byID[j.To]
			}
		}
		first := &objects[leader]
		objects[i].Fleet = files[leader].Scope == "fleet" && (first.Vehicle != nil || first.Item != nil)
		switch {
		case !f.Has("scope") || !f.Sound("scope") || objects[i].Fleet == (f.Scope == "fleet"):
		case leader != i:
			f.At("scope").Reportf("differs from that of %q, to which it is joined; allowed: none, as what is joined shares one scope", first.ID)
		default:
			f.At("scope").Reportf(`"fleet" is for a vehicle or an item; allowed here: "room"`)
		}
	}
}
