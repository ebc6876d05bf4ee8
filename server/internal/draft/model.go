package draft

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"path"
	"regexp"
	"strconv"
	"strings"

	"github.com/wayfare/wayfare/assets"
)

// MaxModelBytes is the size of the largest model that can be imported.
const MaxModelBytes = 64 << 20

var notInNames = regexp.MustCompile(`[^A-Za-z0-9_-]+`)

// Import copies a GLB into the world's folder, and adds an object of it whose bounds stand on a point. It returns the object's id.
func (d *Draft) Import(revision int, name string, glb []byte, on [3]float32) (id string, err error) {
	if err := d.Expect(revision); err != nil {
		return "", err
	}
	extent, err := assets.MeasureModel(glb)
	if err != nil {
		return "", fmt.Errorf("%.80q cannot be imported: %w", name, err)
	}
	const longest = 56
	stem := strings.Trim(notInNames.ReplaceAllString(strings.TrimSuffix(path.Base(name), path.Ext(name)), "-"), "-")
	if stem = stem[:min(len(stem), longest)]; stem == "" {
		stem = "model"
	}
	file, err := d.store(stem, glb)
	if err != nil {
		return "", fmt.Errorf("the model cannot be stored: %w", err)
	}
	millimetres := func(v float32) float64 { return math.Round(float64(v)*1000)/1000 + 0 }
	object, err := json.Marshal(struct {
		ID       string     `json:"id"`
		Model    string     `json:"model"`
		Position [3]float64 `json:"position"`
	}{d.freeID(stem), file, [3]float64{
		millimetres(on[0] - (extent.Min[0]+extent.Max[0])/2), millimetres(on[1] - extent.Min[1]), millimetres(on[2] - (extent.Min[2]+extent.Max[2])/2),
	}})
	if err != nil {
		return "", fmt.Errorf("the place is not a point: %w", err)
	}
	id = d.freeID(stem)
	return id, d.Change(revision, "Import "+path.Base(file), Edit{Set: "/objects/-", Value: object})
}

func numbered(stem string, n int) string {
	if n == 1 {
		return stem
	}
	return stem + "-" + strconv.Itoa(n)
}

// store never replaces another file.
func (d *Draft) store(stem string, glb []byte) (name string, err error) {
	for n := 1; ; n++ {
		name = "models/" + numbered(stem, n) + ".glb"
		switch there, err := d.read(name, MaxModelBytes); {
		case errors.Is(err, fs.ErrNotExist):
			d.drafter.Forget()
			return name, d.write(name, glb)
		case err != nil || bytes.Equal(there, glb):
			return name, err
		}
	}
}

func (d *Draft) freeID(stem string) string {
	for n := 1; ; n++ {
		if id := numbered(stem, n); !bytes.Contains(d.Files[d.Name].Text, []byte(strconv.Quote(id))) {
			return id
		}
	}
}
