package bounded_test

import (
	"errors"
	"fmt"
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const (
	root   = "../../"
	module = "github.com/wayfare/wayfare/"
	// timeUnits stands in for package time, whose source may not be at hand.
	timeUnits = "package time; type Duration int64; const (Millisecond Duration = 1e6; Second = 1000 * Millisecond; Minute = 60 * Second; Hour = 60 * Minute)"
)

// figure matches a value of the table, like [4 KiB](../server/internal/lobby "maxBodyBytes").
var figure = regexp.MustCompile(`\[±?([\d,.]+) ?(\S*)\]\(\.\./(\S+) "([^"]+)"\)`)

var (
	multiples = map[string]float64{"": 1, "m": 1, "m/s": 1, "km": 1e3, "KiB": 1 << 10, "MiB": 1 << 20, "GiB": 1 << 30}
	seconds   = map[string]float64{"ms": 1e-3, "s": 1, "min": 60, "h": 3600}
)

func TestEveryFigureInTheTableOfLimitsIsTheCodes(t *testing.T) {
	page, err := os.ReadFile(root + "docs/limits.md")
	if err != nil {
		t.Fatal(err)
	}
	code, checked := &constants{files: token.NewFileSet(), known: map[string]*types.Package{}}, 0
	for row := range strings.Lines(string(page)) {
		cells := strings.Split(row, "|")
		if len(cells) < 3 {
			continue
		}
		if strings.ContainsAny(figure.ReplaceAllString(cells[2], ""), "0123456789") {
			t.Errorf("%s: a figure has no link to its source", cells[1])
		}
		for _, m := range figure.FindAllStringSubmatch(cells[2], -1) {
			number, _ := strconv.ParseFloat(strings.ReplaceAll(m[1], ",", ""), 64)
			check := code.checkConstant
			if filepath.Ext(m[3]) != "" {
				check = checkLine
			}
			if err := check(m[3], m[4], number, m[2]); err != nil {
				t.Errorf("%s: %v", m[0], err)
			}
			checked++
		}
	}
	if checked == 0 {
		t.Error("the page has no figures")
	}
}

// inUnitsOf converts a figure. A time is a Duration, or is named for its unit, or else is in seconds.
func inUnitsOf(name string, isDuration bool, number float64, unit string) float64 {
	switch length, isTime := seconds[unit]; {
	case !isTime:
		return number * multiples[unit]
	case isDuration:
		return number * (length * 1e9)
	case strings.HasSuffix(name, "Ticks"):
		return number * length * 60
	case strings.HasSuffix(name, "Ms"):
		return number * length * 1000
	default:
		return number * length
	}
}

// checkLine is for what is no constant of Go's: a field's tag, a pattern, or TypeScript. The figure must follow the words.
func checkLine(file, words string, number float64, unit string) error {
	text, err := os.ReadFile(root + file)
	if err != nil {
		return err
	}
	want := strconv.FormatFloat(inUnitsOf(words, false, number, unit), 'f', -1, 64)
	if !regexp.MustCompile(`\b` + regexp.QuoteMeta(words) + `\b.*(\{\n.*)?\b` + want + `["};]`).MatchString(strings.ReplaceAll(string(text), "_", "")) {
		return errors.New("the file has another value, or none")
	}
	return nil
}

// constants type-checks no more of each package than its constants, which takes milliseconds.
type constants struct {
	files *token.FileSet
	known map[string]*types.Package
}

func (c *constants) checkConstant(folder, expression string, number float64, unit string) error {
	pkg, err := c.Import(module + folder)
	if err != nil {
		return err
	}
	found, err := types.Eval(c.files, pkg, token.NoPos, expression)
	if err != nil || found.Value == nil {
		return errors.Join(errors.New("it is no constant of that package"), err)
	}
	if got, _ := constant.Float64Val(found.Value); got != inUnitsOf(expression, found.Type.String() == "time.Duration", number, unit) {
		return fmt.Errorf("the code has %v", found.Value)
	}
	return nil
}

func (c *constants) Import(path string) (*types.Package, error) {
	if c.known[path] != nil {
		return c.known[path], nil
	}
	files, err := c.parse(path)
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		file.Decls = slices.DeleteFunc(file.Decls, func(d ast.Decl) bool {
			general, ok := d.(*ast.GenDecl)
			return !ok || general.Tok == token.VAR
		})
	}
	// Whatever needs a function or another module is an error here, and no constant needs those.
	c.known[path], _ = (&types.Config{Importer: c, Error: func(error) {}}).Check(path, c.files, files, nil)
	return c.known[path], nil
}

func (c *constants) parse(path string) (files []*ast.File, err error) {
	if path == "time" {
		file, err := parser.ParseFile(c.files, path, timeUnits, 0)
		return []*ast.File{file}, err
	}
	folder, ours := strings.CutPrefix(path, module)
	names, _ := filepath.Glob(root + folder + "/*.go")
	if !ours || names == nil {
		return nil, errors.New("there is no such package in this module")
	}
	for _, name := range slices.DeleteFunc(names, func(name string) bool { return strings.HasSuffix(name, "_test.go") }) {
		file, err := parser.ParseFile(c.files, name, nil, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	return files, nil
}
