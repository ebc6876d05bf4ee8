package bench

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/wayfare/wayfare/ecs"
)

const entityCount = 10000

type (
	position struct{ X, Y, Z float32 }
	velocity struct{ X, Y, Z float32 }
	health   struct{ Points int32 }
)

type population struct {
	world      *ecs.World
	positions  *ecs.Map[position]
	velocities *ecs.Map[velocity]
	entities   []ecs.Entity
}

func populate() population {
	w := ecs.NewWorld()
	p := population{world: w, positions: ecs.MapOf[position](w), velocities: ecs.MapOf[velocity](w)}
	p.entities = slices.Clone(w.CreateBatch(entityCount, p.positions, p.velocities).Entities())
	p.velocities.SetAll(ecs.NewFilter(w), velocity{1, 2, 3})
	return p
}

func perEntity(b *testing.B) {
	b.ReportMetric(float64(b.Elapsed())/float64(b.N)/entityCount, "ns/entity")
}

//go:noinline
func moveSlices(p []position, v []velocity) {
	v = v[:len(p)]
	for i := range p {
		p[i].X, p[i].Y, p[i].Z = p[i].X+v[i].X, p[i].Y+v[i].Y, p[i].Z+v[i].Z
	}
}

//go:noinline
func moveQuery(query ecs.Query2[position, velocity]) {
	for table := range query.Tables() {
		p, v := query.Columns(table)
		for i := range p {
			p[i].X, p[i].Y, p[i].Z = p[i].X+v[i].X, p[i].Y+v[i].Y, p[i].Z+v[i].Z
		}
	}
}

// BenchmarkECS has one op for 10,000 entities with two components.
func BenchmarkECS(b *testing.B) {
	b.Run("query", benchmarkQuery)
	b.Run("each", func(b *testing.B) {
		query := ecs.NewQuery2[position, velocity](populate().world)
		for b.Loop() {
			query.Each(func(_ ecs.Entity, p *position, v *velocity) { p.X, p.Y, p.Z = p.X+v.X, p.Y+v.Y, p.Z+v.Z })
		}
		perEntity(b)
	})
	b.Run("random-access", func(b *testing.B) {
		p := populate()
		rand.New(rand.NewPCG(1, 0)).Shuffle(entityCount, func(i, j int) { p.entities[i], p.entities[j] = p.entities[j], p.entities[i] })
		for b.Loop() {
			for _, e := range p.entities {
				p.positions.Get(e).X++
			}
		}
		perEntity(b)
	})
	b.Run("create-remove", benchmarkCreateAndRemove)
	b.Run("add-remove-component", benchmarkAddAndRemoveComponent)
}

// benchmarkQuery takes turns with a plain loop over two slices, and reports the ratio of their medians.
// It does so with the loop's own code shared, and with a copy inlined in the query, whose alignment in memory differs.
func benchmarkQuery(b *testing.B) {
	query := ecs.NewQuery2[position, velocity](populate().world)
	p, v := make([]position, entityCount), slices.Repeat([]velocity{{1, 2, 3}}, entityCount)
	shared := func() {
		for table := range query.Tables() {
			moveSlices(query.Columns(table))
		}
	}
	medians := alternate(b, shared, func() { moveSlices(p, v) }, func() { moveQuery(query) })
	b.ReportMetric(medians[2]/medians[1], "inlined-x-plain-loop")
	b.ReportMetric(medians[0], "ns/entity")
	b.ReportMetric(medians[0]/medians[1], "x-plain-loop")
}

func benchmarkCreateAndRemove(b *testing.B) {
	p := populate()
	all := ecs.NewFilter(p.world)
	medians := alternate(b,
		func() {
			for _, e := range p.entities {
				p.world.Remove(e)
			}
		},
		func() { p.world.CreateBatch(entityCount, p.positions, p.velocities) },
		func() { p.world.RemoveAll(all) },
		func() {
			for i := range p.entities {
				p.entities[i] = p.world.Create(p.positions, p.velocities)
			}
		},
	)
	for i, name := range []string{"remove", "batch-create", "batch-remove", "create"} {
		b.ReportMetric(medians[i], name+"-ns/entity")
	}
}

func benchmarkAddAndRemoveComponent(b *testing.B) {
	p := populate()
	all, healths := ecs.NewFilter(p.world), ecs.MapOf[health](p.world)
	medians := alternate(b,
		func() {
			for _, e := range p.entities {
				healths.Set(e, health{100})
			}
		},
		func() {
			for _, e := range p.entities {
				healths.Remove(e)
			}
		},
		func() { healths.SetAll(all, health{100}) },
		func() { healths.RemoveAll(all) },
	)
	for i, name := range []string{"add", "remove", "batch-add", "batch-remove"} {
		b.ReportMetric(medians[i], name+"-ns/entity")
	}
}

// alternate runs the steps in turn, and returns each one's median time in nanoseconds an entity.
func alternate(b *testing.B, steps ...func()) (medians []float64) {
	times := make([]timings, len(steps))
	for b.Loop() {
		for i, step := range steps {
			start := time.Now()
			step()
			times[i] = append(times[i], time.Since(start))
		}
	}
	for _, t := range times {
		medians = append(medians, float64(t.percentile(50))/entityCount)
	}
	return medians
}
