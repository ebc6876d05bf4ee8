package sandbox

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	lua "github.com/yuin/gopher-lua"
)

const (
	// maxNotes is how many different notes one box gives.
	maxNotes = 100
	// maxQuoted is how much of a script's word a message repeats.
	maxQuoted = 64
	// missPrice is what looking for a missing member costs, in instructions.
	missPrice = 20
)

// absent are the parts of Lua that an author may look for here.
var absent = strings.Fields(
	"os io require package module dofile loadfile load loadstring debug coroutine collectgarbage getfenv setfenv")

// advice is what a box remembers in order to explain a script's mistakes.
type advice struct {
	noted  map[string]bool
	misses [8]miss // The latest first. A call's arguments may miss too, between its own miss and the call.
}

// A miss is a look for a member that a module does not have.
type miss struct {
	where, module, name string
	table               *lua.LTable
}

// Note tells the author of a likely mistake, with its file and line, the first time that it is made.
func (b *Box) Note(format string, args ...any) {
	text := fmt.Sprintf(format, args...)
	if b.FirstTime(text) {
		b.config.Note(strings.TrimSpace(b.Where() + " " + text))
	}
}

// FirstTime reports whether a subject is yet to have its note, for one that takes work to word.
func (b *Box) FirstTime(subject string) bool {
	if b.config.Note == nil || b.noted[subject] || len(b.noted) >= 2*maxNotes {
		return false
	}
	b.noted[subject] = true
	return true
}

// Module makes a global table of functions. Probing it for a missing member gives nil and one note with the near
// misses, and calling that member is an error that lists the real ones.
func (b *Box) Module(name string, functions map[string]lua.LGFunction) *lua.LTable {
	t := b.L.NewTable()
	b.fill(t, functions)
	t.Metatable = b.metatable("__index", b.L.NewFunction(func(l *lua.LState) int {
		b.Spend(missPrice)
		member := plainText(l.Get(2))
		member = member[:min(len(member), maxQuoted)]
		copy(b.misses[1:], b.misses[:])
		b.misses[0] = miss{b.Where(), name, member, t}
		if b.FirstTime(name + "." + member) {
			b.Note("%s has no member %q%s", name, member, Suggest(member, Members(t)))
		}
		return 0
	}))
	b.L.SetGlobal(name, t)
	return t
}

// fill goes in order of name, which becomes the order of pairs.
func (b *Box) fill(t *lua.LTable, functions map[string]lua.LGFunction) {
	for _, name := range slices.Sorted(maps.Keys(functions)) {
		t.RawSetString(name, b.L.NewFunction(functions[name]))
	}
}

// Members returns the names in a table, sorted.
func Members(t *lua.LTable) []string {
	var names []string
	for key := range Entries(t) {
		if name, ok := key.(lua.LString); ok && len(name) <= maxQuoted && len(names) < maxNotes {
			names = append(names, string(name))
		}
	}
	slices.Sort(names)
	return names
}

func (b *Box) openAdvice() {
	b.noted = map[string]bool{}
	b.L.SetMetatable(lua.LNil, b.metatable("__call", b.L.NewFunction(b.callNil)))
	b.L.G.Global.Metatable = b.metatable("__index", b.L.NewFunction(func(l *lua.LState) int {
		if name, ok := l.Get(2).(lua.LString); ok && slices.Contains(absent, string(name)) {
			b.Spend(missPrice)
			b.Note("there is no %s: a script is one file, with no access to files, the network or a clock", string(name))
		}
		return 0
	}))
}

// callNil explains a call of nil. The VM knows the name that was called, except in a tail call.
func (b *Box) callNil(l *lua.LState) int {
	where, name := b.Where(), ""
	if frame, ok := l.GetStack(0); ok {
		if _, err := l.GetInfo("n", frame, lua.LNil); err == nil && !strings.ContainsAny(frame.Name, "(<? ") {
			name = frame.Name
		}
	}
	for _, m := range b.misses {
		if m.table != nil && (m.name == name || name == "" && m.where == where) {
			members := Members(m.table)
			b.Fail("%s has no function %q%s. Its members are %s",
				m.module, m.name, Suggest(m.name, members), strings.Join(members, ", "))
		}
	}
	if name == "" {
		b.Fail("attempt to call nil")
	}
	b.Fail("attempt to call %s, which is nil", name)
	return 0
}

// Options notes each key of a table that is not one of the known options of a function.
func (b *Box) Options(t *lua.LTable, function string, known ...string) {
	for key := range Entries(t) {
		b.Spend(1)
		if name := plainText(key); !slices.Contains(known, name) {
			b.Spend(missPrice)
			if name = name[:min(len(name), maxQuoted)]; b.FirstTime(function + "{" + name) {
				b.Note("%s has no option %q%s. Its options are %s",
					function, name, Suggest(name, known), strings.Join(known, ", "))
			}
		}
	}
}

// Suggest returns the near misses of a word as the end of a sentence, or nothing if there are none.
func Suggest(word string, known []string) string {
	const most = 3
	word = strings.ToLower(word[:min(len(word), maxQuoted)])
	distance := func(name string) int { return levenshtein.ComputeDistance(word, strings.ToLower(name)) }
	near := slices.DeleteFunc(slices.Clone(known), func(name string) bool {
		part := min(len(word), len(name)) >= 3 && (strings.Contains(word, name) || strings.Contains(name, word))
		return !part && distance(name) > min(2, len(word)/2)
	})
	if len(near) == 0 {
		return ""
	}
	slices.SortStableFunc(near, func(a, b string) int { return distance(a) - distance(b) })
	return " (did you mean " + strings.Join(near[:min(len(near), most)], " or ") + "?)"
}
