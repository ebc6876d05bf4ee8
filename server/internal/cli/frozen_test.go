package cli

import (
	"fmt"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"github.com/wayfare/wayfare/internal/frozen"
)

func TestCommandsAndFlagsAreFrozen(t *testing.T) {
	t.Parallel()
	frozen.Check(t, "commands", describeCommand("wayfare", newParser(&commands{}).Model.Node))
}

// describeCommand puts all that a command requires on one line, so that requiring more changes it.
func describeCommand(name string, command *kong.Node) (lines []string) {
	usage := name
	for i, argument := range command.Positional {
		if argument.Required {
			usage += " " + argument.ShortSummary()
		}
		lines = append(lines, fmt.Sprintf("%s: argument %d is %s", name, i+1, argument.Target.Type()))
	}
	for _, flag := range command.Flags {
		prefix := name + " --" + flag.Name
		if flag.Required {
			usage += " --" + flag.Name
		}
		lines = append(lines, fmt.Sprintf("%s: %s, default %q, from %s", prefix, flag.Target.Kind(), flag.Default, flag.Envs))
		if flag.Short != 0 {
			lines = append(lines, fmt.Sprintf("%s: also -%c", prefix, flag.Short))
		}
		for value := range strings.FieldsFuncSeq(flag.Enum, func(r rune) bool { return r == ',' }) {
			lines = append(lines, prefix+": may be "+value)
		}
	}
	for _, child := range command.Children {
		lines = append(lines, describeCommand(name+" "+child.Name, child)...)
	}
	return append(lines, usage)
}
