package lobby

import (
	"crypto/sha256"
	"strings"
	"testing"
)

func TestARecoveryCodeSurvivesBeingCopiedByHand(t *testing.T) {
	want := credential(sha256.Sum256([]byte("OIBDEFGHJKLMNPQRSTUVWXYZ27")))
	for text, valid := range map[string]bool{
		"OIBDE-FGHJK-LMNPQ-RSTUV-WXYZ27": true, "018de fghjk lmnpq rstuv wxyz27": true,
		"OIBDE-FGHJK-LMNPQ-RSTUV-WXYZ2": false, "OIBDE-FGHJK-LM9PQ-RSTUV-WXYZ27": false, "": false,
	} {
		if got, ok := parseCredential(text); ok != valid || valid && got != want {
			t.Errorf("%q: got %x, %v", text, got, ok)
		}
	}
}

func TestTheJournalKnowsAGuestOnlyByTheHashOfTheirCredential(t *testing.T) {
	inRegion(t, func(r *region) {
		grant := r.start().visit(Request{})
		plain := strings.ReplaceAll(grant.Credential, "-", "")
		rows, err := r.store.Journeys(r.Context(), sha256.Sum256([]byte(plain)))
		if r.must(err); len(rows) != 1 || rows[0].Key != grant.Journey || strings.Contains(strings.ToUpper(string(rows[0].Payload)), plain[:8]) {
			r.Errorf("got %+v", rows)
		}
	}, flat("court", 1, 1))
}
