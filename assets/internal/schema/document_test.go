package schema

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/wayfare/wayfare/internal/bounded"
)

func TestFilesReadTheSameHoweverTheyWereSaved(t *testing.T) {
	const text = "// [[[ \"\n{\n\t\"name\": \"café//\", /* {{ */\n\t\"count\": 0,\n} // no newline"
	for name, form := range map[string]encoding.Encoding{
		"UTF-8":     unicode.UTF8,
		"UTF-8 BOM": unicode.UTF8BOM,
		"UTF-16LE":  unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16BE":  unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		for _, newline := range []string{"\n", "\r\n", "\r"} {
			saved, err := form.NewEncoder().String(strings.ReplaceAll(text, "\n", newline))
			if err != nil {
				t.Fatal(err)
			}
			got, problems := decodeSample(saved)
			if !strings.HasPrefix(problems, "f:4:11: count: 0 is out of range") || got.Name != "café//" {
				t.Errorf("%s with %q: got %+v, %s", name, newline, got, problems)
			}
		}
	}
}

func TestSyntaxFaults(t *testing.T) {
	for text, want := range map[string]string{
		" \n":                              "f:1:1: the file is empty",
		"{\n\"name\": \"é\" \"count\": 1}": `f:2:13: not valid JSON: invalid character '"' after object value`,
		"{}\n{}":                           "f:2:1: not valid JSON",
		`{"count": NaN}`:                   `f:1:11: "NaN" is not a JSON value; allowed: a finite number`,
		`{"name": "maps\world"}`:           `f:1:10: "\"maps\\world\"" is not a JSON value`,
		`{"name": "a`:                      "f:1:12: the file ends early",
		`{} /* a`:                          "f:1:4: the file ends early",
		"{\"name\": \"caf\xe9\"}":          "f:1:14: byte 0xe9 is not text; allowed: UTF-8",
		"\ufeff{\"name\": \"caf\xe9\"}":    "f:1:14: byte 0xe9 is not text",
		"{\x00}\x00":                       "f:1:2: byte 0x00 is not text",
		strings.Repeat("[", 1_000_000):     "f:1:33: nested too deeply; allowed: up to 32 levels",
		`"\"" ` + strings.Repeat("[", 33):  "f:1:38: nested too deeply",
		"[" + strings.Repeat(",", bounded.MaxValues): "f:1:5000001: too many values",
	} {
		if _, got := decodeSample(text); !strings.HasPrefix(got, want) {
			t.Errorf("%.40q\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestBracketsInTextAndCommentsDoNotNest(t *testing.T) {
	deep := strings.Repeat("[", 2*bounded.MaxDepth)
	if _, problems := decodeSample(`{"name": "\"` + deep + `" /*` + deep + `*/} //` + deep); problems != "" {
		t.Error(problems)
	}
}

func TestPositionsFarIntoAFile(t *testing.T) {
	_, got := decodeSample(strings.Repeat("// é\n", 1000) + "/*" + strings.Repeat("é", 3000) + `*/{"open": 1}`)
	if want := "f:1001:3014: open:"; !strings.HasPrefix(got, want) {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestReadFileRefusals(t *testing.T) {
	path := filepath.Join(t.TempDir(), "large.json")
	if _, err := ReadFile(path); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file: got %v", err)
	}
	if err := errors.Join(os.WriteFile(path, nil, 0o644), os.Truncate(path, bounded.MaxFileBytes+1)); err != nil {
		t.Fatal(err)
	}
	if _, err := ReadFile(path); err == nil || !strings.Contains(err.Error(), "up to 128 MiB") {
		t.Errorf("a large file: got %v", err)
	}
}
