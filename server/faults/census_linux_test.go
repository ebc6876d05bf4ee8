package faults

import (
	"fmt"
	"strings"

	"github.com/wayfare/wayfare/journal"
)

// audit fails on a problem, or on more of anything than there can be.
func (s *soak) audit() (report journal.Report) {
	s.t.Helper()
	s.withJournal("an audit", func() (err error) {
		report, err = s.store.Audit(s.t.Context())
		return err
	})
	s.visits.mu.Lock()
	defer s.visits.mu.Unlock()
	if len(report.Problems) > 0 || report.Items > lamps || report.Vehicles > carts || report.Travelers > walkers+len(s.visits.diggers) {
		s.t.Fatalf("after %d diggers and %d walkers, the audit gives %+v", len(s.visits.diggers), walkers, report)
	}
	// A thing that has never moved is counted from its room's first autosave, and then for good.
	if last := s.audited; report.Items < last.Items || report.Vehicles < last.Vehicles || report.Travelers < last.Travelers {
		s.t.Fatalf("the audit gave %+v, and now gives %+v", last, report)
	}
	s.audited = report
	return report
}

// withJournal tries again, since the store's connections may be from before a restart.
func (s *soak) withJournal(what string, try func() error) {
	s.t.Helper()
	s.until(what, func() bool {
		err := try()
		if err != nil {
			s.logf("%s: %v", what, err)
		}
		return err == nil
	})
}

// checkCensus finds each digger where it was last shown, and counts the rest.
func (s *soak) checkCensus() {
	for _, d := range s.visits.diggers {
		row, err := s.store.Find(s.t.Context(), journal.Key(d.key))
		if err != nil || string(row.Owner.Room) != d.home || !row.Dormant {
			s.t.Errorf("%s left from %s, and the journal has them in %v, dormant: %v, %v", d.key, d.home, row.Owner, row.Dormant, err)
		}
	}
	var key, owner string
	s.ledger.query(fmt.Sprintf(`SELECT key, COALESCE(room, holder) FROM things WHERE kind = %d`, journal.Item), []any{&key, &owner}, func() error {
		if !strings.Contains(owner, ":quarry:") {
			s.t.Errorf("every lamp was put down, but %s has %s", owner, key)
		}
		return nil
	})
	report, travelers := s.audit(), walkers+len(s.visits.diggers)
	if report.Travelers != travelers || report.Items != lamps || report.Vehicles != carts {
		s.t.Errorf("there should be %d travelers, %d lamps and %d carts, and the audit gives %+v", travelers, lamps, carts, report)
	}
	fmt.Printf("Counted %d travelers, %d lamps and %d carts, after %d faults and as many audits.\n", report.Travelers, report.Items, report.Vehicles, len(s.samples))
}
