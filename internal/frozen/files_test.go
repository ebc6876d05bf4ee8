package frozen

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/wayfare/wayfare/assets"
)

// A rule that is loosened is no break, but its line has to be changed by hand.
func TestTheFieldsOfFilesAreFrozen(t *testing.T) {
	t.Parallel()
	var lines []string
	for _, kind := range []string{"world", "scenario", "region"} {
		text, err := assets.JSONSchema(kind)
		var schema map[string]any
		if err != nil || json.Unmarshal(text, &schema) != nil {
			t.Fatalf("the %s has no schema (error %v)", kind, err)
		}
		lines = append(lines, rulesOf(kind, schema)...)
	}
	inlineWorld := func(line string) bool { return strings.HasPrefix(line, "scenario.worlds[](anyOf 1).") }
	Check(t, "files", slices.DeleteFunc(lines, inlineWorld))
}

// rulesOf returns a line for a field and one for each of its values, and then those of its parts.
func rulesOf(path string, schema map[string]any) (lines []string) {
	var rules []string
	for keyword, value := range schema {
		switch keyword {
		case "$schema", "title", "description", "patternErrorMessage", "additionalProperties":
		case "properties", "definitions":
			for name, part := range value.(map[string]any) {
				lines = append(lines, rulesOf(path+"."+name, part.(map[string]any))...)
			}
		case "enum":
			for _, allowed := range value.([]any) {
				lines = append(lines, fmt.Sprint(path, " may be ", allowed))
			}
		case "items", "anyOf", "oneOf":
			parts, several := value.([]any)
			if !several {
				lines = append(lines, rulesOf(path+"[]", value.(map[string]any))...)
			}
			for i, part := range parts {
				lines = append(lines, rulesOf(fmt.Sprintf("%s(%s %d)", path, keyword, i), part.(map[string]any))...)
			}
		default:
			spelled, _ := json.Marshal(value)
			rules = append(rules, keyword+"="+string(spelled))
		}
	}
	slices.Sort(rules)
	return append(lines, strings.TrimSpace(path+" "+strings.Join(rules, " ")))
}

// A journal has run the migrations of its day, and never runs them again. The fixtures show that releases' stores open.
func TestMigrationsAndStoredFixturesAreFrozen(t *testing.T) {
	t.Parallel()
	var lines []string
	for _, pattern := range []string{"journal/internal/database/migrations/*/*", "server/internal/cli/testdata/stored/*/*"} {
		for path, content := range read(t, pattern) {
			lines = append(lines, fmt.Sprintf("%s %x", path, sha256.Sum256([]byte(content))))
		}
	}
	Check(t, "stored", lines)
}

func TestThePagesAPIIsFrozen(t *testing.T) {
	t.Parallel()
	comment := regexp.MustCompile(`(?s:/\*.*?\*/)|//.*`)
	var lines []string
	for _, declarations := range read(t, "assets/client/api/*.d.ts") {
		owner := "module"
		for line := range strings.Lines(comment.ReplaceAllString(declarations, "")) {
			switch line = strings.TrimSpace(line); {
			case strings.HasPrefix(line, "export "):
				owner = strings.FieldsFunc(line, func(r rune) bool { return r == ' ' || r == '<' })[2]
			case len(line) < 3 || strings.HasPrefix(line, "import "):
				continue
			}
			lines = append(lines, owner+": "+line)
		}
	}
	Check(t, "page", lines)
}

// read returns the module's files that match a pattern, by their paths.
func read(t *testing.T, pattern string) map[string]string {
	root, files := os.DirFS(Root(t)), map[string]string{}
	paths, err := fs.Glob(root, pattern)
	if err != nil || paths == nil {
		t.Fatalf("nothing matches %s (error %v)", pattern, err)
	}
	for _, path := range paths {
		content, err := fs.ReadFile(root, path)
		if err != nil {
			t.Fatal(err)
		}
		files[path] = string(content)
	}
	return files
}
