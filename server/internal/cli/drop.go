package cli

import (
	"context"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"strings"

	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/atlas"
)

// confirmDrops refuses a region file that leaves out rooms with travelers in them, unless
// --drop-rooms names them or has before. Without a region file it only warns.
func (c *regionFlags) confirmDrops(ctx context.Context, layout *atlas.Atlas, store *journal.Store, log *slog.Logger) error {
	stored, err := store.StoredRooms(ctx, atlas.Prefix(layout.Region))
	if err != nil {
		return err
	}
	marks, missing := map[journal.RoomID]bool{}, []journal.RoomID(nil)
	for room, marked := range stored {
		if listed := layout.Site(room) != nil; listed && marked {
			marks[room] = false
		} else if !listed && !marked {
			missing = append(missing, room)
		}
	}
	var census map[journal.RoomID]int
	if len(missing) > 0 {
		if census, err = store.Census(ctx); err != nil {
			return err
		}
	}
	unconfirmed := map[string]int{}
	for _, room := range missing {
		if c.drops(room) {
			marks[room] = true
		} else if census[room] > 0 {
			unconfirmed[atlas.ShortName(room)] = census[room]
		}
	}
	switch names := slices.Sorted(maps.Keys(unconfirmed)); {
	case len(names) == 0:
	case c.Config == "":
		log.Info("travelers wait in rooms that are not being served", "rooms", strings.Join(names, ","))
	default:
		return c.dropRefusal(names, unconfirmed)
	}
	return store.MarkDropped(ctx, marks)
}

func (c *regionFlags) drops(room journal.RoomID) bool {
	short := atlas.ShortName(room)
	world, _, _ := strings.Cut(short, ":")
	return slices.ContainsFunc(c.DropRooms, func(name string) bool { return name == world || name == short || name == string(room) })
}

func (c *regionFlags) dropRefusal(names []string, travelers map[string]int) error {
	var list strings.Builder
	for _, name := range names {
		fmt.Fprintf(&list, "  %s holds %s\n", name, counted(travelers[name], "traveler"))
	}
	return fmt.Errorf("%s leaves out rooms that travelers are in:\n%sPut them back, or confirm with --drop-rooms %s\n"+
		"Nothing is deleted: the travelers can return once their rooms do",
		c.Config, list.String(), strings.Join(slices.Concat(c.DropRooms, names), ","))
}

func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
