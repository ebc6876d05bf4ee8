package schema

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
	"github.com/tailscale/hujson"
)

// The most that a message repeats of a text, and of a list of choices.
const (
	maxQuoted = 80
	maxListed = 40
)

// Quote makes a text from a file safe to show: short, and on one line.
func Quote(text string) string { return strconv.Quote(shorten(text)) }

func shorten(text string) string {
	count := 0
	for offset := range text {
		if count++; count > maxQuoted {
			return text[:offset] + "..."
		}
	}
	return text
}

// Alternatives ends a message about an unknown name, with the nearest of the
// known ones and a list of them.
func Alternatives(name string, known []string) string {
	return suggestion(name, known) + "; allowed: " + listChoices(known)
}

// suggestion names the nearest choice, if it has anything in common with name.
func suggestion(name string, choices []string) string {
	// Searching long lists would make a file full of mistakes take quadratic time.
	const maxSearched = 1000
	const maxDifference = 0.61
	name = strings.ToLower(shorten(name))
	nearest, least := "", maxDifference
	for _, choice := range choices[:min(len(choices), maxSearched)] {
		if d := difference(name, strings.ToLower(choice)); d < least {
			nearest, least = choice, d
		}
	}
	if nearest == "" {
		return ""
	}
	return fmt.Sprintf(" (did you mean %q?)", nearest)
}

// difference is the share of the longer text that differs. It is halved for an
// abbreviation, so that "pos" finds "position".
func difference(name, choice string) float64 {
	longer := max(utf8.RuneCountInString(name), utf8.RuneCountInString(choice), 1)
	share := float64(levenshtein.ComputeDistance(name, choice)) / float64(longer)
	if len(name) > 1 && strings.HasPrefix(choice, name) {
		return share / 2
	}
	return share
}

func listChoices(choices []string) string {
	switch {
	case len(choices) == 0:
		return "none, as there are none"
	case len(choices) > maxListed:
		return fmt.Sprintf("%s and %d more", strings.Join(choices[:maxListed], ", "), len(choices)-maxListed)
	default:
		return strings.Join(choices, ", ")
	}
}

func describe(value *hujson.Value) string {
	switch value.Value.Kind() {
	case '{':
		return "an object"
	case '[':
		return "a list"
	case '"':
		return Quote(textOf(value))
	default:
		return shorten(textOf(value))
	}
}

// String says which values are allowed.
func (s *shape) String() string {
	if s.whole != nil {
		return s.whole.String()
	}
	switch s.kind {
	case kindNumber:
		return "a number from " + span(s.Min, s.Max)
	case kindInteger:
		if s.Min == s.Max {
			return span(s.Min, s.Max)
		}
		return "a whole number from " + span(s.Min, s.Max)
	case kindText:
		if s.Form != "" {
			return s.Form
		}
		return `"` + strings.Join(s.Choices, `", "`) + `"`
	case kindBool:
		return "true or false"
	case kindNull:
		return "null"
	case kindList:
		return fmt.Sprintf("a list of %s values, each %v", span(float64(s.minCount), float64(s.maxCount)), s.element)
	case kindMap:
		return fmt.Sprintf("an object of up to %d names, each with %v", s.maxCount, s.element)
	case kindObject:
		return "an object"
	case kindEither:
		return fmt.Sprintf("%v, or %v", s.options[0], s.options[1])
	default:
		return "an object with " + strings.Join(s.fieldNames(), ", ")
	}
}

func span(least, greatest float64) string {
	text := strconv.FormatFloat(least, 'f', -1, 64)
	if greatest != least {
		text += " to " + strconv.FormatFloat(greatest, 'f', -1, 64)
	}
	return text
}

func plural(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", count, noun)
}
