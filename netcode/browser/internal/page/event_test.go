package page_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/netcode/browser/internal/page"
)

const repository = "../../../../"

func TestEveryActionHasANameAndWordsOnThePage(t *testing.T) {
	words, err := os.ReadFile(repository + "assets/client/src/hud/words.ts")
	if err != nil {
		t.Fatal(err)
	}
	actions := declaredActions(t)
	if len(actions) <= int(sim.ActionRight) {
		t.Fatalf("found only the actions %v", actions)
	}
	for value, action := range actions {
		want := strings.ToLower(action)
		if got := page.Prompt(netcode.Prompt{Action: sim.Action(value)})["action"]; got != want {
			t.Errorf("sim.Action%s reaches the page as %q, want %q", action, got, want)
		}
		if !strings.Contains(string(words), fmt.Sprintf("case %q:", want)) {
			t.Errorf("words.ts has no prompt for %q", want)
		}
	}
}

// declaredActions reads sim's source, as a running program cannot list constants.
// They count from zero, and are returned without their prefix.
func declaredActions(t *testing.T) (actions []string) {
	t.Helper()
	paths, err := filepath.Glob(repository + "internal/sim/*.go")
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range paths {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			if spec, ok := node.(*ast.ValueSpec); ok {
				if action, ok := strings.CutPrefix(spec.Names[0].Name, "Action"); ok {
					actions = append(actions, action)
				}
			}
		}
	}
	return actions
}
