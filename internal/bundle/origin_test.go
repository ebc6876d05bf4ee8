package bundle

import (
	"archive/zip"
	"bytes"
	"os"
	"path/filepath"
	"runtime/debug"
	"testing"
)

func TestThisBinaryFindsItsCheckout(t *testing.T) {
	if got, want := must(thisBinary().find(t.Context())), must(filepath.Abs("../..")); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestSourceIsFoundFromTheWorkingDirectory(t *testing.T) {
	root := smallSource(t)
	t.Chdir(filepath.Join(root, "cmd"))
	if got := must(origin{dir: modulePath}.find(t.Context())); got != root {
		t.Errorf("got %s, want %s", got, root)
	}

	t.Chdir(t.TempDir())
	_, err := origin{dir: modulePath}.find(t.Context())
	wantError(t, err, "run it in a Wayfare checkout")
}

func TestSourceIsDownloadedByVersion(t *testing.T) {
	const release = modulePath + "@v1.2.3"
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	for name, content := range must(readFiles(os.DirFS(smallSource(t)), everything)) {
		must(must(w.Create(release + "/" + name)).Write(content))
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	proxy, modules := t.TempDir(), t.TempDir()
	write(t, filepath.Join(proxy, modulePath, "@v"), map[string]string{
		"v1.2.3.info": `{"Version": "v1.2.3"}`, "v1.2.3.mod": "module " + modulePath + "\n", "v1.2.3.zip": archive.String(),
	})
	for name, value := range map[string]string{
		"GOPROXY": "file://" + proxy, "GONOPROXY": "none", "GOSUMDB": "off", "GOMODCACHE": modules, "GOFLAGS": "-modcacherw",
	} {
		t.Setenv(name, value)
	}
	t.Chdir(t.TempDir())
	if got, want := must(origin{dir: release, release: release}.find(t.Context())), filepath.Join(modules, release); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestReleaseOf(t *testing.T) {
	asMain := func(version string) *debug.BuildInfo {
		return &debug.BuildInfo{Main: debug.Module{Path: modulePath, Version: version}}
	}
	asDependency := func(replace *debug.Module) *debug.BuildInfo {
		return &debug.BuildInfo{
			Main: debug.Module{Path: "example.com/game", Version: "v9.0.0"},
			Deps: []*debug.Module{{Path: modulePath, Version: "v1.0.0", Replace: replace}},
		}
	}
	for info, want := range map[*debug.BuildInfo]string{
		asMain("v1.0.0"):       modulePath + "@v1.0.0",
		asMain("v1.0.0+dirty"): "",
		asMain("(devel)"):      "",
		asDependency(nil):      modulePath + "@v1.0.0",
		asDependency(&debug.Module{Path: "example.com/fork", Version: "v1.1.0"}): "example.com/fork@v1.1.0",
		asDependency(&debug.Module{Path: "../wayfare", Version: "(devel)"}):      "",
	} {
		if got := releaseOf(info); got != want {
			t.Errorf("%v: got %q, want %q", info, got, want)
		}
	}
}
