package cli_test

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/wayfare/wayfare/internal/testdb"
)

// operator runs `wayfare account` on one journal.
type operator struct {
	t     *testing.T
	flags []string
}

func (o operator) try(args ...string) result {
	return run(o.t, slices.Concat([]string{"account"}, args, o.flags)...)
}

// do returns the output, with each run of spaces as one.
func (o operator) do(args ...string) string {
	o.t.Helper()
	r := o.try(args...)
	if r.status != 0 {
		o.t.Fatalf("%v: got %+v", args, r)
	}
	return strings.Join(strings.Fields(r.stdout), " ")
}

type accountAnswer struct {
	status               int
	Token, Account, Code string
	Rooms                []struct {
		Room     string
		Traveler bool
	}
}

func askAccount(t *testing.T, url, route, token, body string) (answer accountAnswer) {
	t.Helper()
	request, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, url+"/account/"+route, strings.NewReader(body))
	request.Header.Set("Authorization", "Bearer "+token)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	if err := json.NewDecoder(response.Body).Decode(&answer); err != nil {
		t.Fatal(err)
	}
	answer.status = response.StatusCode
	return answer
}

func signIn(t *testing.T, url, key string) accountAnswer {
	t.Helper()
	return askAccount(t, url, "sign-in", "", `{"key": "`+key+`"}`)
}

func TestAnAccountReturnsToItsTravelerFromAnyBrowser(t *testing.T) {
	t.Parallel()
	data := filepath.Join(t.TempDir(), "new")
	o := operator{t, []string{"--data", data}}
	key := o.do("create", "ada", "court:2")
	url, _ := serve(t, "--data", data, "--config", region(t, `"access": "invited",`, 4), "--passphrase", "for guests only")
	first := signIn(t, url, key).Token
	v := visitAs(t, url, traveler{credential: first})
	if v.room != "route:west:court:2" {
		t.Fatalf("Ada is in %q, and was told %+v", v.room, v.closed)
	}
	before := *v.self()

	if r := o.try("create", "bo", "cuort", "court"); r.status != 0 || strings.Count(r.stderr, "Check the spelling") != 1 {
		t.Errorf("got %+v", r)
	}
	o.do("invite", "ada", "route:west:court:1")
	second := signIn(t, url, key).Token
	rooms := askAccount(t, url, "rooms", second, "").Rooms
	if len(rooms) != 2 || rooms[0].Room != v.room || !rooms[0].Traveler || rooms[1].Traveler {
		t.Errorf("her rooms are %+v", rooms)
	}
	if after := visitAs(t, url, traveler{credential: second}).self(); after.Key != before.Key || after.Name != "ada" {
		t.Errorf("she was %s, and is %s, called %q", before.Key, after.Key, after.Name)
	}
	if got := o.do("list"); !strings.HasSuffix(got, "ada active court:1, court:2 court:2 bo active court, cuort nowhere") {
		t.Errorf("the list is %q", got)
	}
	if guest := visit(t, url); guest.closed == nil || guest.closed.Retry {
		t.Errorf("a guest was told %+v", guest.closed)
	}
	expectNotStored(t, data, key, first, second)
}

func expectNotStored(t *testing.T, dir string, secrets ...string) {
	t.Helper()
	files, _ := fs.Glob(os.DirFS(dir), "journal.db*")
	for _, file := range files {
		data, err := fs.ReadFile(os.DirFS(dir), file)
		if err != nil || slices.ContainsFunc(secrets, func(secret string) bool { return bytes.Contains(data, []byte(secret[4:])) }) {
			t.Errorf("%s holds a secret, or cannot be read: %v", file, err)
		}
	}
	if len(files) == 0 {
		t.Error("there is no journal")
	}
}

