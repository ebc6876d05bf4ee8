// Package manual reads the repository's Markdown, for the tests that hold it to the code.
package manual

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
)

// Page is one Markdown file.
type Page struct {
	Path    string // From the repository's root.
	Links   []string
	Anchors []string // Of its headings, as GitHub makes them.
	Spans   []string // Code within a line.
	Blocks  []Block
}

// Block is fenced code.
type Block struct{ Language, Code string }

// unwritten are the folders that builds and tools fill.
var unwritten = []string{".git", "bin", "node_modules", "cmd/wayfare/bundle"}

// Files returns the text of each file under root whose name has one of the endings, by its path from there.
func Files(t testing.TB, root string, endings ...string) map[string]string {
	t.Helper()
	tree, files := os.DirFS(root), map[string]string{}
	err := fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (slices.Contains(unwritten, name) || slices.Contains(unwritten, path.Base(name))):
			return fs.SkipDir
		case entry.IsDir() || !slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(name, ending) }):
			return nil
		}
		content, err := fs.ReadFile(tree, name)
		files[name] = string(content)
		return err
	})
	if err != nil || len(files) == 0 {
		t.Fatalf("found %d files like %q in %s: %v", len(files), endings, root, err)
	}
	return files
}

// Pages returns the Markdown under root, with the READMEs that `wayfare new` writes.
func Pages(t testing.TB, root string) map[string]Page {
	t.Helper()
	pages := map[string]Page{}
	for name, source := range Files(t, root, ".md", ".md.txt") {
		pages[name] = parse(name, []byte(source))
	}
	return pages
}

func parse(name string, source []byte) Page {
	page := Page{Path: name}
	document := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source))
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.Link:
			page.Links = append(page.Links, string(node.Destination))
		case *ast.Image:
			page.Links = append(page.Links, string(node.Destination))
		case *ast.Heading:
			page.addAnchor(wording(node, source))
		case *ast.CodeSpan:
			page.Spans = append(page.Spans, strings.ReplaceAll(wording(node, source), "\n", " "))
		case *ast.FencedCodeBlock:
			page.Blocks = append(page.Blocks, Block{string(node.Language(source)), string(node.Lines().Value(source))})
		}
		return ast.WalkContinue, nil
	})
	return page
}

var punctuation = regexp.MustCompile(`[^\pL\pN _-]`)

func (p *Page) addAnchor(heading string) {
	plain := strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(heading), ""), " ", "-")
	anchor := plain
	for n := 1; slices.Contains(p.Anchors, anchor); n++ {
		anchor = fmt.Sprintf("%s-%d", plain, n)
	}
	p.Anchors = append(p.Anchors, anchor)
}

// wording returns a node's text without its markup.
func wording(node ast.Node, source []byte) string {
	if leaf, ok := node.(*ast.Text); ok {
		return string(leaf.Value(source))
	}
	var whole strings.Builder
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		whole.WriteString(wording(child, source))
	}
	return whole.String()
}
