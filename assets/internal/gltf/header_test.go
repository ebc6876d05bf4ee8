package gltf

import (
	"bytes"
	"testing"
)

func TestARequiredCompressionIsRefusedByNameWithItsRemedy(t *testing.T) {
	for name, remedy := range map[string]string{
		"KHR_draco_mesh_compression": "export it with compression turned off, or run `npx @gltf-transform/cli copy IN OUT`",
		"EXT_meshopt_compression":    "run gltfpack without -c and -cc",
		"KHR_meshopt_compression":    "run gltfpack without -c and -cc",
		"KHR_texture_basisu":         "export them as PNG, JPEG or WebP",
		"ACME_voxels":                "export it without that extension",
	} {
		d := triangle()
		// Such a file lacks its plain data, which must not be what it is refused for.
		d.Top = fields{"extensionsRequired": []string{"KHR_texture_transform", name}}
		wantRefusal(t, alone(d.JSON("")), name, remedy)
	}
}

func TestACompressionThatIsOnlyOfferedIsLeftOut(t *testing.T) {
	d := triangle()
	offer := func(name string) fields { return fields{name: fields{}} }
	d.Top = fields{"extensionsUsed": []string{"KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_texture_basisu", "KHR_materials_unlit"}}
	d.At("nodes", 0)["mesh"] = d.Mesh(0, fields{"extensions": offer("KHR_draco_mesh_compression")})
	d.At("bufferViews", 0)["extensions"] = offer("EXT_meshopt_compression")
	d.Add("textures", fields{"extensions": offer("KHR_texture_basisu")})
	packed := wantFaces(t, alone(d.GLB()), corner).Packed
	for name, want := range map[string]bool{"draco": false, "meshopt": false, "basisu": false, "KHR_materials_unlit": true} {
		if bytes.Contains(packed, []byte(name)) != want {
			t.Errorf("%s is there: got %v in %s", name, !want, packed)
		}
	}
}

func TestAnotherVersionIsRefused(t *testing.T) {
	spoilers{
		"it has no asset.version":                 setTop("asset", nil),
		`it is glTF "1.0"; export it as glTF 2.0`: setTop("asset", fields{"version": "1.0"}),
		`it needs a reader of glTF "2.1"`:         setTop("asset", fields{"version": "2.1", "minVersion": "2.1"}),
	}.check(t)
}
