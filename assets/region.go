package assets

import (
	"cmp"
	"errors"

	"github.com/wayfare/wayfare/assets/internal/schema"
	"github.com/wayfare/wayfare/assets/level"
)

// Region is the set of worlds that a server hosts. Every route in it leads somewhere.
type Region struct {
	ID             string
	MaxActiveRooms int // 0: no limit
	Worlds         []RegionWorld
}

// RegionWorld is one world of a region.
type RegionWorld struct {
	ID, Name  string
	Level     *level.Level // its id, and its routes to itself, are ID, whatever its file says
	Release   string       // the hash by which the region names it, if it does; its rooms then stay as they are until upgraded
	Instances int          // its number of rooms
	PlayerCap int          // of each room
	Nodes     []string     // the names of those that may run its rooms; none: any
	NoGuests  bool         // only accounts that are invited may enter
}

type regionFile struct {
	schema.Node
	headerFile
	Region         worldID           `json:"region" required:"true"`
	MaxActiveRooms int               `json:"maxActiveRooms" range:"1 1000000"`
	Access         access            `json:"access"`
	Worlds         []regionWorldFile `json:"worlds" required:"true" count:"1 10000"`
}

type regionWorldFile struct {
	schema.Node
	ID        worldID     `json:"id" required:"true"`
	Name      label       `json:"name"`
	File      fileName    `json:"file"`
	Builtin   worldID     `json:"builtin"`
	Release   releaseHash `json:"release"`
	Instances int         `json:"instances" range:"1 100000" default:"2"`
	PlayerCap int         `json:"playerCap" range:"1 1024" default:"64"`
	Nodes     []nodeName  `json:"nodes" count:"1 100"`
	Access    access      `json:"access"`
}

// access says who may enter a world. Empty stands for the region's, and that for "open".
type access string

const invitedOnly access = "invited"

func (access) Rule() schema.Rule { return schema.Rule{Choices: []string{"open", string(invitedOnly)}} }

type nodeName string

func (nodeName) Rule() schema.Rule {
	return textRule(`[A-Za-z0-9_.-]{1,64}`, `a node's name: 1 to 64 ASCII letters, digits, "-", "_" and "."`)
}

// hosting returns the entry with its world, which is nil if that could not be had.
func (f *regionWorldFile) hosting(w *world, regionAccess access) RegionWorld {
	entry := RegionWorld{
		ID: string(f.ID), Name: string(f.Name), Release: string(f.Release), Instances: f.Instances, PlayerCap: f.PlayerCap,
		NoGuests: cmp.Or(f.Access, regionAccess) == invitedOnly,
	}
	if w != nil {
		entry.Name, entry.Level = cmp.Or(entry.Name, w.level.Name), w.level.Renamed(entry.ID)
	}
	names := uniqueIDs{}
	for i, name := range f.Nodes {
		names.claim(string(name), f.At("nodes").Index(i))
		entry.Nodes = append(entry.Nodes, string(name))
	}
	return entry
}

// maxRooms bounds the instances of all a region's worlds together.
const maxRooms = 100_000

// LoadRegion reads a region file and compiles its worlds. One that it names
// by its release is left without a level: see [Catalog.LoadRegion].
func LoadRegion(path string) (*Region, error) { return Catalog{}.LoadRegion(path) }

func (l *loader) region(root schema.Node) *Region {
	f := schema.Decode[regionFile](root)
	region := &Region{ID: string(f.Region), MaxActiveRooms: f.MaxActiveRooms}
	worlds, ids, rooms := atlas{}, uniqueIDs{}, 0
	var all []hosted
	for i := range f.Worlds {
		entry := &f.Worlds[i]
		id, w := string(entry.ID), hosted{world: l.regionWorld(entry), instances: entry.Instances}
		if entry.Builtin != "" && w.world != nil {
			w.world = w.among(id, f.Worlds)
		}
		if ids.claim(id, entry.At("id")) || id == "" {
			worlds[id] = w
		}
		all, rooms = append(all, w), rooms+entry.Instances
		region.Worlds = append(region.Worlds, entry.hosting(w.world, f.Access))
	}
	if rooms > maxRooms {
		f.At("worlds").Reportf("has %d instances in all; allowed: up to %d", rooms, maxRooms)
	}
	for _, w := range all {
		l.link(w, worlds)
	}
	return region
}

// regionWorld compiles the world from an entry's source, or returns nil.
func (l *loader) regionWorld(f *regionWorldFile) *world {
	if !f.Exists() {
		return nil
	}
	source := ""
	for _, name := range []string{"file", "builtin", "release"} {
		if f.Has(name) && source != "" {
			f.At(name).Reportf("conflicts with %s, as a world has one source; allowed: one of the two", source)
		} else if f.Has(name) {
			source = name
		}
	}
	switch {
	case f.File != "":
		return l.worldNamedBy(f.At("file"), f.File)
	case f.Builtin != "":
		return l.builtinAt(f.At("builtin"), string(f.Builtin))
	case f.Release != "":
		return l.published(f.At("release"), f.Release)
	case source == "":
		f.Reportf("has no source; allowed: one of file, builtin and release")
	}
	return nil
}

// DefaultRegion returns the region "local", with the built-in worlds. Each has
// 2 instances of 64 players.
func DefaultRegion() (*Region, error) { return localRegion(Builtins(), (*loader).builtin) }

// RegionOfWorlds is like [DefaultRegion], with the given world files instead.
func RegionOfWorlds(paths []string) (*Region, error) {
	if len(paths) == 0 {
		return nil, errors.New("a region needs at least one world file")
	}
	return localRegion(paths, func(l *loader, path string) *world { return l.worldAt(path, schema.Node{}) })
}

// localInstances is how many rooms each world has where no region file says.
const localInstances = 2

func localRegion(names []string, compile func(*loader, string) *world) (*Region, error) {
	const instances, playerCap = localInstances, 64
	var l loader
	region, worlds := &Region{ID: "local"}, atlas{}
	var all []hosted
	for _, name := range names {
		w := hosted{world: compile(&l, name), instances: instances}
		worlds.add(&l, w, Place{File: name})
		if w.world != nil {
			all = append(all, w)
			region.Worlds = append(region.Worlds, RegionWorld{
				ID: w.level.ID, Name: w.level.Name, Level: w.level, Instances: instances, PlayerCap: playerCap,
			})
		}
	}
	for _, w := range all {
		l.link(w, worlds)
	}
	return finish(&l, region)
}
