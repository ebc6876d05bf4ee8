package bundle

import (
	"path/filepath"
	"testing"
)

func TestProvenancePrefersACheckoutThatIsThere(t *testing.T) {
	const release = modulePath + "@v1.2.3"
	home := t.TempDir()
	checkout, cached := filepath.Join(home, "wayfare"), filepath.Join(home, "wayfare@v1.2.3")
	for _, dir := range []string{checkout, cached} {
		if err := (files{clientDir + "/build.mjs": nil}).writeTo(dir); err != nil {
			t.Fatal(err)
		}
	}
	for from, want := range map[origin][2]string{
		{dir: checkout}:                   {checkout, ""},
		{dir: checkout, release: release}: {checkout, ""},
		{dir: cached, release: release}:   {"", "v1.2.3"},
		{dir: home, release: release}:     {"", "v1.2.3"},
		{dir: modulePath}:                 {"", ""},
	} {
		if dir, version := from.provenance(); [2]string{dir, version} != want {
			t.Errorf("%+v: got %q and %q, want %q", from, dir, version, want)
		}
	}
}
