package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

// completeVerb is how a shell's script asks what may follow some words.
const completeVerb = "__complete"

// Each script offers file names if the program offers nothing.
var completionScripts = map[string]string{
	"bash": `_PROGRAM() {
	local IFS=$'\n'
	COMPREPLY=($("$1" __complete "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null))
}
complete -o default -F _PROGRAM PROGRAM
`,
	"zsh": `_PROGRAM() {
	local -a found=(${(f)"$(${words[1]} __complete "${(@)words[2,CURRENT]}" 2>/dev/null)"})
	if (( $#found )); then compadd -- $found; else _files; fi
}
compdef _PROGRAM PROGRAM
`,
	"fish": `function __PROGRAM_complete
	set -l words (commandline -opc)
	set -l current (commandline -ct)
	set -l program $words[1]
	set -l found ($program __complete $words[2..] "$current" 2>/dev/null)
	if set -q found[1]; printf '%s\n' $found; else; __fish_complete_path "$current"; end
end
complete -c PROGRAM -f -a '(__PROGRAM_complete)'
`,
}

type completionCommand struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"One of ${enum}."`
}

func (c *completionCommand) Run(env Env) error {
	_, err := fmt.Fprint(env.Stdout, strings.ReplaceAll(completionScripts[c.Shell], "PROGRAM", filepath.Base(os.Args[0])))
	return err
}

// complete returns what the last of the words may become.
func complete(node *kong.Node, words []string) (found []string) {
	if len(words) == 0 {
		return nil
	}
	last, awaiting := words[len(words)-1], (*kong.Flag)(nil)
	for _, word := range words[:len(words)-1] {
		if i := slices.IndexFunc(node.Children, func(child *kong.Node) bool { return child.Name == word }); i >= 0 && awaiting == nil {
			node = node.Children[i]
		}
		awaiting = nil
		for _, flag := range slices.Concat(node.AllFlags(true)...) {
			if word == "--"+flag.Name && !flag.IsBool() {
				awaiting = flag
			}
		}
	}
	switch {
	case awaiting != nil:
		found = awaiting.EnumSlice()
	case strings.HasPrefix(last, "-"):
		for _, flag := range slices.Concat(node.AllFlags(true)...) {
			found = append(found, "--"+flag.Name)
		}
	case len(node.Positional) > 0:
		found = node.Positional[0].EnumSlice()
	default:
		for _, child := range node.Children {
			found = append(found, child.Name)
		}
	}
	return slices.DeleteFunc(found, func(word string) bool { return word == "" || !strings.HasPrefix(word, last) })
}
