package cli_test

import (
	"bytes"
	"crypto/tls"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/internal/testdb"
)

// succeed runs a command, and returns what it printed.
func succeed(t *testing.T, flags []string, args ...string) result {
	t.Helper()
	r := run(t, slices.Concat(args, flags)...)
	if r.status != 0 {
		t.Fatalf("%q: got %+v", args, r)
	}
	return r
}

func refused(t *testing.T, want string, args ...string) {
	t.Helper()
	if r := run(t, args...); r.status != 1 || !strings.Contains(r.stderr, want) || strings.Count(r.stderr, "\n") != 1 {
		t.Errorf("%q: want one line with %q, got %+v", args, want, r)
	}
}

// lampRegion has a lamp in reach of the spawn, a doorway, and a model.
func lampRegion(t *testing.T) string {
	t.Helper()
	file := write(t, "west.json", `{"format": 1, "region": "west", // Ours.
		"worlds": [{"id": "hall", "file": "hall.json", "instances": 2, "playerCap": 8}]}`)
	check(t, os.WriteFile(filepath.Join(filepath.Dir(file), "hall.json"), []byte(`{"format": 1, "id": "hall", "terrain": {"size": [64, 64], "cell": 4},
		"objects": [{"id": "lamp", "position": [1, 0.5, 0], "item": {}}, {"id": "plate", "model": "plate.gltf", "position": [20, 0, 20]},
			{"id": "cart", "box": [1.6, 0.3, 2.4], "position": [-20, 0.6, 0], "mass": 200, "vehicle": {}}],
		"doorways": [{"id": "door", "position": [0, 0, -3], "reach": 20}]}`), 0o600))
	check(t, os.WriteFile(filepath.Join(filepath.Dir(file), "plate.gltf"), []byte(plate), 0o600))
	return file
}

func pageCertificate(t *testing.T, url string) []byte {
	t.Helper()
	conn, err := tls.Dial("tcp", strings.TrimPrefix(url, "http://"), &tls.Config{InsecureSkipVerify: true})
	check(t, err)
	defer conn.Close() //nolint:errcheck // Nothing was sent.
	return conn.ConnectionState().PeerCertificates[0].Raw
}

// backUpAmidCrossings does so over and over, and checks that each backup is sound by itself.
func backUpAmidCrossings(t *testing.T, url string, flags []string, file string) {
	t.Helper()
	var crowd sync.WaitGroup
	var over atomic.Bool
	defer crowd.Wait()
	crowd.Go(func() {
		run(t, "bots", url, "--count", "4", "--duration", "1500ms", "--cross")
		over.Store(true)
	})
	for more := true; more; more = !over.Load() {
		if r := succeed(t, flags, "backup", file); !strings.Contains(r.stderr, "Copying: 0 of ") {
			t.Errorf("it shows no progress: %+v", r)
		}
		if r := succeed(t, nil, "restore", file, "--data", t.TempDir()); strings.Contains(r.stderr, "problem") {
			t.Fatalf("got %+v", r)
		}
	}
}

func TestABackupDuringPlayContinuesOnTheOtherJournalWithNoOtherFile(t *testing.T) {
	t.Parallel()
	for name, swap := range map[string]bool{"to postgres": false, "to sqlite": true} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			from, to := []string{"--data", t.TempDir()}, []string{"--data", t.TempDir(), "--database", testdb.URL(t)}
			if swap {
				from, to = to, from
			}
			config, file := lampRegion(t), filepath.Join(t.TempDir(), "backup")
			url, stop := serve(t, append(from, "--config", config)...)
			before := visit(t, url)
			before.client.Press(sim.Interact)
			before.until("the pickup", before.carries)
			certificate, token := pageCertificate(t, url), succeed(t, from, "token").stdout

			backUpAmidCrossings(t, url, from, file)
			stop()
			check(t, os.RemoveAll(filepath.Dir(config)))

			_, config, _ = strings.Cut(strings.TrimSpace(succeed(t, to, "restore", file).stdout), "--config ")
			if written, err := os.ReadFile(strings.Replace(config, ".portable", "", 1)); err != nil || !bytes.Contains(written, []byte("// Ours.")) {
				t.Errorf("the region file is %q, %v", written, err)
			}
			url, _ = serve(t, append(to, "--config", config)...)
			after := visitAs(t, url, traveler{credential: before.credential})
			if after.self().Key != before.self().Key || !after.carries() || after.release != before.release {
				t.Errorf("%s is now %s, on release %s, with %+v", before.self().Key, after.self().Key, after.release, after.items())
			}
			if !bytes.Equal(pageCertificate(t, url), certificate) || succeed(t, to, "token").stdout != token {
				t.Error("the certificate or the operator's token has changed")
			}
			succeed(t, to, "audit")
		})
	}
}

