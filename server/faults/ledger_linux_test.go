package faults

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/wayfare/wayfare/journal"
)

// witnessSchema copies each write of a row in the same transaction, so it has all that was committed and nothing else.
const witnessSchema = `
CREATE SCHEMA witness;
CREATE TABLE witness.writes (id bigserial, key text, kind smallint, source text, target text, was_dormant boolean, dormant boolean, ground bytea);
CREATE FUNCTION witness.note() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
	INSERT INTO witness.writes (key, kind, source, target, was_dormant, dormant, ground)
	VALUES (NEW.key, NEW.kind, COALESCE(OLD.room, OLD.holder, NEW.home, ''), COALESCE(NEW.room, NEW.holder),
		COALESCE(OLD.dormant, false), NEW.dormant, CASE WHEN NEW.key LIKE '#ground@%' THEN NEW.payload END);
	RETURN NULL;
END $$;
CREATE TRIGGER witnessed AFTER INSERT OR UPDATE ON things FOR EACH ROW EXECUTE FUNCTION witness.note()`

// activities are what must go on all through a soak. A traveler leaves by going dormant, and returns by waking.
var activities = []string{"visits", "walks", "drives", "pickups", "drops", "craters", "joins", "leaves", "returns"}

// ledger is all that the journal has committed, which its rows and swept receipts no longer tell.
type ledger struct {
	t   testing.TB
	url string

	moves      map[string][]move // By traveler: their crossings, and what they took and dropped, in order.
	brushes    brushes
	activities map[string]int
}

func newLedger(t testing.TB, url string) *ledger {
	l := &ledger{t: t, url: url, moves: map[string][]move{}, brushes: brushes{}, activities: map[string]int{}}
	l.connect(func(conn *pgx.Conn) error {
		_, err := conn.Exec(t.Context(), witnessSchema)
		return err
	})
	return l
}

// connect dials each time, as the database keeps restarting.
func (l *ledger) connect(use func(*pgx.Conn) error) {
	l.t.Helper()
	conn, err := pgx.Connect(l.t.Context(), l.url)
	check(l.t, err)
	check(l.t, use(conn))
	check(l.t, conn.Close(l.t.Context()))
}

func (l *ledger) query(sql string, into []any, each func() error) {
	l.t.Helper()
	l.connect(func(conn *pgx.Conn) error {
		rows, _ := conn.Query(l.t.Context(), sql) // The rows have the error.
		_, err := pgx.ForEachRow(rows, into, each)
		return err
	})
}

type write struct {
	move
	kind                journal.Kind
	wasDormant, dormant bool
	ground              []byte
}

// read takes the writes since the last call.
func (l *ledger) read() {
	var w write
	l.query(`WITH taken AS (DELETE FROM witness.writes RETURNING *)
		SELECT key, source, target, kind, was_dormant, dormant, ground FROM taken ORDER BY id`,
		[]any{&w.thing, &w.from, &w.to, &w.kind, &w.wasDormant, &w.dormant, &w.ground}, func() error { return l.enter(w) })
}

func (l *ledger) enter(w write) error {
	var activity, traveler string
	switch {
	case w.ground != nil:
		added, err := l.brushes.extend(w.to, w.ground)
		l.activities["craters"] += added
		return err
	case w.kind == journal.Traveler && w.from == "":
		activity = "joins"
	case w.dormant && !w.wasDormant:
		activity = "leaves"
	case w.from == w.to && w.wasDormant && !w.dormant:
		activity = "returns"
	case w.from == w.to || w.kind == journal.Record:
		return nil
	case w.kind == journal.Vehicle:
		activity = "drives"
	case w.kind == journal.Traveler && strings.Contains(w.to, ":yard:"):
		activity = "walks"
	case w.kind == journal.Traveler:
		activity, traveler = "visits", w.thing
	case strings.HasPrefix(w.from, "route:"):
		activity, traveler = "pickups", w.to
	default:
		activity, traveler = "drops", w.from
	}
	if l.activities[activity]++; traveler != "" {
		l.moves[traveler] = append(l.moves[traveler], w.move)
	}
	return nil
}

// checkMoves holds what each digger was shown against what was committed, and then all of them against each other.
func (s *soak) checkMoves() {
	total := 0
	for _, d := range s.visits.diggers {
		if err := sameMoves(d.shown, s.ledger.moves[d.key]); err != nil {
			s.t.Errorf("%s: %v", d.key, err)
		}
		total += len(s.ledger.moves[d.key])
	}
	check(s.t, s.history.sight(s.t.Context(), s.store))
	for _, violation := range s.history.violations() {
		s.t.Error(violation)
	}
	fmt.Printf("Checked %d pickups, crossings and drops that %d diggers were shown.\n", total, len(s.visits.diggers))
}

func sameMoves(shown, committed []move) error {
	// A courier whose crossing was aborted notes that it is where it was.
	shown = slices.DeleteFunc(slices.Clone(shown), func(m move) bool { return m.from == m.to })
	for i := range max(len(shown), len(committed)) {
		if i == len(shown) || i == len(committed) || shown[i] != committed[i] {
			return fmt.Errorf("after %v it was shown\n%v, but the journal has\n%v", shown[max(0, i-3):i], shown[i:min(i+3, len(shown))], committed[i:min(i+3, len(committed))])
		}
	}
	return nil
}

func TestAMoveThatIsLostOrDoubledIsFound(t *testing.T) {
	take, cross, stay := move{"lamp", "hall", "ada"}, move{"ada", "hall", "yard"}, move{"ada", "hall", "hall"}
	shown := []move{take, stay, cross}
	check(t, sameMoves(shown, []move{take, cross}))
	for name, committed := range map[string][]move{"lost": {take}, "doubled": {take, cross, cross}, "out of order": {cross, take}, "all lost": nil} {
		if sameMoves(shown, committed) == nil {
			t.Errorf("%s: %v passes", name, committed)
		}
	}
}
