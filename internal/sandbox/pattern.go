package sandbox

import (
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// maxPattern is the length of a pattern in bytes. It also bounds how deep a match recurses.
const maxPattern = 512

// The ends of captures that have none.
const (
	stillOpen = -1
	position  = -2
)

type span struct{ start, end int }

// A matcher matches Lua's patterns by backtracking, and pays for every step. The VM's own cannot be interrupted, and a
// short pattern can keep it busy for years.
type matcher struct {
	box           *Box
	text, pattern string
	whole         span
	captures      []span
}

func (b *Box) newMatcher(text, pattern string) *matcher {
	if len(pattern) > maxPattern {
		b.Fail("a pattern may have at most %d bytes", maxPattern)
	}
	return &matcher{box: b, text: text, pattern: pattern}
}

// search finds the first match at or after an offset. An anchored pattern matches once at most.
func (m *matcher) search(start int) bool {
	pattern, anchored := strings.CutPrefix(m.pattern, "^")
	if anchored && m.captures != nil {
		return false
	}
	for m.captures = []span{}; start <= len(m.text); start++ {
		if m.whole.start = start; m.from(start, pattern) {
			return true
		}
		if anchored {
			break
		}
	}
	return false
}

// resume is where the search for the next match starts.
func (m *matcher) resume() int { return max(m.whole.end, m.whole.start+1) }

// results are the captures, or else the whole match.
func (m *matcher) results() []lua.LValue {
	if len(m.captures) == 0 {
		return m.values([]span{m.whole})
	}
	return m.values(m.captures)
}

func (m *matcher) values(spans []span) []lua.LValue {
	values := make([]lua.LValue, len(spans))
	for i, s := range spans {
		switch s.end {
		case stillOpen:
			m.box.Fail("the pattern has a ( with no )")
		case position:
			values[i] = lua.LNumber(s.start + 1)
		default:
			m.box.Spend(1 + (s.end-s.start)/bulk)
			values[i] = lua.LString(strings.Clone(m.text[s.start:s.end]))
		}
	}
	return values
}

// from reports whether the rest of the pattern matches at an offset. If not, the captures are as they were.
func (m *matcher) from(at int, rest string) bool {
	m.box.Spend(1)
	switch {
	case rest == "" || rest == "$":
		m.whole.end = at
		return rest == "" || at == len(m.text)
	case strings.HasPrefix(rest, "()"):
		return m.open(span{at, position}, rest[2:])
	case rest[0] == '(':
		return m.open(span{at, stillOpen}, rest[1:])
	case rest[0] == ')':
		return m.close(at, rest[1:])
	case strings.HasPrefix(rest, "%b") && len(rest) >= 4:
		return m.balanced(at, rest[2], rest[3], rest[4:])
	case strings.HasPrefix(rest, "%f["):
		set, rest := m.item(rest[2:])
		return !m.accepts(set, m.byteAt(at-1)) && m.accepts(set, m.byteAt(at)) && m.from(at, rest)
	case len(rest) >= 2 && rest[0] == '%' && '1' <= rest[1] && rest[1] <= '9':
		return m.again(at, int(rest[1]-'1'), rest[2:])
	}
	return m.repeated(at, rest)
}

// repeated matches one item as often as its suffix allows.
func (m *matcher) repeated(at int, rest string) bool {
	item, rest := m.item(rest)
	fits := func(i int) bool { return i < len(m.text) && m.accepts(item, m.text[i]) }
	if rest == "" || !strings.ContainsAny(rest[:1], "?*+-") {
		return fits(at) && m.from(at+1, rest)
	}
	suffix, rest := rest[0], rest[1:]
	if suffix == '-' {
		for ; !m.from(at, rest); at++ {
			if !fits(at) {
				return false
			}
		}
		return true
	}
	end := at
	for fits(end) && (suffix != '?' || end == at) {
		end++
	}
	if suffix == '+' {
		at++
	}
	for ; end >= at; end-- {
		if m.from(end, rest) {
			return true
		}
	}
	return false
}

func (m *matcher) open(capture span, rest string) bool {
	m.captures = append(m.captures, capture)
	if m.from(capture.start, rest) {
		return true
	}
	m.captures = m.captures[:len(m.captures)-1]
	return false
}

func (m *matcher) close(at int, rest string) bool {
	for i := len(m.captures) - 1; i >= 0; i-- {
		if m.captures[i].end == stillOpen {
			if m.captures[i].end = at; m.from(at, rest) {
				return true
			}
			m.captures[i].end = stillOpen
			return false
		}
	}
	m.box.Fail("the pattern has a ) with no (")
	return false
}

func (m *matcher) balanced(at int, opener, closer byte, rest string) bool {
	if m.byteAt(at) != opener {
		return false
	}
	for i, depth := at+1, 1; i < len(m.text); i++ {
		m.box.Spend(1)
		switch m.text[i] {
		case closer:
			if depth--; depth == 0 {
				return m.from(i+1, rest)
			}
		case opener:
			depth++
		}
	}
	return false
}

// again matches the text of an earlier capture.
func (m *matcher) again(at, capture int, rest string) bool {
	if capture >= len(m.captures) || m.captures[capture].end < 0 {
		m.box.Fail("the pattern has no capture %%%d", capture+1)
	}
	earlier := m.text[m.captures[capture].start:m.captures[capture].end]
	m.box.Spend(len(earlier) / bulk)
	return strings.HasPrefix(m.text[at:], earlier) && m.from(at+len(earlier), rest)
}

func (m *matcher) byteAt(i int) byte {
	if i < 0 || i >= len(m.text) {
		return 0
	}
	return m.text[i]
}
