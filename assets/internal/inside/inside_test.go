package inside

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestANameIsResolvedFromItsFileAndStaysInside(t *testing.T) {
	for name, want := range map[string]string{
		"a.bin":              "models/a.bin",
		`.\data\a.bin`:       "models/data/a.bin",
		"../a.bin":           "a.bin",
		"..a/b..":            "models/..a/b..",
		"../../a.bin":        "it leaves the world's folder",
		`..\..\a.bin`:        "it leaves the world's folder",
		"/a.bin":             "it is an absolute path",
		`D:\a.bin`:           "it is an absolute path",
		`\\host\share\a.bin`: "it is a URL",
		"file:a.bin":         "it is a URL",
	} {
		got, err := Resolve("models/m.gltf", name)
		if err != nil {
			got, _, _ = strings.Cut(err.Error(), "; allowed: a relative path")
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestOnlyFilesWithinTheFolderAndTheLimitAreRead(t *testing.T) {
	outer := t.TempDir()
	at := func(name string) string { return filepath.Join(outer, "world", name) }
	if err := errors.Join(
		os.MkdirAll(at("models"), 0o755),
		os.WriteFile(at("../other"), []byte("out"), 0o644),
		os.WriteFile(at("own"), []byte("four"), 0o644),
		os.WriteFile(at("long"), []byte("fives"), 0o644),
		os.Symlink("../own", at("models/near")),
		os.Symlink("../../other", at("models/far")),
		os.Symlink(at("../other"), at("absolute")),
		os.Symlink("..", at("up")),
	); err != nil {
		t.Fatal(err)
	}
	const leaves = "it is a link that is absolute, or leaves the world's folder"
	for name, want := range map[string]string{
		"own": "four", "models/near": "four",
		"models/far": leaves, "absolute": leaves, "up/other": leaves,
		"models": "it is not a file", "long": "the file is too large",
	} {
		data, err := Read(Folder(at(".")), name, 4)
		got := string(data)
		if err != nil {
			got += err.Error()
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}
