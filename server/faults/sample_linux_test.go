package faults

import (
	"fmt"
	"io"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/wayfare/wayfare/journal"
)

// The levels, beside one for the rows of each table.
const (
	heap, resident, goroutines, files = "heap MiB", "RSS MiB", "goroutines", "files"
	journalSize, rowsOf               = "journal MiB", "rows of "
	// How many receipts are within their time follows the pace of play, and so the machine's speed.
	recentReceipts = "receipts"

	// The survivor's share of the load, which every fault may change.
	rooms, players, connections = "rooms", "players", "connections"

	mebibyte = 1 << 20
)

// sample is the state of a soak at the end of a cycle.
type sample struct {
	// levels are of the survivor and the journal, and done counts each activity since the start.
	levels map[string]float64
	done   map[string]int
}

func (s *soak) sample() sample {
	s.audit()
	swept := s.sweep()
	s.ledger.read()
	levels := s.measure()
	s.measureJournal(levels, swept)
	s.logf("=== sample: %v", levels)
	return sample{levels, maps.Clone(s.ledger.activities)}
}

// sweep is what the oldest node does each hour, after five minutes without a fault.
func (s *soak) sweep() (before time.Time) {
	s.withJournal("a sweep", func() error {
		condition, err := s.store.Condition(s.t.Context())
		if before = condition.Now.Add(-keepReceipts); err == nil {
			_, err = s.store.Sweep(s.t.Context(), before)
		}
		return err
	})
	return before
}

// get asks a node as its operator.
func (s *soak) get(n *node, path string) string {
	s.t.Helper()
	request, err := http.NewRequestWithContext(s.t.Context(), http.MethodGet, n.page()+path, nil)
	check(s.t, err)
	request.Header.Set("Authorization", "Bearer "+operatorToken)
	request.Close = true
	response, err := (&http.Client{Timeout: patience}).Do(request)
	check(s.t, err)
	body, err := io.ReadAll(response.Body)
	check(s.t, response.Body.Close())
	if err != nil || response.StatusCode != http.StatusOK {
		s.t.Fatalf("GET %s: %s, %v", request.URL, response.Status, err)
	}
	return string(body)
}

// figure reads the number from a line like "NAME 12" or "# NAME = 12".
func (s *soak) figure(text, name string) float64 {
	s.t.Helper()
	match := regexp.MustCompile(`(?m)^(?:# )?` + name + ` (?:= )?(\S+)$`).FindStringSubmatch(text)
	if match == nil {
		s.t.Fatalf("the node does not report %s", name)
	}
	number, err := strconv.ParseFloat(match[1], 64)
	check(s.t, err)
	return number
}

func (s *soak) measure() map[string]float64 {
	n := s.survivor
	s.get(n, "/debug/pprof/heap?gc=1") // What is pooled outlasts one collection.
	profile, metrics := s.get(n, "/debug/pprof/heap?gc=1&debug=1"), s.get(n, "/metrics")
	return map[string]float64{
		heap:       s.figure(profile, "HeapAlloc") / mebibyte,
		resident:   s.figure(metrics, "process_resident_memory_bytes") / mebibyte,
		goroutines: s.figure(metrics, "go_goroutines"),
		files:      s.figure(metrics, "process_open_fds"),

		rooms:       s.figure(metrics, "wayfare_rooms"),
		players:     s.figure(metrics, "wayfare_players"),
		connections: s.figure(metrics, "wayfare_connections"),
	}
}

// measureUnused waits for the nodes to finish linking up.
func (s *soak) measureUnused() (levels map[string]float64) {
	s.poll(3*time.Second, patience, "the survivor comes to rest", func() bool {
		before := levels[goroutines]
		levels = s.measure()
		return levels[goroutines] == before
	})
	return levels
}

// measureJournal leaves out one row of things and one of credentials for each traveler, since journeys are kept for good.
// It counts apart the receipts that the sweep had to spare.
func (s *soak) measureJournal(levels map[string]float64, swept time.Time) {
	var table string
	var count, bytes float64
	var counts []string
	s.ledger.query(`SELECT tablename FROM pg_tables WHERE schemaname = 'public'`, []any{&table}, func() error {
		counts = append(counts, fmt.Sprintf(`SELECT '%s', count(*), pg_total_relation_size('%[1]s') FROM %[1]s`, table))
		return nil
	})
	for _, table := range []string{fmt.Sprintf("things t WHERE kind = %d", journal.Traveler), "credentials t WHERE traveler IN (SELECT key FROM things)"} {
		counts = append(counts, fmt.Sprintf(`SELECT '%s', -count(*), -COALESCE(sum(pg_column_size(t.*)), 0) FROM %s`, strings.Fields(table)[0], table))
	}
	counts = append(counts, fmt.Sprintf(`SELECT '', count(*), 0 FROM receipts WHERE stored_ms >= %d`, swept.UnixMilli()))
	s.ledger.query(strings.Join(counts, " UNION ALL "), []any{&table, &count, &bytes}, func() error {
		if table == "" {
			levels[recentReceipts], table, count = count, "receipts", -count
		}
		levels[rowsOf+table] += count
		levels[journalSize] += bytes / mebibyte
		return nil
	})
}

// keepProfiles saves the survivor's, for finding what has grown.
func (s *soak) keepProfiles(when string) {
	for name, path := range map[string]string{"heap.pprof": "heap?gc=1", "goroutines.txt": "goroutine?debug=1"} {
		check(s.t, os.WriteFile(filepath.Join(s.t.ArtifactDir(), when+"-"+name), []byte(s.get(s.survivor, "/debug/pprof/"+path)), 0o600))
	}
}
