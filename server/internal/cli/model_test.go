package cli_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/assets/level"
)

// plate is a square of 1 m at y = 0, which its node makes 8 m wide.
const plate = `{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
	"nodes": [{"mesh": 0, "scale": [8, 1, 8], "translation": [-4, 0, -4]}],
	"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 5}]}],
	"accessors": [{"bufferView": 0, "type": "VEC3", "componentType": 5126, "count": 4}],
	"bufferViews": [{"buffer": 0, "byteLength": 48}],
	"buffers": [{"byteLength": 48, "uri": "data:;base64,AAAAAAAAAAAAAAAAAAAAAAAAAAAAAIA/AACAPwAAAAAAAAAAAACAPwAAAAAAAIA/"}]}`

// modelled writes a world whose only floor is the plate, 3 m up.
func modelled(t *testing.T) (world, model string) {
	t.Helper()
	world = write(t, "deck.json", `{"format": 1, "id": "deck", "spawn": {"position": [0, 4, 0]},
		"objects": [{"id": "floor", "model": "plate.gltf", "position": [0, 3, 0]}]}`)
	model = filepath.Join(filepath.Dir(world), "plate.gltf")
	if err := os.WriteFile(model, []byte(plate), 0o600); err != nil {
		t.Fatal(err)
	}
	return world, model
}

func TestInspectPrintsBoundsAndTriangles(t *testing.T) {
	world, model := modelled(t)
	for file, want := range map[string]string{
		model: `{"min":[-4,0,-4],"max":[4,0,4],"triangles":2}`,
		world: `{"objects":{"floor":{"min":[-4,3,-4],"max":[4,3,4],"triangles":2}}}`,
	} {
		if r := run(t, "inspect", file); r.status != 0 || r.stdout != want+"\n" {
			t.Errorf("got %+v, want %s", r, want)
		}
	}
	draco := write(t, "small.gltf", `{"asset": {"version": "2.0"}, "extensionsRequired": ["KHR_draco_mesh_compression"]}`)
	if r := run(t, "inspect", draco); r.status != 1 || r.stdout != "" || !strings.Contains(r.stderr, "small.gltf: it requires KHR_draco_mesh_compression") {
		t.Errorf("got %+v", r)
	}
}

func TestAPublishedModelIsServedAndStoodOnWithoutItsFile(t *testing.T) {
	onBothJournals(t, func(t *testing.T, flags ...string) {
		world, model := modelled(t)
		compiled, err := assets.LoadWorld(world)
		published := run(t, append([]string{"publish", world}, flags...)...)
		if err != nil || published.status != 0 || os.Remove(model) != nil {
			t.Fatalf("got %+v, %v", published, err)
		}
		region := fmt.Sprintf(`{"format": 1, "region": "west", "worlds": [{"id": "deck", "release": %q}]}`, strings.TrimSpace(published.stdout))
		url, _ := serve(t, append(flags, "--config", write(t, "region.json", region))...)

		v := visit(t, url)
		v.until("a landing on the model", func() bool {
			self := v.self()
			return self.Pose.Position.Y > 2.9 && self.Pose.Position.Y < 3.1 && self.Velocity.Length() == 0
		})

		asset := compiled.Assets()[0]
		_, header, body := ask(t, http.MethodGet, url+"/assets/"+level.Hash(asset), "")
		if body != string(asset) || !strings.Contains(header.Get("Cache-Control"), "immutable") {
			t.Errorf("got %d bytes of %d, with %v", len(body), len(asset), header)
		}
		if _, header, body = ask(t, http.MethodGet, url+"/assets/"+level.Hash(nil), ""); !strings.Contains(body, "no release has") || strings.Contains(header.Get("Cache-Control"), "immutable") {
			t.Errorf("an unknown asset gives %q, with %v", body, header)
		}
	})
}
