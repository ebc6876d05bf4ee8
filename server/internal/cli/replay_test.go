package cli_test

import (
	"bytes"
	"compress/flate"
	"crypto/sha256"
	"encoding/binary"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/wayfare/wayfare/server/internal/recording"
)

func recordingsIn(t *testing.T, dir string, want int) []string {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(dir, "*"))
	if err != nil || len(paths) != want {
		t.Fatalf("want %d recordings, got %q, %v", want, paths, err)
	}
	return paths
}

func read(t *testing.T, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return content
}

// recordCrossing returns the recording of the example's first room.
func recordCrossing(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	run(t, "sim", examples+"crossing.json", "--record", dir)
	return recordingsIn(t, dir, 2)[0]
}

func TestAReplayTracesWhatSimDid(t *testing.T) {
	dir := t.TempDir()
	recorded := run(t, "sim", examples+"crossing.json", "--every", "1", "--record", dir)
	if plain := run(t, "sim", examples+"crossing.json", "--every", "1"); recorded != plain {
		t.Fatalf("recording changed the run: %s", recorded.stderr)
	}
	want := trace(t, recorded)
	for i, room := range []string{"court:1", "court:2"} {
		path := recordingsIn(t, dir, 2)[i]
		if r := run(t, "replay", path); r.status != 0 || r.stderr != "" || !strings.HasPrefix(r.stdout, "480 ticks match, from 1 to 480.") {
			t.Errorf("got %+v", r)
		}
		r := run(t, "replay", path, "--every", "7", "--repeat", "2")
		lines := trace(t, r)
		if len(lines) != 69 || lines[0].Tick != 7 || lines[68].Tick != 480 || !strings.HasPrefix(r.stderr, "480 ticks match") {
			t.Fatalf("%d lines, and %s", len(lines), r.stderr)
		}
		for _, line := range lines {
			if diff := cmp.Diff(want[line.Tick-1].Rooms[room], line.Rooms[room]); diff != "" {
				t.Fatalf("tick %d: %s", line.Tick, diff)
			}
		}
	}
}

func TestReplayWritesAProfile(t *testing.T) {
	dir := t.TempDir()
	r := run(t, "replay", recordCrossing(t), "--profile", "cpu", "--profile-dir", dir)
	if r.status != 0 || len(read(t, filepath.Join(dir, "cpu.pprof"))) == 0 {
		t.Errorf("got %+v", r)
	}
}

func TestReplayNamesAnotherBuildAndGoesOn(t *testing.T) {
	this := recording.ThisBuild
	recording.ThisBuild = func() string { return "v0.0.1" }
	path := recordCrossing(t)
	recording.ThisBuild = this
	r := run(t, "replay", path)
	if r.status != 0 || !strings.Contains(r.stderr, "another build") || !strings.Contains(r.stderr, "v0.0.1") || !strings.Contains(r.stderr, this()) {
		t.Errorf("got %+v", r)
	}
}

func TestReplayFailsWithTheFileAndTheCause(t *testing.T) {
	content := read(t, recordCrossing(t))
	for want, path := range map[string]string{
		"no such file":    "missing.replay",
		"is a directory":  t.TempDir(),
		"not a recording": examples + "court.json",
		"after 480 ticks that match: the file is cut short": write(t, "cut.replay", string(content[:len(content)-1])),
	} {
		if r := run(t, "replay", path); r.status != 1 || r.stdout != "" || !strings.Contains(r.stderr, want) || !strings.Contains(r.stderr, path) {
			t.Errorf("want status 1 and %q, got %+v", want, r)
		}
	}
	for _, flag := range []string{"--every", "--repeat"} {
		if r := run(t, "replay", "x", flag, "0"); r.status != 2 || !strings.Contains(r.stderr, flag+" is 0") {
			t.Errorf("got %+v", r)
		}
	}
}

func TestAFolderThatCannotBeRecordedInIsRefusedAtOnce(t *testing.T) {
	file := write(t, "file", "")
	for _, args := range [][]string{{"sim", examples + "crossing.json"}, {"serve", "--listen", "localhost:0", "--data", t.TempDir()}} {
		if r := run(t, append(args, "--record", file)...); r.status != 1 || r.stdout != "" || !strings.Contains(r.stderr, "cannot record in "+file) {
			t.Errorf("got %+v", r)
		}
	}
}

// unpacked reads a recording as its documented layout says to.
func unpacked(t *testing.T, content []byte) (all []byte) {
	t.Helper()
	for content = content[12:]; len(content) > 0; {
		end := 16 + binary.LittleEndian.Uint32(content)
		part, err := io.ReadAll(flate.NewReader(bytes.NewReader(content[16:end])))
		if err != nil {
			t.Fatal(err)
		}
		all, content = append(all, part...), content[end:]
	}
	return all
}

func TestARecordingHasThePlayerButNotTheirCredential(t *testing.T) {
	dir := t.TempDir()
	url, stop := serve(t, "--data", t.TempDir(), "--record", dir, "--world", examples+"court.json")
	first := visitAs(t, url, traveler{name: "Wren"})
	second := visitAs(t, url, traveler{credential: first.credential})
	first.link.Close()
	second.link.Close()
	stop()
	path := recordingsIn(t, dir, 1)[0]
	if r := run(t, "replay", path); r.status != 0 || r.stderr != "" {
		t.Errorf("got %+v", r)
	}
	all, hash := unpacked(t, read(t, path)), sha256.Sum256([]byte(strings.ReplaceAll(first.credential, "-", "")))
	if !bytes.Contains(all, []byte("Wren")) || bytes.Contains(all, []byte(first.credential)) || bytes.Contains(all, hash[:]) {
		t.Error("it must have the name, and neither the credential nor its hash")
	}
}

func TestTheRecordingsOfAKilledServerReplay(t *testing.T) {
	dir := t.TempDir()
	world := write(t, "hall.json", `{"format": 1, "id": "hall", "terrain": {"size": [64, 64], "cell": 1}, "doorways": [{"id": "door", "position": [0, 0, -3], "reach": 20}]}`)
	url, stop := serveApart(t, "--data", t.TempDir(), "--world", world, "--record", dir)
	if r := run(t, "bots", url, "--count", "4", "--duration", "3s", "--cross"); r.status != 0 {
		t.Errorf("got %+v", r)
	}
	// Until each room's file has a second in which it had travelers.
	played := func(path string) bool {
		return strings.Contains(run(t, "replay", path, "--every", "1").stdout, `"seat"`)
	}
	paths := recordingsIn(t, dir, 2)
	for deadline := time.Now().Add(20 * time.Second); (!played(paths[0]) || !played(paths[1])) && time.Now().Before(deadline); {
		time.Sleep(100 * time.Millisecond)
	}
	stop(os.Kill)
	for _, path := range paths {
		if r := run(t, "replay", path); r.status != 0 || !strings.Contains(r.stderr, "killed") || strings.Contains(r.stderr, "another build") || !played(path) {
			t.Errorf("got %+v", r)
		}
	}
}
