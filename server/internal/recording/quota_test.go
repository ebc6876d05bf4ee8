package recording

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestAFullFolderTakesMoreOnceARecordingIsDeleted(t *testing.T) {
	dir := t.TempDir()
	old := filepath.Join(dir, "old.replay")
	if err := errors.Join(os.WriteFile(old, make([]byte, 90), 0o600), os.WriteFile(filepath.Join(dir, "notes"), make([]byte, 90), 0o600)); err != nil {
		t.Fatal(err)
	}
	q := quotaOf(dir)
	if q.most = 100; q.take(10) != nil || q.take(11) == nil {
		t.Error("beside 90 bytes of recordings, 10 more must fit and 11 must not")
	}
	if err := errors.Join(os.Remove(old), q.take(11)); err != nil {
		t.Error(err)
	}
}
