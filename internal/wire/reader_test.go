package wire_test

import (
	"errors"
	"flag"
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/wayfare/wayfare/internal/wire"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

func TestValuesSurviveAndEveryPrefixIsShort(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		u, i := rapid.Uint64().Draw(t, "u"), rapid.Int64().Draw(t, "i")
		f, s, flag := rapid.Float32().Draw(t, "f"), rapid.String().Draw(t, "s"), rapid.Bool().Draw(t, "flag")
		b := wire.AppendBool(wire.AppendBytes(wire.AppendFloat(wire.AppendInt(wire.AppendUint(nil, u), i), f), s), flag)
		matches := func(r *wire.Reader) bool {
			gotU, gotI, gotF, gotS, gotFlag := r.Uint(), r.Int(), r.Float(), r.Text(), r.Bool()
			return gotU == u && gotI == i && gotF == f && gotS == s && gotFlag == flag
		}
		if r := wire.NewReader(b); !matches(&r) || r.Finish() != nil {
			t.Fatalf("values changed, error %v", r.Err())
		}
		for n := range b {
			r := wire.NewReader(b[:n])
			if matches(&r); !errors.Is(r.Finish(), wire.ErrShort) {
				t.Fatalf("prefix of %d bytes: %v", n, r.Err())
			}
		}
	})
}

func TestMalformedInput(t *testing.T) {
	for name, c := range map[string]struct {
		input []byte
		read  func(*wire.Reader)
		want  error
	}{
		"NaN":          {wire.AppendFloat(nil, float32(math.NaN())), func(r *wire.Reader) { r.Float() }, wire.ErrRange},
		"infinity":     {wire.AppendFloat(nil, float32(math.Inf(-1))), func(r *wire.Reader) { r.Float() }, wire.ErrRange},
		"bool of 2":    {[]byte{2}, func(r *wire.Reader) { r.Bool() }, wire.ErrRange},
		"forged count": {wire.AppendUint(nil, 1<<60), func(r *wire.Reader) { r.Count() }, wire.ErrShort},
		"left over":    {[]byte{1, 2}, func(r *wire.Reader) { r.Byte() }, wire.ErrTrailing},
	} {
		r := wire.NewReader(c.input)
		if c.read(&r); !errors.Is(r.Finish(), c.want) {
			t.Errorf("%s: got %v, want %v", name, r.Err(), c.want)
		}
	}
}
