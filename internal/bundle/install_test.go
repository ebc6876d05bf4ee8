package bundle

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestInstallReplacesAnEarlierBundle(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new", "bundle")
	if err := install(files{"index.html": []byte("old"), "a/b/old.js": {}}, dir); err != nil {
		t.Fatal(err)
	}
	write(t, dir, map[string]string{".gitignore": "*"})
	for range 2 {
		if err := install(files{"index.html": []byte("new")}, dir); err != nil {
			t.Fatal(err)
		}
	}
	var names []string
	for _, entry := range must(os.ReadDir(dir)) {
		names = append(names, entry.Name())
	}
	page := string(must(os.ReadFile(filepath.Join(dir, "index.html"))))
	if !slices.Equal(names, []string{".gitignore", manifestName, "index.html"}) || page != "new" {
		t.Errorf("the folder holds %v, and the page is %q", names, page)
	}
}

func TestBuildLeavesOtherFilesAlone(t *testing.T) {
	for want, content := range map[string]map[string]string{
		"holds index.html": {"index.html": "my site"},
		"holds notes":      {manifestName: "index.html", "index.html": "built", "notes/todo.txt": "mine"},
	} {
		dir := t.TempDir()
		write(t, dir, content)
		wantError(t, Build(t.Context(), dir, Options{}), want, dir)
		for name, text := range content {
			if got := string(must(os.ReadFile(filepath.Join(dir, name)))); got != text {
				t.Errorf("%s became %q", name, got)
			}
		}
	}
}

func TestBuildRefusesAFile(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, map[string]string{"file": "mine"})
	wantError(t, Build(t.Context(), filepath.Join(dir, "file"), Options{}), "cannot write a bundle")
}
