package gltf

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// header is what a file says it takes to read it.
type header struct {
	Asset struct {
		Version    string `json:"version"`
		MinVersion string `json:"minVersion"`
	} `json:"asset"`
	Required []string `json:"extensionsRequired"`
}

// compressions are the extensions that would take a decoder, each with its remedy.
// A file that only offers one has the plain data too, and is packed without it.
var compressions = map[string]string{
	"KHR_draco_mesh_compression": "Draco compression, which is not read; export it with compression turned off, or run `npx @gltf-transform/cli copy IN OUT`",
	"EXT_meshopt_compression":    meshoptRemedy,
	"KHR_meshopt_compression":    meshoptRemedy,
	"KHR_texture_basisu":         "KTX2 (Basis Universal) textures, which are not read; export them as PNG, JPEG or WebP",
}

const meshoptRemedy = "meshopt compression, which is not read; export it with compression turned off, or run gltfpack without -c and -cc"

// understood are the extensions that a file may require: this package reads them, or they only concern looks.
var understood = []string{
	"EXT_materials_bump", "EXT_mesh_gpu_instancing", "EXT_texture_avif", "EXT_texture_webp", "KHR_lights_punctual",
	"KHR_materials_anisotropy", "KHR_materials_clearcoat", "KHR_materials_dispersion", "KHR_materials_emissive_strength",
	"KHR_materials_ior", "KHR_materials_iridescence", "KHR_materials_sheen", "KHR_materials_specular",
	"KHR_materials_transmission", "KHR_materials_unlit", "KHR_materials_variants", "KHR_materials_volume",
	"KHR_mesh_quantization", "KHR_texture_transform",
}

func (h *header) check() error {
	switch version, least := h.Asset.Version, h.Asset.MinVersion; {
	case version == "":
		return errors.New("it has no asset.version, so it is not glTF; export it as glTF 2.0")
	case !strings.HasPrefix(version, "2."):
		return fmt.Errorf("it is glTF %.20q; export it as glTF 2.0", version)
	case least != "" && least != "2.0":
		return fmt.Errorf("it needs a reader of glTF %.20q; export it as glTF 2.0", least)
	}
	const mostNamed = 8
	var refusals []string
	for _, name := range h.Required {
		if remedy, ok := compressions[name]; ok {
			refusals = append(refusals, name+": "+remedy)
		} else if !slices.Contains(understood, name) {
			refusals = append(refusals, fmt.Sprintf("the extension %.64q, which is not read; export it without that extension", name))
		}
	}
	if len(refusals) > 0 {
		return errors.New("it requires " + strings.Join(refusals[:min(len(refusals), mostNamed)], "; and it requires "))
	}
	return nil
}
