package journal_test

import (
	"testing"

	. "github.com/wayfare/wayfare/journal" //nolint:revive // the tests read as stories
)

func TestAuditNamesEachDamageAndNothingElse(t *testing.T) {
	sql := func(sql string) func(*fixture) { return func(f *fixture) { f.exec(sql) } }
	saved := func(things ...Thing) func(*fixture) {
		return func(f *fixture) {
			f.exec(`UPDATE checkpoints SET data = $1 WHERE room = 'b'`, Checkpoint{Things: things}.Encode())
		}
	}
	box := Thing{Key: "box", Kind: Object}
	cases := []struct {
		subject string
		cause   Cause
		damage  func(*fixture)
	}{
		{"cart", UnknownRoom, sql(`UPDATE things SET room = 'gone' WHERE key = 'cart'`)},
		{"gone", UnknownRoom, sql(`UPDATE checkpoints SET room = 'gone' WHERE room = 'b'`)},
		{"lamp", UnknownHolder, sql(`UPDATE things SET holder = 'gone' WHERE key = 'lamp'`)},
		{"lamp", WrongHolder, sql(`UPDATE things SET holder = 'cart' WHERE key = 'lamp'`)},
		{"cart", NoOwner, sql(`UPDATE things SET room = NULL WHERE key = 'cart'`)},
		{"lamp", TwoOwners, sql(`UPDATE things SET room = 'a' WHERE key = 'lamp'`)},
		{"cart", MissingRow, sql(`DELETE FROM things WHERE key = 'cart'`)},
		{"cart", StaleRow, sql(`UPDATE things SET version = 1 WHERE key = 'cart'`)},
		{"cart", MisplacedRow, sql(`UPDATE things SET room = 'a' WHERE key = 'cart'`)},
		{"bo", LostTraveler, sql(`DELETE FROM things WHERE key = 'bo'`)},
		{"gone", OrphanCredential, sql(`INSERT INTO credentials SELECT 'gone', hash, 1 FROM credentials`)},
		{"ann", LostCredential, sql(`DELETE FROM credentials`)},
		{"cart", DamagedPayload, sql(`UPDATE things SET payload = substr(payload, 2) WHERE key = 'cart'`)},
		{"a", DamagedCheckpoint, sql(`UPDATE checkpoints SET data = substr(data, 1, 12) WHERE room = 'a'`)},
		{"op1", DamagedReceipt, sql(`UPDATE receipts SET effects = NULL WHERE id = 'op1'`)},
		{"op1", DamagedReceipt, sql(`UPDATE receipts SET committed = false WHERE id = 'op1'`)},
		{"box", MissingRow, saved(Thing{"box", Object, 1, nil})},
		{"cart", StaleRow, saved(cart(3))},
		{"ann", Duplicate, saved(ann(1))},
		{"crate", Duplicate, saved(crate())},
		{"box", Duplicate, saved(box, box)},
	}
	onBoth(t, func(f *fixture) {
		if f.config.URL == "" {
			f.exec(`PRAGMA ignore_check_constraints = 1`)
		} else {
			f.exec(`ALTER TABLE things DROP CONSTRAINT one_owner`)
		}
		for _, c := range cases {
			f.wipe()
			f.welcome()
			f.move(Move{Thing: cart(0), To: inA}, Move{Thing: Thing{Key: "bo", Kind: Traveler}, To: inB})
			f.move(Move{Thing: cart(1), From: inA, To: inB})
			f.save(f.a, ann(1), lamp(1), cart(1), crate())
			f.save(f.b)
			f.sound()
			c.damage(f)
			if got := f.audit().Problems; len(got) != 1 || got[0].Subject != c.subject || got[0].Cause != c.cause {
				f.Errorf("want %s of %q, got %v", c.cause, c.subject, got)
			}
		}
	})
}

func (f *fixture) wipe() {
	f.serial = 0
	for _, table := range []string{"things", "receipts", "credentials", "checkpoints"} {
		f.exec(`DELETE FROM ` + table)
	}
}
