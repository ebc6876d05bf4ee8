//go:build unix

package bench

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/internal/rig"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/physics"
)

func crowdPlace(i int) physics.Vec3 {
	x, z := float64(4*(i%16)), float64(4*(i/16))
	return vec(x, hills(x, z), z)
}

func crowdCredential(i int) string {
	return fmt.Sprintf("%s%c%c", strings.Repeat("A", 24), 'A'+i/26, 'A'+i%26)
}

// crowdTicket asks the lobby to continue one of the crowd.
func crowdTicket(b *testing.B, url string, i int) string {
	request, err := http.NewRequestWithContext(b.Context(), http.MethodPost, url+"/lobby/continue", nil)
	if err != nil {
		b.Fatal(err)
	}
	request.Header.Set("Authorization", "Bearer "+crowdCredential(i))
	request.Close = true
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		b.Fatal(err)
	}
	var answer struct{ Ticket, Error string }
	if err := errors.Join(json.NewDecoder(response.Body).Decode(&answer), response.Body.Close()); err != nil || answer.Error != "" {
		b.Fatal(err, answer.Error)
	}
	return answer.Ticket
}

// crowdJournal returns the folder of a journal that has every traveler in their place.
func crowdJournal(b *testing.B, regionFile string, size int) string {
	must := func(err error) {
		if err != nil {
			b.Helper()
			b.Fatal(err)
		}
	}
	ctx, dir := b.Context(), b.TempDir()
	layout, err := assets.LoadRegion(regionFile)
	must(err)
	store, err := journal.Open(ctx, journal.Config{Dir: dir})
	must(err)
	region, err := rig.Start(ctx, rig.Config{Region: layout, Journal: store})
	must(err)
	for i := range size {
		// The scene's yaw of 0 faces +z, and a traveler's -z.
		at := level.Spawn{Position: crowdPlace(i), Yaw: physics.WrapAngle(float32(i%6) + math.Pi)}
		// A headless traveler is found by the hash of their name, as a guest is by that of their credential.
		must(region.Add(ctx, rig.Traveler{Name: crowdCredential(i), At: &at}))
	}
	must(errors.Join(region.Save(ctx), store.Close()))
	return dir
}

// crowdRegion writes one room on the middle of the scene's terrain, which is all that the crowd reaches.
func crowdRegion(b *testing.B, size int) string {
	const cells = 255
	var heights []float32
	for i := range (cells + 1) * (cells + 1) {
		heights = append(heights, float32(hills(float64(i%(cells+1))-cells/2.0, float64(i/(cells+1))-cells/2.0)))
	}
	type object = map[string]any
	dir := b.TempDir()
	for name, content := range map[string]object{
		"hills.json":  {"format": 1, "id": "hills", "terrain": object{"size": []int{cells, cells}, "cell": 1, "heights": heights}},
		"region.json": {"format": 1, "region": "bench", "worlds": []object{{"id": "hills", "file": "hills.json", "instances": 1, "playerCap": size}}},
	} {
		text, err := json.Marshal(content)
		if err == nil {
			err = os.WriteFile(filepath.Join(dir, name), text, 0o600)
		}
		if err != nil {
			b.Fatal(err)
		}
	}
	return filepath.Join(dir, "region.json")
}
