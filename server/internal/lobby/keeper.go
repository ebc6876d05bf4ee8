package lobby

import (
	"context"
	"maps"
	"slices"
	"sync"
	"weak"

	"golang.org/x/sync/singleflight"
)

// How much of the downloads that it made last a node keeps in memory.
const keptBytes, keptFiles = 128 << 20, 1024

// keeper holds files that never change. However many players download one at once, it is made once, and is in memory once.
type keeper struct {
	making singleflight.Group

	mu    sync.Mutex
	made  map[string]weak.Pointer[[]byte]
	kept  []*[]byte // the oldest first
	bytes int       // of those kept
}

func newKeeper() *keeper { return &keeper{made: map[string]weak.Pointer[[]byte]{}} }

// find returns a file, which others share for as long as the pointer is in use.
func (k *keeper) find(ctx context.Context, name string, produce func(context.Context) ([]byte, error)) (*[]byte, error) {
	found, err, _ := k.making.Do(name, func() (any, error) {
		if file := k.inMemory(name); file != nil {
			return file, nil
		}
		// Others may be waiting for it when the first to ask has gone.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), requestTimeout)
		defer cancel()
		file, err := produce(ctx)
		if err != nil {
			return nil, err
		}
		k.keep(name, &file)
		return &file, nil
	})
	file, _ := found.(*[]byte)
	return file, err
}

func (k *keeper) inMemory(name string) *[]byte {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.made[name].Value()
}

func (k *keeper) keep(name string, file *[]byte) {
	k.mu.Lock()
	defer k.mu.Unlock()
	maps.DeleteFunc(k.made, func(_ string, made weak.Pointer[[]byte]) bool { return made.Value() == nil })
	k.made[name] = weak.Make(file)
	for k.kept, k.bytes = append(k.kept, file), k.bytes+cap(*file); k.bytes > keptBytes || len(k.kept) > keptFiles; {
		k.bytes -= cap(*k.kept[0])
		k.kept = slices.Delete(k.kept, 0, 1)
	}
}
