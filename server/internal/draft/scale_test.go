package draft

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

// BenchmarkScale makes some edits, keeps their history on disk, and undoes them all.
func BenchmarkScale(b *testing.B) {
	for _, times := range []int{1, 10} {
		b.Run(fmt.Sprintf("edits/%dx", times), func(b *testing.B) {
			must := func(err error) {
				if err != nil {
					b.Fatal(err)
				}
			}
			path, edits := filepath.Join(b.TempDir(), "yard.json"), times*maxSteps/10
			must(os.WriteFile(path, []byte(yard), 0o600))
			_, err := Open(path, b.TempDir(), nil) // The first world to be read compiles the built-in ones.
			must(err)
			b.ReportAllocs()
			for b.Loop() {
				d, err := Open(path, b.TempDir(), nil)
				must(err)
				for i := range edits {
					must(d.Change(d.Revision, "Grow", Edit{Set: "/objects/@rock/sphere", Value: fmt.Append(nil, 1+float64(i+1)/maxSteps)}))
				}
				must(d.Keep())
				for range edits {
					must(d.Undo(d.Revision))
				}
			}
			b.ReportMetric(float64(edits), "size")
		})
	}
}
