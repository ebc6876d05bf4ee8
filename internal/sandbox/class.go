package sandbox

import "strings"

// item splits from a pattern what matches one byte: a literal, a dot, a %class or a [set].
func (m *matcher) item(pattern string) (item, rest string) {
	n := 1
	switch pattern[0] {
	case '%':
		n = 2
	case '[':
		if strings.HasPrefix(pattern, "[^") {
			n++
		}
		for first := n; n < len(pattern) && (n == first || pattern[n] != ']'); n++ {
			if pattern[n] == '%' {
				n++
			}
		}
		n++
	}
	if n > len(pattern) {
		m.box.Fail("the pattern ends in the middle of %q", pattern)
	}
	m.box.Spend(n / bulk)
	return pattern[:n], pattern[n:]
}

func (m *matcher) accepts(item string, c byte) bool {
	m.box.Spend(1 + len(item)/bulk)
	switch item[0] {
	case '.':
		return true
	case '%':
		return inClass(item[1], c)
	case '[':
		set, negated := strings.CutPrefix(item[1:len(item)-1], "^")
		return inSet(set, c) != negated
	}
	return item[0] == c
}

func inSet(set string, c byte) bool {
	for set != "" {
		var found bool
		switch {
		case set[0] == '%' && len(set) > 1:
			found, set = inClass(set[1], c), set[2:]
		case len(set) > 2 && set[1] == '-':
			found, set = set[0] <= c && c <= set[2], set[3:]
		default:
			found, set = set[0] == c, set[1:]
		}
		if found {
			return true
		}
	}
	return false
}

// classes are the sets that %a and the like stand for. A capital stands for the opposite.
var classes = [256]string{
	'a': "a-zA-Z", 'c': "\x00-\x1f\x7f", 'd': "0-9", 'l': "a-z", 'p': "!-/:-@[-`{-~", 's': "\t-\r ", 'u': "A-Z",
	'w': "a-zA-Z0-9", 'x': "0-9a-fA-F", 'z': "\x00",
}

func inClass(class, c byte) bool {
	const lowerCase = 0x20
	if set := classes[class|lowerCase]; set != "" {
		return inSet(set, c) == (class&lowerCase != 0)
	}
	return class == c
}
