package sim

import (
	"iter"
	"strings"
)

// Names is a set, in the order in which it grew: a traveler's
// keepsakes, or a room's flags. Each name is followed by a newline.
type Names string

// All yields the names, oldest first.
func (n Names) All() iter.Seq[string] {
	return func(yield func(string) bool) {
		for rest := string(n); rest != ""; {
			var name string
			if name, rest, _ = strings.Cut(rest, "\n"); !yield(name) {
				return
			}
		}
	}
}

// Has reports whether the name is in the set.
func (n Names) Has(name string) bool {
	for other := range n.All() {
		if other == name {
			return true
		}
	}
	return false
}

// Len returns how many names there are.
func (n Names) Len() int { return strings.Count(string(n), "\n") }

// isWhole is false if the last name lacks its newline, and so would run into the next.
func (n Names) isWhole() bool { return n == "" || n[len(n)-1] == '\n' }

// with returns the set with a name added, unless that is empty.
func (n Names) with(name string) Names {
	if name == "" || n.Has(name) {
		return n
	}
	return n + Names(name) + "\n"
}

func (n Names) without(name string) Names {
	return Names(strings.Replace("\n"+string(n), "\n"+name+"\n", "\n", 1)[1:])
}
