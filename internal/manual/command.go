package manual

import (
	"slices"
	"strings"
	"testing"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"
)

// Commands returns the words of each command in the page's sh blocks, and after the prompts of its console
// blocks. Nothing is run: a word that needs a shell to work out stands as it is written.
func (p Page) Commands(t testing.TB) (commands [][]string) {
	t.Helper()
	for _, block := range p.Blocks {
		script, err := syntax.NewParser().Parse(strings.NewReader(block.script()), p.Path)
		if err != nil {
			t.Fatalf("%v, in:\n%s", err, block.Code)
		}
		syntax.Walk(script, func(node syntax.Node) bool {
			if call, ok := node.(*syntax.CallExpr); ok && len(call.Args) > 0 {
				commands = append(commands, words(call))
			}
			return true
		})
	}
	return commands
}

// Mentions returns the words of each span of code. One that names a command may leave out or stand in for its arguments.
func (p Page) Mentions() (mentions [][]string) {
	for _, span := range p.Spans {
		mentions = append(mentions, strings.Fields(span))
	}
	return slices.DeleteFunc(mentions, func(words []string) bool { return len(words) == 0 })
}

func (b Block) script() string {
	switch b.Language {
	case "sh":
		return b.Code
	case "console":
		var typed strings.Builder
		for line := range strings.Lines(b.Code) {
			if command, ok := strings.CutPrefix(line, "$ "); ok {
				typed.WriteString(command)
			}
		}
		return typed.String()
	default:
		return ""
	}
}

func words(call *syntax.CallExpr) (all []string) {
	for _, arg := range call.Args {
		word, err := expand.Literal(&expand.Config{NoUnset: true}, arg)
		if err != nil {
			var written strings.Builder
			_ = syntax.NewPrinter().Print(&written, arg) // A Builder does not fail.
			word = written.String()
		}
		all = append(all, word)
	}
	return all
}
