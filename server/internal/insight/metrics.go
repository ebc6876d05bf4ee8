package insight

import (
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

// Bounds are the buckets of every histogram, in seconds. A room is under pressure from 0.0125, and late from 0.0167.
var Bounds = []float64{0.00005, 0.0001, 0.00025, 0.0005, 0.001, 0.002, 0.004, 0.008, 0.0125, 0.0167, 0.025, 0.05, 0.1, 0.15, 0.25, 0.5, 1, 2.5, 5, 10}

// Metrics are what Prometheus scrapes. Recording one takes no lock, and allocates nothing.
type Metrics struct {
	*prometheus.Registry
	ticks, roundTrips               *prometheus.HistogramVec
	staging, commit, save, crossing prometheus.Histogram
	crossed, refused, aborted       prometheus.Counter
	journalErrors                   prometheus.Counter
}

func newMetrics() *Metrics {
	m := &Metrics{Registry: prometheus.NewRegistry()}
	with := promauto.With(m.Registry)
	seconds := func(name, help string) prometheus.HistogramOpts {
		return prometheus.HistogramOpts{Name: "wayfare_" + name + "_seconds", Help: help, Buckets: Bounds}
	}
	m.ticks = with.NewHistogramVec(seconds("tick", "A room's tick, with all that the room did since the last."), []string{"world"})
	m.roundTrips = with.NewHistogramVec(seconds("round_trip", "Each player's round trip to this node, every few seconds."), []string{"transport"})
	m.staging = with.NewHistogram(seconds("staging", "From staging a lasting change until it is activated or discarded."))
	m.commit = with.NewHistogram(seconds("commit", "One commit's call to the journal."))
	m.save = with.NewHistogram(seconds("save", "One autosave's call to the journal."))
	m.crossing = with.NewHistogram(seconds("crossing", "From an island leaving its room until that room knows the outcome."))
	crossings := with.NewCounterVec(prometheus.CounterOpts{Name: "wayfare_crossings_total", Help: "Crossings from this node's rooms."}, []string{"outcome"})
	m.crossed, m.refused, m.aborted = crossings.WithLabelValues("crossed"), crossings.WithLabelValues("refused"), crossings.WithLabelValues("aborted")
	m.journalErrors = with.NewCounter(prometheus.CounterOpts{Name: "wayfare_journal_errors_total", Help: "Commits and autosaves that the journal failed to answer."})
	return m
}

// Gauge adds a figure that is read at each scrape.
func (m *Metrics) Gauge(name, help string, labels prometheus.Labels, read func() float64) {
	m.MustRegister(prometheus.NewGaugeFunc(prometheus.GaugeOpts{Name: "wayfare_" + name, Help: help, ConstLabels: labels}, read))
}

// Wrote records a commit or an autosave.
func (m *Metrics) Wrote(isSave bool, took time.Duration, err error) {
	switch {
	case err != nil:
		m.journalErrors.Inc()
	case isSave:
		m.save.Observe(took.Seconds())
	default:
		m.commit.Observe(took.Seconds())
	}
}

// RoundTrip records one player's.
func (m *Metrics) RoundTrip(transport string, d time.Duration) {
	m.roundTrips.WithLabelValues(transport).Observe(d.Seconds())
}

// Totals are the metrics since the node started, for the console.
type Totals struct {
	// Histograms count what was within each of the Bounds, and last everything, whatever its labels.
	Histograms map[string][]uint64 `json:"histograms"`
	// Crossings are by outcome.
	Crossings map[string]float64 `json:"crossings"`
}

// Totals reads the metrics.
func (m *Metrics) Totals() (Totals, error) {
	t := Totals{Histograms: map[string][]uint64{}, Crossings: map[string]float64{}}
	families, err := m.Gather()
	for _, family := range families {
		name := family.GetName()
		for _, metric := range family.GetMetric() {
			if name == "wayfare_crossings_total" {
				t.Crossings[metric.GetLabel()[0].GetValue()] = metric.GetCounter().GetValue()
			} else if h := metric.GetHistogram(); h != nil {
				if t.Histograms[name] == nil {
					t.Histograms[name] = make([]uint64, len(Bounds)+1)
				}
				for i, bucket := range h.GetBucket() {
					t.Histograms[name][i] += bucket.GetCumulativeCount()
				}
				t.Histograms[name][len(Bounds)] += h.GetSampleCount()
			}
		}
	}
	return t, err
}
