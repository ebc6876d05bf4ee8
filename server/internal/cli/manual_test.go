package cli

import (
	"io"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"github.com/wayfare/wayfare/internal/manual"
	"github.com/wayfare/wayfare/server/game"
)

const repository = "../../.."

// argumentsOf returns what a command of the manual gives to wayfare, or to a game's own binary.
func argumentsOf(words []string) []string {
	switch line := strings.Join(words, " "); {
	case path.Base(words[0]) == "wayfare":
		return words[1:]
	case strings.HasPrefix(line, "go run . "):
		return words[3:]
	case strings.HasPrefix(line, "make run ARGS="):
		return strings.Fields(strings.Replace(line, "make run ARGS=", "serve ", 1))
	default:
		return nil
	}
}

func quietParser() *kong.Kong {
	return newParser(&commands{}, kong.Writers(io.Discard, io.Discard), kong.Exit(func(int) {}), kong.Bind(Env{Game: &game.Game{}}))
}

func TestEveryCommandOfTheManualParses(t *testing.T) {
	t.Parallel()
	tracer, parsed := quietParser(), 0
	for _, page := range manual.Pages(t, repository) {
		for _, words := range page.Commands(t) {
			if args := argumentsOf(words); len(args) > 0 {
				parsed++
				// A parser remembers which flags it has been given.
				if _, err := quietParser().Parse(args); err != nil {
					t.Errorf("%s: %q: %v", page.Path, words, err)
				}
			}
		}
		// A mention may lack arguments, so it is only traced, which finds an unknown command or flag.
		for _, words := range page.Mentions() {
			if args := slices.DeleteFunc(argumentsOf(words), func(word string) bool { return word == "..." || word == "COMMAND" }); len(args) > 0 {
				if trace, _ := kong.Trace(tracer, args); trace.Error != nil {
					t.Errorf("%s: %q: %v", page.Path, words, trace.Error)
				}
			}
		}
	}
	if parsed == 0 {
		t.Error("the manual has no commands")
	}
}

func TestTheManualHasEveryCommandAndFlag(t *testing.T) {
	t.Parallel()
	var spans []string
	for _, page := range manual.Pages(t, repository+"/docs") {
		spans = append(spans, page.Spans...)
	}
	mentioned := regexp.MustCompile(`[\w-]+`).FindAllString(strings.Join(spans, " "), -1)
	_ = kong.Visit(quietParser().Model, func(node kong.Visitable, next kong.Next) error {
		switch node := node.(type) {
		case *kong.Node:
			if !node.Hidden && !slices.Contains(mentioned, node.Name) {
				t.Errorf("no page mentions the command %s", node.Path())
			}
		case *kong.Flag:
			if !node.Hidden && !slices.Contains(mentioned, "--"+node.Name) {
				t.Errorf("no page mentions --%s", node.Name)
			}
		}
		return next(nil)
	})
}
