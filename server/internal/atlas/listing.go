package atlas

// World returns the id of the site's world in its region.
func (s *Site) World() string { return s.world.id }

// Rooms returns the region's sites, and which of them this is. The slice is shared.
func (s *Site) Rooms() (sites []*Site, here int) { return s.atlas.Sites, s.roomIndex }

// Worlds returns the first site of each of the region's worlds, and which is of
// this one's world. The slice is shared.
func (s *Site) Worlds() (sites []*Site, here int) { return s.atlas.firsts, s.worldIndex }

// list gives a new site its place among the rooms and the worlds.
func (a *Atlas) list(site *Site) {
	if site.instance == 1 {
		a.firsts = append(a.firsts, site)
	}
	site.roomIndex, site.worldIndex = len(a.Sites), len(a.firsts)-1
}
