package recording

import (
	"fmt"
	"os"
	"path/filepath"
	"sync/atomic"
)

// maxFolder keeps recordings from filling a disk that the journal may share. They are never deleted: one may be evidence.
const maxFolder = 32 << 30

// quota is how much of a folder its recordings may take.
type quota struct {
	most    int64
	measure func() int64
	used    atomic.Int64
}

// take makes room for some bytes. It looks at the disk only once they seem not to fit, as files may have been deleted.
func (q *quota) take(bytes int) error {
	if q.used.Add(int64(bytes)) <= q.most {
		return nil
	}
	used := q.measure() + int64(bytes)
	if q.used.Store(used); used > q.most {
		return fmt.Errorf("the folder has reached its limit of %d GiB of recordings; delete or move some", q.most>>30)
	}
	return nil
}

func quotaOf(dir string) *quota {
	q := &quota{most: maxFolder, measure: func() (size int64) {
		entries, _ := os.ReadDir(dir) // If the folder has gone, writing says so.
		for _, entry := range entries {
			if info, err := entry.Info(); err == nil && filepath.Ext(entry.Name()) == extension {
				size += info.Size()
			}
		}
		return size
	}}
	q.used.Store(q.measure())
	return q
}
