package journal_test

import (
	"testing"

	. "github.com/wayfare/wayfare/journal" //nolint:revive // the tests read as stories
)

func TestACredentialListsItsJourneysTheLastPlayedFirst(t *testing.T) {
	onBoth(t, func(f *fixture) {
		for key, hash := range map[Key][32]byte{"ann": annsHash, "bo": {2}} {
			f.startJourney(key, hash)
		}
		f.startJourney("cy", annsHash)
		keys := func(rows []Row, err error) (keys []Key) {
			f.is(err, nil)
			for _, row := range rows {
				keys = append(keys, row.Key)
			}
			return keys
		}
		f.equal(keys(f.store.Journeys(f.Context(), annsHash)), []Key{"cy", "ann"})

		f.is(f.store.Played(f.Context(), Credential{Hash: annsHash, Traveler: "ann"}), nil)
		f.is(f.store.Played(f.Context(), Credential{Hash: annsHash, Traveler: "bo"}), nil)
		f.equal(keys(f.store.Journeys(f.Context(), annsHash)), []Key{"ann", "cy"})
		f.equal(keys(f.store.JourneysOf(f.Context(), []Key{"nobody", "bo"})), []Key{"bo"})
		_, err := f.store.Whereabouts(f.Context(), "nobody")
		f.is(err, ErrUnknown)
	})
}

func (f *fixture) startJourney(traveler Key, hash [32]byte) {
	op := f.op(Move{Thing: Thing{Key: traveler, Kind: Traveler}, To: inA})
	op.Credential = &Credential{Hash: hash, Traveler: traveler}
	f.equal(f.commit(op).Reason, "")
}
