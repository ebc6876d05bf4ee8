package gametest_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/wayfare/wayfare/server/gametest"
)

func TestChatReachesTheRoomAsOneLineOfText(t *testing.T) {
	t.Parallel()
	g := gametest.Start(t, gametest.Config{})
	ada, bo := g.Join("ada"), g.Join("bo")
	elsewhere, err := g.TryJoin("cy", "alder-court:2")
	if err != nil {
		t.Fatal(err)
	}
	longest := strings.Repeat("é", 300)
	for _, text := range []string{" <b>hello</b>\r\n\x1b[2J\xff ", " \t", longest, longest + "!"} {
		ada.Chat(text)
	}
	g.Tick(gametest.Second)
	want := []string{"ada: <b>hello</b> [2J\uFFFD", "ada: " + longest}
	if !slices.Equal(ada.Heard(), want) || !slices.Equal(bo.Heard(), want) || len(elsewhere.Heard()) > 0 || !ada.WasTold("at most 300 characters") {
		t.Errorf("Ada heard %q and was told %q; Bo heard %q, and Cy %q", ada.Heard(), ada.Told(), bo.Heard(), elsewhere.Heard())
	}
}

func TestChatIsLimitedForEachPlayerAndForTheRoom(t *testing.T) {
	t.Parallel()
	g := gametest.Start(t, gametest.Config{})
	players := []*gametest.Player{g.Join("ada"), g.Join("bo")}
	ada, bo := players[0], players[1]
	flood := func(p *gametest.Player) {
		for range 8 {
			p.Chat("hey")
		}
	}
	flood(ada)
	g.Tick(2 * gametest.Second)
	if err := ada.Reload(); err != nil {
		t.Fatal(err)
	}
	flood(ada)
	if g.Tick(gametest.Second); len(bo.Heard()) != 5+1 || !ada.WasTold("too fast") {
		t.Errorf("Bo heard %d lines, and Ada was told %q", len(bo.Heard()), ada.Told())
	}

	for i := range 10 {
		players = append(players, g.Join(fmt.Sprint("guest", i)))
	}
	for _, p := range players[2:] {
		flood(p)
	}
	// The flood may lie across two seconds.
	if g.Tick(gametest.Second); len(players[11].Heard()) < 20 || len(players[11].Heard()) > 40 || !players[11].WasTold("too many") {
		t.Errorf("of 50 lines, %d were heard; the last guest was told %q", len(players[11].Heard()), players[11].Told())
	}
}

func TestAWorldCanDoWithoutChat(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "quiet.json")
	if err := os.WriteFile(file, []byte(`{"format": 1, "id": "quiet", "terrain": {}, "chat": false}`), 0o600); err != nil {
		t.Fatal(err)
	}
	g := gametest.Start(t, gametest.Config{Worlds: []string{file}})
	ada := g.Join("ada")
	ada.Chat("hello")
	if g.Tick(gametest.Second); len(ada.Heard()) > 0 || !ada.WasTold("no chat") {
		t.Errorf("Ada heard %q, and was told %q", ada.Heard(), ada.Told())
	}
}

func TestTwoFriendsCanBothFinishTheBuiltInGoal(t *testing.T) {
	t.Parallel()
	g := gametest.Start(t, gametest.Config{})
	for i, name := range []string{"ada", "bo"} {
		p := g.Join(name)
		use := func(way ...float32) {
			for ; len(way) > 0; way = way[2:] {
				p.GoTo(way[0], way[1])
			}
			p.Interact()
			g.Tick(2 * gametest.Second)
		}
		use(4.6, 8.8)
		p.GoTo(3, -14)
		p.GoTo(-8, -17.6)
		p.GoTo(-22, -17.6)
		if i == 0 { // The next finds the door open.
			use(1.6, -5.5)
			use(0, -7.6)
		}
		use(0, -7.6, 0, -14.3)
		for _, at := range [][2]float32{{0, 10}, {0, 18}, {22, -17.6}, {0, 78}, {0, -6}, {6, -32}, {26, -56}, {56, -68}, {82, -72}} {
			p.GoTo(at[0], at[1])
		}
		use(91.7, -78.5)
		if got := slices.Sorted(p.Purse().Keepsakes.All()); !slices.Equal(got, []string{"Bell Ringer", "Keeper's Letter", "Keeper's Seal"}) {
			t.Errorf("%s ends in %s with %q, and was told %q", name, p.Room(), got, p.Told())
		}
	}
}
