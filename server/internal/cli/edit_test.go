package cli_test

import (
	"archive/zip"
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/wayfare/wayfare/internal/testdb"
	"github.com/wayfare/wayfare/server/internal/cli"
	"github.com/wayfare/wayfare/server/internal/editor"
)

const meadow = `{"format": 1, "id": "meadow", "terrain": {},
  "objects": [{"id": "rock", "box": [1, 1, 1], "position": [5, 0.5, 0]}]}`

// edit starts the editor, and returns its API.
func edit(t *testing.T, args ...string) console {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	out, in := io.Pipe()
	status := make(chan int, 1)
	go func() {
		status <- cli.Run(ctx, append([]string{"edit", "--listen", "localhost:0", "--drafts", t.TempDir()}, args...), cli.Env{Stdout: in, Stderr: t.Output(), Bundle: page})
		_ = in.Close()
	}()
	lines := bufio.NewScanner(out)
	for lines.Scan() && !strings.Contains(lines.Text(), "#edit=") {
		t.Log(lines.Text())
	}
	url, token, _ := strings.Cut(lines.Text()[strings.LastIndex(lines.Text(), " ")+1:], "/#edit=")
	t.Cleanup(func() {
		if cancel(); <-status != 0 {
			t.Error("edit failed")
		}
	})
	return console{t, url, token}
}

func (o console) document() (doc editor.Document) {
	o.t.Helper()
	check(o.t, json.Unmarshal([]byte(o.do("GET /edit/api/document", "")), &doc))
	return doc
}

// change makes a request on the present revision. The fields end with a comma.
func (o console) change(route, fields string) string {
	o.t.Helper()
	return o.do("POST /edit/api/"+route, fmt.Sprintf(`{%s "revision": %d}`, fields, o.document().Revision))
}

func (o console) expectRefusal(route, body string, status int, cause string) {
	o.t.Helper()
	if got, text := o.try(route, body); got != status || !strings.Contains(text, cause) {
		o.t.Errorf("%s: got %d, %s", route, got, text)
	}
}

func TestAToolEditsAppliesAndPublishes(t *testing.T) {
	t.Parallel()
	file, data := write(t, "meadow.json", meadow), t.TempDir()
	api := edit(t, file, "--data", data)
	v := visit(t, api.url)
	first := v.view().Release

	api.change("edit", `"edits": [{"set": "/objects/@rock/mass", "value": -1}],`)
	revision := fmt.Sprintf(`{"revision": %d}`, api.document().Revision)
	api.expectRefusal("POST /edit/api/apply", revision, http.StatusUnprocessableEntity, "objects[0].mass")
	api.change("undo", "")
	api.expectRefusal("POST /edit/api/redo", revision, http.StatusConflict, "changed meanwhile")
	api.expectRefusal("POST /edit/api/save", "{}", http.StatusBadRequest, "revision")

	models := fmt.Sprintf("POST /edit/api/models?name=../My%%20deck.glb&on=10,2,0&revision=%d", api.document().Revision)
	api.expectRefusal(models, "junk", http.StatusBadRequest, "cannot be imported")
	api.do(models, plate)
	if got := api.do("POST /edit/api/rooms/draft/identify", `{"ray": {"from": [13, 9, 3], "direction": [0, -1, 0]}, "limit": 1}`); !strings.Contains(got, `"id":"My-deck"`) || !strings.Contains(got, `"point":[13,2,3]`) {
		t.Errorf("got %s", got)
	}
	api.change("edit", `"edits": [{"set": "/script", "value": "a.lua"}, {"file": "a.lua", "text": "function on.tick()\n boom() end"}],`)
	api.change("apply", "")
	v.until("the edit", func() bool { return v.view().Release != first })
	v.until("the script's error", func() bool {
		return strings.Contains(api.do("GET /edit/api/notes", ""), `"room":"meadow:1","kind":"error","text":"a.lua:2`)
	})
	if got := api.do("POST /edit/api/rooms/meadow:1/drift", ""); !strings.Contains(got, `"id":"My-deck","kind":"extra"`) {
		t.Errorf("before a save the drift is %s", got)
	}

	exported := api.do("GET /edit/api/export", "")
	archive, err := zip.NewReader(strings.NewReader(exported), int64(len(exported)))
	check(t, err)
	folder := t.TempDir()
	check(t, os.CopyFS(folder, archive))
	var published struct{ Release string }
	check(t, json.Unmarshal([]byte(api.change("publish", "")), &published))
	if again := succeed(t, []string{"--data", t.TempDir()}, "publish", filepath.Join(folder, "meadow.json")).stdout; again != published.Release+"\n" || v.view().Release != published.Release {
		t.Errorf("the export is %s, the release %s, and the playtest %s", again, published.Release, v.view().Release)
	}
	url, _ := serve(t, "--data", data, "--config", write(t, "west.json", `{"format": 1, "region": "west", "worlds": [{"id": "meadow", "release": "`+published.Release+`"}]}`))
	if got := visit(t, url).view().Release; got != published.Release {
		t.Errorf("serve runs %s", got)
	}
}

func TestATextEditorsSaveIsAppliedUnlessItIsBroken(t *testing.T) {
	t.Parallel()
	file := write(t, "meadow.json", meadow)
	api := edit(t, file)
	v := visit(t, api.url)
	first := v.view().Release

	check(t, os.WriteFile(file, []byte(meadow[:60]), 0o600))
	v.until("the problem", func() bool { return len(api.document().Problems) > 0 })
	if doc := api.document(); doc.Applied || doc.Problems[0].Line != 2 || v.view().Release != first {
		t.Errorf("got %+v", doc.State)
	}
	check(t, os.WriteFile(file, []byte(strings.Replace(meadow, `"box"`, `"mass": 5, "box"`, 1)), 0o600))
	v.until("the rock", func() bool { return v.view().Release != first && len(v.view().Things) == 2 })
}

func TestOnlyATokenGrantsGodModeOnWhicheverNode(t *testing.T) {
	t.Parallel()
	flags := []string{"--database", testdb.URL(t), "--world", write(t, "meadow.json", meadow)}
	first, _ := serve(t, flags...)
	v := visit(t, first)
	second, _ := serve(t, flags...)
	route, body := "POST /edit/api/rooms/meadow:1/god", `{"traveler": "`+v.self().Key+`", "on": true, "to": [0, 30, 0]}`
	for _, token := range []string{"", v.credential} {
		console{t, first, token}.expectRefusal(route, body, http.StatusUnauthorized, "token")
	}
	operator := console{t, second, tokenOf(t, flags[:2]...)}
	operator.expectRefusal("GET /edit/api/document", "", http.StatusNotFound, "no route")
	v.until("the other node to reach the room", func() bool { status, _ := operator.try(route, body); return status == http.StatusOK })
	v.until("flight", func() bool { return v.self().Flying && v.self().Pose.Position.Y == 30 })
	if got := operator.do("POST /edit/api/rooms/meadow:1/drift", ""); got != `{"differences":[]}`+"\n" {
		t.Errorf("got %s", got)
	}
	if again := visitAs(t, second, traveler{credential: v.credential}); !again.self().Flying {
		t.Error("a reconnect ended god mode")
	}
}
