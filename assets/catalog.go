package assets

import (
	"github.com/wayfare/wayfare/assets/internal/schema"
)

// Catalog is the worlds that a program has without reading a file. The zero value has the built-in ones.
type Catalog struct {
	// Library finds those that a region names by their releases.
	Library Library
	// Worlds are the program's own. A region's "builtin" names them by their ids, and they hide built-in ones.
	Worlds []Source
}

// DefaultRegion is like the function, with the program's own worlds in place of the built-in ones, if it has any.
func (c Catalog) DefaultRegion() (*Region, error) {
	if len(c.Worlds) == 0 {
		return DefaultRegion()
	}
	region, _, err := c.ownRegion()
	return region, err
}

// CheckWorlds is [Catalog.DefaultRegion] for a program with worlds of its own, and demands of them all that [Check] does.
func (c Catalog) CheckWorlds() (*Region, error) {
	region, l, err := c.ownRegion()
	if err != nil || l == nil {
		return region, err
	}
	for _, w := range l.linked {
		l.checkClearance(w)
	}
	return finish(l, region)
}

func (c Catalog) ownRegion() (region *Region, used *loader, err error) {
	names, next := make([]string, len(c.Worlds)), 0
	for i, source := range c.Worlds {
		names[i] = source.name()
	}
	region, err = localRegion(names, func(l *loader, _ string) *world {
		used, next = l, next+1
		return c.compile(l, c.Worlds[next-1])
	})
	return region, used, err
}

// LoadRegion reads a region file, and compiles or finds its worlds.
func (c Catalog) LoadRegion(path string) (*Region, error) {
	return load(path, kindRegion, func(l *loader, root schema.Node) *Region {
		c.stock(l)
		return l.region(root)
	})
}

// stock gives a loader the catalog's worlds, whose problems become its own.
func (c Catalog) stock(l *loader) {
	l.library, l.own = c.Library, map[string]func() *world{}
	for _, source := range c.Worlds {
		if w := c.compile(l, source); w != nil {
			l.own[w.level.ID] = func() *world { return w }
		}
	}
}
