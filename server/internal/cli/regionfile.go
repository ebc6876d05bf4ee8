package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/atlas"
)

// The journal keeps each region's file as it was written, and a portable one that needs no other file.
const (
	regionFolder   = "regions"
	portableSuffix = ".portable.json"
)

type portableRegion struct {
	Format         int             `json:"format"`
	Region         string          `json:"region"`
	MaxActiveRooms int             `json:"maxActiveRooms,omitempty"`
	Worlds         []portableWorld `json:"worlds"`
}

type portableWorld struct {
	ID        string   `json:"id"`
	Name      string   `json:"name,omitempty"`
	Release   string   `json:"release"`
	Instances int      `json:"instances"`
	PlayerCap int      `json:"playerCap"`
	Nodes     []string `json:"nodes,omitempty"`
	Access    string   `json:"access,omitempty"`
}

// portable names each world by its release, as an atlas that is not attached yet has them.
func portable(region *assets.Region, layout *atlas.Atlas) ([]byte, error) {
	file := portableRegion{Format: 1, Region: region.ID, MaxActiveRooms: region.MaxActiveRooms}
	for _, w := range region.Worlds {
		release := layout.Site(atlas.RoomID(region.ID, w.ID, 1)).Runs().Hash
		entry := portableWorld{ID: w.ID, Name: w.Name, Release: release, Instances: w.Instances, PlayerCap: w.PlayerCap, Nodes: w.Nodes}
		if w.NoGuests {
			entry.Access = "invited"
		}
		file.Worlds = append(file.Worlds, entry)
	}
	text, err := json.MarshalIndent(file, "", "  ")
	return append(text, '\n'), err
}

// keepRegionFiles puts them where a backup finds them. The binary's own worlds need none.
func (c *regionFlags) keepRegionFiles(ctx context.Context, region *assets.Region, layout *atlas.Atlas, store *journal.Store) error {
	var written, made []byte
	var readErr, makeErr error
	if c.Config != "" {
		written, readErr = os.ReadFile(c.Config)
	}
	if c.Config != "" || len(c.World) > 0 {
		made, makeErr = portable(region, layout)
	}
	if err := errors.Join(readErr, makeErr); err != nil {
		return err
	}
	keep := func(suffix string, text []byte) error {
		name := path.Join(regionFolder, region.ID+suffix)
		if text == nil {
			return store.DeleteDocument(ctx, name)
		}
		return store.PutDocument(ctx, name, text)
	}
	return errors.Join(keep(".json", written), keep(portableSuffix, made))
}

// writeRegionFiles puts a restored journal's in the data folder.
func (c *restoreCommand) writeRegionFiles(ctx context.Context, env Env) (err error) {
	store, err := journal.Open(ctx, c.shared())
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, store.Close()) }()
	files, err := store.Documents(ctx, regionFolder+"/")
	for _, file := range files {
		name := filepath.Join(c.Data, regionFolder, filepath.Base(file.Name))
		if _, err := os.Lstat(name); err == nil && !c.Overwrite {
			return fmt.Errorf("%s exists", name)
		}
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, file.Data, 0o600)); err != nil {
			return err
		}
		if strings.HasSuffix(name, portableSuffix) {
			fmt.Fprintf(env.Stdout, "To serve its worlds with no other file, add: --config %s\n", name)
		}
	}
	return err
}
