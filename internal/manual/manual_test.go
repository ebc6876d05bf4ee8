package manual

import (
	"net/url"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const root = "../.."

func exists(name string) bool {
	_, err := os.Stat(path.Join(root, name))
	return err == nil
}

func TestEveryRelativeLinkLeadsSomewhere(t *testing.T) {
	pages := Pages(t, root)
	for _, page := range pages {
		for _, link := range page.Links {
			to, err := url.Parse(link)
			if err != nil {
				t.Fatalf("%s: %v", page.Path, err)
			}
			target := page.Path
			if to.Path != "" {
				target = path.Join(path.Dir(page.Path), to.Path)
			}
			switch {
			case to.IsAbs():
			case !exists(target):
				t.Errorf("%s links to %s, which does not exist", page.Path, link)
			case to.Fragment != "" && !slices.Contains(pages[target].Anchors, to.Fragment):
				t.Errorf("%s links to %s, but the headings there are %v", page.Path, link, pages[target].Anchors)
			}
		}
	}
}

func TestEveryPageThatSourceNamesExists(t *testing.T) {
	reference := regexp.MustCompile(`docs/[\w-]+\.md`)
	for name, source := range Files(t, root, ".go", ".ts", ".lua", ".json", ".txt", ".md", ".html", ".yaml", ".service", ".sql", "file") {
		for _, page := range reference.FindAllString(source, -1) {
			if !exists(page) {
				t.Errorf("%s names %s, which does not exist", name, page)
			}
		}
	}
}

func TestTheReadmeListsEveryPage(t *testing.T) {
	pages := Pages(t, root)
	for name := range pages {
		if path.Dir(name) == "docs" && !slices.Contains(pages["README.md"].Links, name) {
			t.Errorf("README.md does not link to %s", name)
		}
	}
}

func TestEveryMakeTargetAndGoPackageExists(t *testing.T) {
	makefile := "\n" + Files(t, root, "Makefile")["Makefile"]
	for _, page := range Pages(t, root) {
		for _, words := range append(page.Commands(t), page.Mentions()...) {
			for _, word := range words[1:] {
				isTarget := words[0] == "make" && !strings.Contains(word, "=")
				if isTarget && !strings.Contains(makefile, "\n"+word+":") {
					t.Errorf("%s: %q: the Makefile has no %s", page.Path, words, word)
				}
				isPackage := words[0] == "go" && strings.HasPrefix(word, "./")
				if isPackage && !exists(strings.TrimSuffix(word, "...")) {
					t.Errorf("%s: %q: there is no %s", page.Path, words, word)
				}
			}
		}
	}
}

// The starter's files are compiled by the tutorial's test, which also runs the tutorial's own code.
func TestEveryGoAndTypeScriptSnippetIsFromCodeThatCompiles(t *testing.T) {
	var sources []string
	for _, source := range Files(t, root, "example_test.go", "cmd/wayfare/bundled.go", ".go.txt", ".ts.txt") {
		sources = append(sources, unindented(source))
	}
	for _, page := range Pages(t, root) {
		for _, block := range page.Blocks {
			if block.Language != "go" && block.Language != "ts" || page.Path == "docs/tutorial.md" {
				continue
			}
			parts := strings.Split(unindented(block.Code), "// ...")
			if !slices.ContainsFunc(sources, func(source string) bool { return hasInOrder(source, parts) }) {
				t.Errorf("%s: this is in no example and no file of the starter:\n%s", page.Path, block.Code)
			}
		}
	}
}

func unindented(code string) string { return strings.Join(strings.Fields(code), " ") }

func hasInOrder(source string, parts []string) (found bool) {
	for _, part := range parts {
		if _, source, found = strings.Cut(source, part); !found {
			break
		}
	}
	return found
}

func TestTheArchitecturesMethodsAreWhereItSays(t *testing.T) {
	files := Files(t, root, ".go", "docs/architecture.md")
	steps := regexp.MustCompile("`(\\w+)\\.(\\w+)`\\s+in\\s+\\[[^]]+\\]\\(\\.\\./([^)]+)\\)").FindAllStringSubmatch(files["docs/architecture.md"], -1)
	if len(steps) == 0 {
		t.Error("it names no method")
	}
	for _, step := range steps {
		if receiver, method, file := step[1], step[2], step[3]; !strings.Contains(files[file], receiver+") "+method+"(") {
			t.Errorf("%s has no %s.%s", file, receiver, method)
		}
	}
}
