package recording

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"testing/synctest"
	"time"
)

func expectOneLine(t *testing.T, logged *disk, want string) {
	t.Helper()
	if log := string(logged.read()); strings.Count(log, "\n") != 1 || !strings.Contains(log, want) || !strings.Contains(log, "court:1") {
		t.Errorf("want one line with the room and %q, got %q", want, log)
	}
}

func TestAFileIsAtMostASecondBehindItsRoom(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := &disk{capacity: 1 << 20}
		folder, logged := folderOn(d)
		c := newCourt(t, folder)
		c.run(179, synctest.Wait)
		if ticks, whole, err := play(d.read()); ticks != 120 || whole || err != nil {
			t.Errorf("if it were killed now: %d ticks, whole %v, error %v", ticks, whole, err)
		}
		c.recorder.Close()
		folder.Wait()
		c.run(100, synctest.Wait)
		if ticks, whole, err := play(d.read()); ticks != 179 || !whole || err != nil || len(logged.read()) > 0 {
			t.Errorf("once closed: %d ticks, whole %v, error %v, log %s", ticks, whole, err, logged.read())
		}
	})
}

func TestADiskThatPausesLosesNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := &disk{capacity: 1 << 20, stuck: make(chan struct{})}
		folder, logged := folderOn(d)
		c := newCourt(t, folder)
		c.run(maxLagTicks-1, synctest.Wait)
		close(d.stuck)
		synctest.Wait()
		c.run(101, synctest.Wait)
		c.recorder.Close()
		folder.Wait()
		if ticks, whole, err := play(d.read()); ticks != maxLagTicks+100 || !whole || err != nil || len(logged.read()) > 0 {
			t.Errorf("%d ticks, whole %v, error %v, log %s", ticks, whole, err, logged.read())
		}
	})
}

// A tick that waited for the disk would be a deadlock, which synctest reports.
func TestADiskThatHangsEndsTheRecordingAndHoldsNothingUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := &disk{capacity: 1 << 20, stuck: make(chan struct{})}
		folder, logged := folderOn(d)
		c := newCourt(t, folder)
		c.run(3*maxLagTicks, synctest.Wait)
		expectOneLine(t, logged, "the disk is more than 10 s behind")
		c.recorder.Close()
		began := time.Now()
		if folder.Wait(); time.Since(began) != maxWait || !strings.Contains(string(logged.read()), "gave up waiting") {
			t.Errorf("it waited %v, and logged %s", time.Since(began), logged.read())
		}

		close(d.stuck)
		synctest.Wait()
		if ticks, whole, err := play(d.read()); ticks != maxLagTicks || whole || err != nil {
			t.Errorf("%d ticks, whole %v, error %v", ticks, whole, err)
		}
	})
}

func TestARecordingThatCannotGoOnSaysWhyOnceAndStaysReadable(t *testing.T) {
	for want, limit := range map[string]func(*Folder, *disk){
		syscall.ENOSPC.Error(): func(_ *Folder, d *disk) { d.capacity = 5000 },
		"reached its limit":    func(f *Folder, _ *disk) { f.maxFile = 5000 },
		"delete or move some":  func(f *Folder, _ *disk) { f.quota.most = 5000 },
	} {
		synctest.Test(t, func(t *testing.T) {
			d := &disk{capacity: 1 << 20}
			folder, logged := folderOn(d)
			limit(folder, d)
			c := newCourt(t, folder)
			c.run(2*maxLagTicks, synctest.Wait)
			c.recorder.Close()
			folder.Wait()
			expectOneLine(t, logged, want)
			if ticks, whole, err := play(d.read()); ticks < partTicks || whole || err != nil || len(d.read()) > 5000 {
				t.Errorf("%s: %d ticks, whole %v, error %v", want, ticks, whole, err)
			}
		})
	}
}

func TestACallThatIsTooLargeEndsTheRecording(t *testing.T) {
	folder, logged := folderOn(&disk{capacity: 1 << 20})
	c := newCourt(t, folder)
	if _, err := c.recorder.Write(make([]byte, maxPart+1)); err == nil {
		t.Error("it was taken")
	}
	folder.Wait()
	expectOneLine(t, logged, "over 64 MiB")
}

func TestWithoutALogARoomWaitsForTheDiskAndFailuresAreKept(t *testing.T) {
	if ticks, whole, err := play(recorded(t, 3*maxLagTicks)); ticks != 3*maxLagTicks || !whole || err != nil {
		t.Errorf("%d ticks, whole %v, error %v", ticks, whole, err)
	}
	dir := filepath.Join(t.TempDir(), "gone")
	folder, err := OpenFolder(dir, nil)
	if err := errors.Join(err, os.Remove(dir)); err != nil {
		t.Fatal(err)
	}
	c := newCourt(t, folder)
	c.run(5*partTicks, func() {})
	c.recorder.Close()
	if folder.Wait(); !errors.Is(folder.Err(), os.ErrNotExist) {
		t.Errorf("got %v", folder.Err())
	}
}

func TestRunsThatStartTogetherHaveAFileEach(t *testing.T) {
	dir := t.TempDir()
	synctest.Test(t, func(t *testing.T) {
		folder, err := OpenFolder(dir, nil)
		if err != nil {
			t.Fatal(err)
		}
		for range 2 {
			newCourt(t, folder).recorder.Close()
		}
		folder.Wait()
	})
	paths, _ := filepath.Glob(filepath.Join(dir, "*"))
	stem := filepath.Join(dir, "court-1-20000101T000000Z")
	if !slices.Equal(paths, []string{stem + ".replay", stem + "_002.replay"}) {
		t.Errorf("got %q", paths)
	}
}

func TestAWarmRoomAllocatesNothingForItsRecording(t *testing.T) {
	// The test takes the writer's place, so that only the room's allocations count.
	c := newCourt(t, nil)
	r := &Recorder{folder: &Folder{}, state: c.State, full: make(chan []byte, 2), spare: make(chan []byte, 2)}
	r.spare <- nil
	calls, parts := make([]byte, 2000), 0
	seconds := func() {
		c.run(4*partTicks, func() {
			if _, err := r.Write(calls); err != nil {
				t.Fatal(err)
			}
			if len(r.full) > 0 {
				r.spare <- emptied(<-r.full)
				parts++
			}
		})
	}
	seconds()
	if allocations := testing.AllocsPerRun(1, seconds); allocations > 0 || parts != 12 {
		t.Errorf("%v allocations in 4 s, and %d parts in all", allocations, parts)
	}
}
