package sandbox_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/wayfare/wayfare/internal/sandbox"
)

func TestPatterns(t *testing.T) {
	t.Parallel()
	expect(t, sandbox.Config{}, map[string]string{
		`return ("key = 12"):find("(%a+)%s*=%s*(%d+)")`:                                              "1 8 key 12",
		`return ("a.b"):find(".", 1, true)`:                                                          "2 2",
		`return ("abab"):find("a", -2)`:                                                              "3 3",
		`return ("ab"):match("^b"), ("ab"):match("a$")`:                                              "nil nil",
		`return ("  x y "):match("^%s*(.-)%s*$")`:                                                    "x y",
		`return ("f(a(b))c"):match("%b()")`:                                                          "(a(b))",
		`return ("cat concat"):gsub("%f[%w]cat", "dog")`:                                             "dog concat 1",
		`return ("xabab"):match("()(ab)%2()")`:                                                       "2 ab 6",
		`return ("a]-%"):match("[]%-%%]+"), ("aB1"):match("%L+")`:                                    "]-% B1",
		`return ("abc"):gsub("", "-")`:                                                               "-a-b-c- 4",
		`return ("aaa"):gsub("^a", "%0%%")`:                                                          "a%aa 1",
		`return ("a b"):gsub("(%a) (%a)", "%2 %1")`:                                                  "b a 1",
		`return ("abc"):gsub(".", {a = 1, c = "x"}, 2)`:                                              "1bc 2",
		`return ("ab"):gsub(".", string.upper)`:                                                      "AB 2",
		`local s = ""; for k, v in ("a=1,b=2"):gmatch("(%a)=(%d)") do s = s .. v .. k end; return s`: "1a2b",
		`return ("a"):find("[a")`:                                                                    `test.lua:1: the pattern ends in the middle of "[a"`,
		`return ("a"):find("%")`:                                                                     `test.lua:1: the pattern ends in the middle of "%"`,
		`return ("a"):find("(a")`:                                                                    "test.lua:1: the pattern has a ( with no )",
		`return ("a"):find("a)")`:                                                                    "test.lua:1: the pattern has a ) with no (",
		`return ("a"):find("%1")`:                                                                    "test.lua:1: the pattern has no capture %1",
		`return ("a"):gsub("a", "%2")`:                                                               "test.lua:1: the pattern has no capture %2",
	})
}

func TestPatternsAgreeWithRegularExpressions(t *testing.T) {
	t.Parallel()
	box := sandbox.New(sandbox.Config{})
	translate := strings.NewReplacer("%d", `\d`, "%D", `\D`, "-", "*?")
	rapid.Check(t, func(t *rapid.T) {
		pattern := rapid.StringMatching(`\^?((a|b|\.|%d|%D|\[ab\]|\[\^a\])[*+?-]?){1,5}\$?`).Draw(t, "pattern")
		text := rapid.StringMatching(`[ab1]{0,8}`).Draw(t, "text")
		want := "nil"
		if at := regexp.MustCompile(translate.Replace(pattern)).FindStringIndex(text); at != nil {
			want = fmt.Sprint(at[0]+1, at[1])
		}
		if got := run(box, fmt.Sprintf("return string.find(%q, %q)", text, pattern)); got != want {
			t.Fatalf("got %s, want %s", got, want)
		}
	})
}
