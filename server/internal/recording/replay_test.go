package recording

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/wayfare/wayfare/assets/level"
)

const prefaceSize = len(magic) + 4

// partsOf returns a file's parts, and the offset at which each ends.
func partsOf(t testing.TB, content []byte) (parts [][]byte, ends []int) {
	t.Helper()
	u, err := newUnpacker(bytes.NewReader(content))
	for err == nil {
		var part []byte
		if part, err = u.next(); err == nil {
			parts, ends = append(parts, bytes.Clone(part)), append(ends, int(u.offset))
		}
	}
	if !errors.Is(err, io.EOF) {
		t.Fatal(err)
	}
	return parts, ends
}

func fileOf(parts ...[]byte) (content []byte) {
	var p packer
	for _, part := range parts {
		content = append(content, p.pack(part)...)
	}
	return content
}

func TestAFileCutAnywhereIsReadToItsLastWholePart(t *testing.T) {
	content := recorded(t, 130)
	_, ends := partsOf(t, content)
	// After the header, the checkpoint, each second, the rest, and the last part.
	ticksAfter := []int{0, 0, 0, 60, 120, 130, 130}
	for size := len(magic); size < len(content); size++ {
		wholeParts, between := slices.BinarySearch(ends, size)
		if between {
			wholeParts++
		} else if wholeParts > 1 && size > ends[wholeParts-1]+partHeadSize+1 && size < ends[wholeParts]-1 {
			continue // One cut within packed bytes is like another.
		}
		ticks, whole, err := play(content[:size])
		if ticks != ticksAfter[wholeParts] || whole || between != (err == nil) || !between && !errors.Is(err, errCut) {
			t.Fatalf("cut to %d bytes of %v: %d ticks, whole %v, error %v", size, ends, ticks, whole, err)
		}
	}
}

func TestEveryChangedByteIsCalledDamage(t *testing.T) {
	content := recorded(t, 2)
	for i := prefaceSize; i < len(content); i++ {
		changed := bytes.Clone(content)
		changed[i] ^= 1 << (i % 8)
		if _, _, err := play(changed); !errors.Is(err, errDamaged) {
			t.Fatalf("byte %d of %d: got %v", i, len(content), err)
		}
	}
}

func TestAFileThatCannotBePlayedSaysWhy(t *testing.T) {
	content := recorded(t, 130)
	parts, ends := partsOf(t, content)
	sizeless := level.Level{Objects: []level.Object{{ID: "no size"}}}
	for want, content := range map[string][]byte{
		"is empty":                       nil,
		"not a recording":                []byte(`{"format": 1, "id": "court"}`),
		"format 2, and this build reads": slices.Concat([]byte(magic), []byte{2, 0, 0, 0}, content[prefaceSize:]),
		"damaged, in the part at byte":   slices.Concat(content[:ends[1]], content[ends[2]:]),
		"damaged: it goes on after":      slices.Concat(content, []byte("\n")),
		"damaged, in its header":         fileOf(parts[0][:20]),
		`build "later" recorded cannot`:  fileOf(header{build: "later", level: []byte("WFL\x09")}.encode()),
		`build "forged" recorded cannot`: fileOf(header{build: "forged", level: sizeless.Encode()}.encode()),
		"tick 61 cannot be replayed":     fileOf(parts[0], parts[1], parts[2], []byte{200}),
		"tick 1 differs":                 fileOf(parts[0], parts[1], parts[3]),
	} {
		if _, _, err := play(content); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAnotherWorldDiffersOnTheFirstTickThatShowsIt(t *testing.T) {
	parts, _ := partsOf(t, recorded(t, 60))
	h, err := decodeHeader(parts[0])
	world, err2 := level.Decode(h.level)
	if err := errors.Join(err, err2); err != nil {
		t.Fatal(err)
	}
	world.Objects[slices.IndexFunc(world.Objects, func(o level.Object) bool { return o.Path != nil })].Path.Seconds += 0.01
	h.level = world.Encode()
	parts[0] = h.encode()
	if ticks, _, err := play(fileOf(parts...)); ticks != 0 || err == nil || !strings.HasPrefix(err.Error(), `tick 1 differs, in "lift#`) {
		t.Errorf("%d ticks, error %v", ticks, err)
	}
}

func TestForgedSizesAllocateNothingMuch(t *testing.T) {
	for _, sizes := range [][2]uint32{{1<<32 - 1, 1}, {maxPart, maxPart}, {4, maxPart}, {4, 1<<32 - 1}} {
		body := []byte("body")
		head := binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32(nil, sizes[0]), sizes[1])
		head = binary.LittleEndian.AppendUint32(head, crc32.Checksum(body, castagnoli))
		head = binary.LittleEndian.AppendUint32(head, crc32.Checksum(head, castagnoli))
		forged := slices.Concat(fileOf(nil)[:prefaceSize], head, body)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, _, err := play(forged)
		if runtime.ReadMemStats(&after); err == nil || after.TotalAlloc-before.TotalAlloc > 1<<20 {
			t.Errorf("sizes %v: %d bytes were allocated, error %v", sizes, after.TotalAlloc-before.TotalAlloc, err)
		}
	}
}

func FuzzFile(f *testing.F) {
	f.Add(recorded(f, 3))
	f.Fuzz(func(t *testing.T, content []byte) {
		if _, _, err := play(content); err == nil && !bytes.HasPrefix(content, []byte(magic)) {
			t.Error("a foreign file was played")
		}
	})
}

// FuzzParts reaches what the checks keep FuzzFile from: the level and the calls.
func FuzzParts(f *testing.F) {
	parts, _ := partsOf(f, recorded(f, 3))
	f.Add(parts[0], slices.Concat(parts[1:]...))
	f.Fuzz(func(t *testing.T, first, calls []byte) {
		// A step takes a byte, and its digest 16.
		if ticks, _, _ := play(fileOf(first, calls)); ticks > len(calls)/17 {
			t.Errorf("%d ticks match in %d bytes", ticks, len(calls))
		}
	})
}