func TestAccessEndsOnEveryNode(t *testing.T) {
	t.Parallel()
	o := operator{t, []string{"--database", testdb.URL(t)}}
	key, config := o.do("create", "ada", "--everywhere"), append([]string{"--config", region(t, "", 4)}, o.flags...)
	near, _ := serve(t, config...)
	far, _ := serve(t, config...)
	var token string
	// The room runs on one node, so through the other its player is relayed.
	play := func(url string) *visitor {
		t.Helper()
		token = signIn(t, url, key).Token
		v := visitAs(t, url, traveler{credential: token})
		if v.closed != nil {
			t.Fatalf("Ada was told %+v", v.closed)
		}
		return v
	}

	v := play(near)
	askAccount(t, far, "sign-out", signIn(t, far, key).Token, "")
	v.expectClosed("signed out", false)
	visitAs(t, near, traveler{credential: token}).expectClosed("Sign in again", false)

	v, old := play(far), key
	key = o.do("rotate", "ada")
	v.expectClosed("new key", false)
	if answer := signIn(t, near, old); answer.status != http.StatusUnauthorized || answer.Token != "" {
		t.Errorf("the old key gets %+v", answer)
	}

	v = play(near)
	o.do("uninvite", "ada", "--everywhere")
	v.expectClosed("withdrawn", false)
	visitAs(t, far, traveler{credential: token}).expectClosed("", false)
	o.do("invite", "ada", "court")

	v = play(far)
	o.do("ban", "ada", "--reason", "Ramming.")
	v.expectClosed("banned: Ramming.", false)
	if answer := signIn(t, near, key); answer.status != http.StatusForbidden || answer.Token != "" {
		t.Errorf("the banned account gets %+v", answer)
	}
	o.do("unban", "ada")

	v = play(near)
	o.do("revoke", "ada")
	v.expectClosed("revoked", false)
	if r := run(t, append([]string{"audit"}, o.flags...)...); r.status != 0 || !strings.Contains(r.stdout, "travelers: 1,") {
		t.Errorf("got %+v", r)
	}
}

func TestAGuestIsKickedAndBannedByWhatWhoCallsThem(t *testing.T) {
	t.Parallel()
	o := operator{t, []string{"--data", t.TempDir()}}
	url, _ := serve(t, append([]string{"--config", region(t, "", 1)}, o.flags...)...)
	v := visitAs(t, url, traveler{name: "Wren"})
	wren, again := v.self().Key, traveler{credential: v.credential}
	if got := o.do("who"); got != `PLAYER ROOM NAME `+wren+` court:1 "Wren"` {
		t.Fatalf("got %q", got)
	}
	o.do("kick", wren)
	v.expectClosed("removed from the game", false)

	v = visitAs(t, url, again)
	o.do("ban", wren)
	v.expectClosed("banned", false)
	visitAs(t, url, again).expectClosed("banned", false)
	other := visit(t, url)
	other.until("Wren's place to be free", func() bool { return !strings.Contains(o.do("who"), wren) })
	if got := o.do("list"); !strings.Contains(got, wren+" banned") {
		t.Errorf("the list is %q", got)
	}
}

func TestAnAccountCommandThatFailsSaysWhy(t *testing.T) {
	t.Parallel()
	o := operator{t, []string{"--data", t.TempDir()}}
	if r := o.try("list"); r.status != 1 || !strings.Contains(r.stderr, "no journal") {
		t.Errorf("got %+v", r)
	}
	o.do("create", "ada", "court")
	for line, want := range map[string]result{
		"create":                   {status: 2, stderr: "account name"},
		"create Ada":               {status: 2, stderr: "a-z"},
		"create bo Court":          {status: 2, stderr: "like court:1"},
		"create ada":               {status: 1, stderr: "taken"},
		"invite ada":               {status: 2, stderr: "--everywhere"},
		"invite bo court":          {status: 1, stderr: `"bo"`},
		"uninvite ada court:1":     {status: 1, stderr: "invited to court, which includes court:1"},
		"uninvite ada isle":        {status: 1, stderr: "no invitation in isle"},
		"rotate bo":                {status: 1, stderr: `"bo"`},
		"kick Wren":                {status: 1, stderr: "account who"},
		"ban traveler:x":           {status: 1, stderr: "account who"},
		"unban ada":                {status: 1, stderr: "not banned"},
		"kick ada --reason a\x1bb": {status: 1, stderr: "one line"},
	} {
		if r := o.try(strings.Fields(line)...); r.status != want.status || r.stdout != "" || !strings.Contains(r.stderr, want.stderr) {
			t.Errorf("%q: got %+v, want %+v", line, r, want)
		}
	}
}
