package room

import (
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/wayfare/wayfare/internal/host"
)

// The limits of a board. A player sees two: the room's and their own. Both together fit one message.
const (
	maxLabels, maxButtons = 16, 8
	maxCaptionID          = 64
	maxShownText          = 1000
)

// board is lasting labels and buttons.
type board struct {
	host.Board
	edition uint64 // Rises with each change.
}

// set shows, changes or, with no text, removes one of a list's captions.
func (b *board) set(list *[]host.Caption, noun string, limit int, c host.Caption) error {
	if c.ID == "" || len(c.ID) > maxCaptionID || !utf8.ValidString(c.ID) {
		return fmt.Errorf("a %s's id must be 1 to %d bytes of UTF-8", noun, maxCaptionID)
	}
	if err := checkShownText(c.Text); err != nil {
		return fmt.Errorf("the %s %q: %w", noun, c.ID, err)
	}
	switch i := indexOfCaption(*list, c.ID); {
	case i < 0 && c.Text == "", i >= 0 && (*list)[i] == c:
		return nil
	case c.Text == "":
		*list = slices.Delete(*list, i, i+1)
	case i >= 0:
		(*list)[i] = c
	case len(*list) >= limit:
		return fmt.Errorf("the %s %q is one more than the %d that can be shown: remove one by giving it no text", noun, c.ID, limit)
	default:
		*list = append(*list, c)
	}
	b.edition++
	return nil
}

func checkShownText(text string) error {
	if len(text) > maxShownText || !utf8.ValidString(text) {
		return fmt.Errorf("text must be at most %d bytes of UTF-8", maxShownText)
	}
	return nil
}

func indexOfCaption(list []host.Caption, id string) int {
	return slices.IndexFunc(list, func(c host.Caption) bool { return c.ID == id })
}

// overlay fills into with the common captions and a player's own, which replace those of the same id.
func overlay(into, common, own []host.Caption) []host.Caption {
	into = append(into[:0], common...)
	for _, c := range own {
		if i := indexOfCaption(common, c.ID); i >= 0 {
			into[i] = c
		} else {
			into = append(into, c)
		}
	}
	return into
}
