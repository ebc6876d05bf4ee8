package gltf

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/wayfare/wayfare/assets/internal/gltf/gltftest"
)

func TestAModelIsPackedAlikeHoweverItWasSaved(t *testing.T) {
	d := triangle()
	var indented bytes.Buffer
	if err := json.Indent(&indented, d.Embedded(), "", "\t"); err != nil {
		t.Fatal(err)
	}
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(d.Embedded())
	if err != nil {
		t.Fatal(err)
	}
	want := mustRead(t, alone(d.GLB())).Packed
	for name, f := range map[string]files{
		"embedded":          alone(d.Embedded()),
		"separate":          {modelPath: d.JSON("m.bin"), "models/m.bin": d.Buffer},
		"a padded buffer":   {modelPath: d.JSON("m.bin"), "models/m.bin": append(bytes.Clone(d.Buffer), 0, 0, 0)},
		"indented, in CRLF": alone(bytes.ReplaceAll(indented.Bytes(), []byte("\n"), []byte("\r\n"))),
		"a byte order mark": alone(append([]byte("\ufeff"), d.Embedded()...)),
		"UTF-16":            alone(wide),
		"escaped slashes":   alone(bytes.ReplaceAll(d.Embedded(), []byte("/"), []byte(`\/`))),
		"bytes after a GLB": alone(append(d.GLB(), "trailing"...)),
		"packed already":    alone(want),
	} {
		t.Run(name, func(t *testing.T) { wantEqual(t, string(wantFaces(t, f, corner).Packed), string(want)) })
	}
}

func TestAFileIsFoundAsExportersNameIt(t *testing.T) {
	d := triangle()
	for uri, path := range map[string]string{
		"raw space.bin":    "models/raw space.bin",
		"one%20space.bin":  "models/one space.bin",
		"once%2520.bin":    "models/once%20.bin",
		"100% wool+.bin":   "models/100% wool+.bin",
		`.\data\m.bin`:     "models/data/m.bin",
		"../shared/m.bin":  "shared/m.bin",
		"caf%C3%A9.bin":    "models/cafe\u0301.bin",
		"cre\u0300che.bin": "models/cr\u00e8che.bin",
	} {
		t.Run(uri, func(t *testing.T) { wantFaces(t, files{modelPath: d.JSON(uri), path: d.Buffer}, corner) })
	}
}

func TestAURICannotLeaveTheFolder(t *testing.T) {
	for want, uris := range map[string][]string{
		"it leaves the world's folder": {"../../m.bin", `..\..\m.bin`, "%2e%2e/%2E%2E/m.bin", "..%2f..%2fm.bin", "..%5c..%5cm.bin", "a/../../../m.bin"},
		"it is an absolute path":       {"/m.bin", "%2Fm.bin", `C:\m.bin`, "c%3A/m.bin"},
		"it is a URL":                  {"https://example.test/m.bin", "file:///m.bin", "//example.test/m.bin"},
		"file does not exist":          {"%252e%252e/%252e%252e/m.bin"},
	} {
		for _, uri := range uris {
			d := triangle()
			wantRefusal(t, files{modelPath: d.JSON(uri), "m.bin": d.Buffer}, "buffers[0]: cannot read", want)
			d.Add("images", fields{"uri": uri})
			wantRefusal(t, files{modelPath: d.GLB(), "m.bin": d.Buffer}, "images[0]: cannot read", want)
		}
	}
}

func TestEveryBufferAndImageIsPackedIntoOneFile(t *testing.T) {
	const png, jpeg, webp = "\x89PNG embedded", "\xff\xd8 separate, and misnamed", "RIFF....WEBP in a buffer"
	d, second := triangle(), &draft{}
	second.View([]point{{2, 0, 0}, {0, 2, 0}, {0, 0, 2}})
	far := d.Add("bufferViews", fields{"buffer": 1, "byteLength": 36})
	d.Root(fields{"mesh": d.Mesh(d.Add("accessors", fields{"bufferView": far, "type": "VEC3", "componentType": gltftest.Float32, "count": 3}), nil)})
	d.Add("images", fields{"uri": gltftest.DataURI([]byte(png))})
	d.Add("images", fields{"uri": "textures/old%20oak.png"})
	d.Add("images", fields{"bufferView": d.View([]byte(webp)), "mimeType": "image/webp"})
	d.Add("materials", fields{"name": "kept for the page"})
	d.Top = fields{"buffers": []fields{{"byteLength": len(d.Buffer)}, {"byteLength": 36, "uri": "second.bin"}}}

	folder := files{modelPath: d.GLB(), "models/second.bin": second.Buffer, "models/textures/old oak.png": []byte(jpeg)}
	text, buffer, err := splitGLB(wantFaces(t, folder, corner, face{{2, 0, 0}, {0, 2, 0}, {0, 0, 2}}).Packed)
	if err != nil || bytes.Contains(text, []byte(`"uri"`)) || !bytes.Contains(text, []byte("kept for the page")) {
		t.Fatalf("packed as %s, with the error %v", text, err)
	}
	var packed struct {
		BufferViews []struct{ ByteOffset, ByteLength int }
		Images      []struct {
			BufferView int
			MimeType   string
		}
	}
	if err := json.Unmarshal(text, &packed); err != nil {
		t.Fatal(err)
	}
	images := map[string]string{}
	for _, image := range packed.Images {
		view := packed.BufferViews[image.BufferView]
		images[image.MimeType] = string(buffer[view.ByteOffset:][:view.ByteLength])
	}
	wantEqual(t, images, map[string]string{"image/png": png, "image/jpeg": jpeg, "image/webp": webp})
}

func TestADamagedFileIsRefusedWithItsCause(t *testing.T) {
	d := triangle()
	glb := string(d.GLB())
	for want, data := range map[string]string{
		"neither glTF nor GLB; export it as glTF 2.0":     "Kaydara FBX Binary",
		"neither glTF nor GLB":                            "",
		"a Git LFS pointer, and not the model; run `git":  "version https://git-lfs.github.com/spec/v1\n",
		"its JSON is damaged at byte 9":                   `{"asset":`,
		"the GLB is cut short":                            glb[:8],
		"the GLB is cut short: it has 40 of its":          glb[:40],
		"the GLB is cut short: a chunk has":               glb[:12] + "\xff\xff\xff\xff" + glb[16:],
		"a GLB of version 1; export it as glTF 2.0":       "glTF\x01" + glb[5:],
		"the GLB has no JSON chunk":                       strings.Replace(glb, "JSON", "TEXT", 1),
		"buffers[0]: it has no uri":                       string(d.JSON("")),
		`cannot read "gone.bin": file does not exist`:     string(d.JSON("gone.bin")),
		`cannot read ".": it is not a file`:               string(d.JSON(".")),
		"its embedded data is damaged":                    string(d.JSON("data:;base64,????")),
		"buffers[0]: it has 4 bytes, but its byteLength ": string(d.JSON(gltftest.DataURI(d.Buffer[:4]))),
	} {
		wantRefusal(t, alone([]byte(data)), want)
	}
}
