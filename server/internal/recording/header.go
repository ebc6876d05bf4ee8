package recording

import (
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"sync"

	"github.com/cespare/xxhash/v2"

	"github.com/wayfare/wayfare/internal/wire"
)

// header is the first part: what it takes to make the room's empty simulation.
type header struct {
	build, room string
	tick        uint64
	level       []byte
}

func (h header) encode() []byte {
	return wire.AppendBytes(wire.AppendUint(wire.AppendBytes(wire.AppendBytes(nil, h.build), h.room), h.tick), h.level)
}

func decodeHeader(part []byte) (header, error) {
	r := wire.NewReader(part)
	h := header{build: r.Text(), room: r.Text(), tick: r.UintUpTo(1 << 62), level: r.Bytes()}
	if err := r.Finish(); err != nil {
		return h, fmt.Errorf("%w, in its header: %w", errDamaged, err)
	}
	return h, nil
}

// ThisBuild names the running program. A version says nothing of uncommitted
// changes or replaced modules, so the name has a hash of the executable too.
var ThisBuild = sync.OnceValue(func() string {
	version := "unknown"
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		version = info.Main.Version
	}
	return fmt.Sprintf("%s %s %s/%s %s", version, runtime.Version(), runtime.GOOS, runtime.GOARCH, executableHash())
})

func executableHash() string {
	const unreadable = "unreadable"
	path, err := os.Executable()
	if err != nil {
		return unreadable
	}
	file, err := os.Open(path)
	if err != nil {
		return unreadable
	}
	defer func() { _ = file.Close() }() // It was only read.
	hash := xxhash.New()
	if _, err := io.Copy(hash, file); err != nil {
		return unreadable
	}
	return fmt.Sprintf("%016x", hash.Sum64())
}