func TestBackupAndRestoreSpareWhatIsThere(t *testing.T) {
	t.Parallel()
	data, fresh, notes := t.TempDir(), filepath.Join(t.TempDir(), "fresh"), write(t, "notes", "mine")
	succeed(t, nil, "account", "create", "ada", "--data", data)
	refused(t, "is not a backup", "backup", notes, "--data", data)
	refused(t, "has not been written: no such file", "backup", filepath.Join(fresh, "backup"), "--data", data)
	whole := succeed(t, nil, "backup", "-", "--data", data).stdout

	refused(t, "not a Wayfare backup", "restore", notes, "--data", fresh)
	refused(t, "cut short or altered", "restore", write(t, "cut", whole[:len(whole)-1]), "--data", fresh)
	refused(t, "cut short or altered", "restore", write(t, "altered", whole[:40]+string(whole[40]^1)+whole[41:]), "--data", data, "--overwrite")
	if _, err := os.Stat(fresh); err == nil {
		t.Error("a refused restore made the folder")
	}
	succeed(t, nil, "account", "create", "bo", "--data", data)
	refused(t, "--overwrite", "restore", write(t, "whole", whole), "--data", data)
	if list := succeed(t, nil, "account", "list", "--data", data).stdout; !strings.Contains(list, "bo") {
		t.Errorf("got %s", list)
	}
	succeed(t, nil, "restore", write(t, "whole", whole), "--data", data, "--overwrite")
	if list := succeed(t, nil, "account", "list", "--data", data).stdout; strings.Contains(list, "bo") || !strings.Contains(list, "ada") {
		t.Errorf("got %s", list)
	}
}

var newFixture = flag.String("fixture", "", "store a journal and a backup of this build in testdata/stored, under this name")

// Each folder of testdata/stored is what a release wrote. None may ever be changed or removed.
func TestWhatEarlierVersionsStoredContinues(t *testing.T) {
	t.Parallel()
	if *newFixture != "" {
		storeFixture(t, filepath.Join("testdata", "stored", *newFixture))
	}
	folders, _ := filepath.Glob("testdata/stored/*")
	if len(folders) == 0 {
		t.Fatal("there is no fixture")
	}
	for _, folder := range folders {
		secrets, err := os.ReadFile(filepath.Join(folder, "secrets.txt"))
		check(t, err)
		credential, token, _ := strings.Cut(string(secrets), "\n")
		copied, restored := []string{"--data", t.TempDir()}, []string{"--data", t.TempDir(), "--database", testdb.URL(t)}
		check(t, os.CopyFS(copied[1], os.DirFS(folder)))
		succeed(t, restored, "restore", filepath.Join(folder, "backup.wayfare"))
		for _, flags := range [][]string{copied, restored} {
			url, stop := serve(t, append(flags, "--config", filepath.Join(restored[1], "regions", "west.portable.json"))...)
			v := visitAs(t, url, traveler{credential: credential})
			if v.closed != nil || v.self().Name != "Wren" || v.room != "route:west:hall:2" || len(v.items()) != 2 {
				t.Fatalf("%s, %q: Wren is in %q with %+v, and was told %+v", folder, flags, v.room, v.items(), v.closed)
			}
			stop()
			if r := succeed(t, flags, "audit"); !strings.Contains(r.stdout, "rooms: 2, travelers: 1, vehicles: 2, items: 2,") ||
				succeed(t, flags, "token").stdout != token || !strings.Contains(succeed(t, flags, "account", "list").stdout, "ada") {
				t.Errorf("%s, %q: the token or the account is lost, or the audit is wrong: %+v", folder, flags, r)
			}
		}
	}
}

// storeFixture has Wren carry a lamp into the next room.
func storeFixture(t *testing.T, folder string) {
	flags := []string{"--data", t.TempDir()}
	url, stop := serve(t, append(flags, "--config", lampRegion(t))...)
	v := visitAs(t, url, traveler{name: "Wren"})
	v.client.Press(sim.Interact)
	v.until("the pickup", v.carries)
	v.client.Visit("route:west:hall:2")
	v.until("the crossing", func() bool { return v.room == "route:west:hall:2" && v.self() != nil })
	v.playFor(30)
	stop()
	succeed(t, flags, "account", "create", "ada", "hall")
	check(t, os.Mkdir(folder, 0o755))
	check(t, os.WriteFile(filepath.Join(folder, "secrets.txt"), []byte(v.credential+"\n"+succeed(t, flags, "token").stdout), 0o644))
	succeed(t, flags, "backup", filepath.Join(folder, "backup.wayfare"))
	journal, err := os.ReadFile(filepath.Join(flags[1], "journal.db"))
	check(t, err)
	check(t, os.WriteFile(filepath.Join(folder, "journal.db"), journal, 0o644))
}
