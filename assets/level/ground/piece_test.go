package ground

import (
	"encoding/binary"
	"slices"
	"testing"

	"github.com/cespare/xxhash/v2"

	"github.com/wayfare/wayfare/assets/level"
)

func TestPiecesHoldOnlyWhatChanged(t *testing.T) {
	first := edited(must(New(vale())), crater(16, 16, 3, 1))
	pieces := edited(first, crater(-16, 40, 3, 1)).Pieces(first)
	if len(pieces) != 1 || pieces[0].Name != "-1,1" || len(pieces[0].Data) > 130 {
		t.Errorf("got %v", pieces)
	}
	if pieces := edited(first, crater(16, 16, 3, 0), level.Brush{Kind: level.Raise, Radius: 9}).Pieces(first); len(pieces) > 0 {
		t.Errorf("brushes that did nothing gave %v", pieces)
	}
}

func TestTheRoughestPatchFits(t *testing.T) {
	var all, read edits
	for i := range all {
		all[i] = edit{maxRise * int32(i%2*2-1), coat{uint8(i), uint8(i), uint8(i % 2)}}
	}
	if _, err := unpack(pack(spot{-512, 512}, 1, 1<<63, &all).data, &read); err != nil || read != all {
		t.Errorf("it came back different, with error %v", err)
	}
}

func TestEditsOutliveAChangeOfRecipe(t *testing.T) {
	stored := map[string]Piece{}
	var g *Ground
	reopen := func(cells int, cell, height float32) {
		l := plain(cells)
		l.Terrain.Cell, l.Terrain.Heights = cell, slices.Repeat([]float32{height}, (cells+1)*(cells+1))
		var pieces []Piece
		for _, piece := range stored {
			pieces = append(pieces, piece)
		}
		g = must(must(New(l)).Assemble(g.Version(), g.Fingerprint(), pieces))
	}
	shell := func(b level.Brush) {
		next := edited(g, b)
		for _, piece := range next.Pieces(g) {
			stored[piece.Name] = piece
		}
		g = next
	}
	g = must(New(plain(256)))
	shell(crater(-10, 12, 4, 2))
	shell(crater(100, 100, 4, 2))
	reopen(90, 1, 5)
	wantNear(t, "on a smaller, higher terrain", heightAt(g, -10, 12), 3, 0)
	reopen(180, 0.5, 0)
	wantNear(t, "with finer cells", heightAt(g, -10, 12), -2, 0)
	shell(crater(-10, 12, 4, 1))
	reopen(256, 1, 0)
	wantNear(t, "deepened, and with the first cells again", heightAt(g, -10, 12), -3, 0)
	wantNear(t, "back on the terrain", heightAt(g, 100, 100), -2, 0)
}

func sealed(body []byte) []byte {
	return binary.LittleEndian.AppendUint64(slices.Clone(body), xxhash.Sum64(body))
}

func TestBadPiecesAreRefused(t *testing.T) {
	authored := must(New(plain(64)))
	g := edited(authored, crater(16, 16, 3, 1))
	good := g.Pieces(authored)[0]
	forged := func(runs string) []Piece {
		return []Piece{{"0,0", sealed([]byte("\x01\x00\x00\x00\x00\x80\x3f\x01" + runs))}}
	}
	for _, c := range []struct {
		pieces []Piece
		want   string
	}{
		{[]Piece{{"0,0", nil}}, "damaged"},
		{[]Piece{{"0,0", good.Data[1:]}}, "damaged"},
		{[]Piece{{"0,0", sealed([]byte{2})}}, "format 2"},
		{[]Piece{{"1,0", good.Data}}, "holds the tile 0,0"},
		{[]Piece{good, good}, "there twice"},
		{edited(g, crater(16, 16, 3, 1)).Pieces(g), "of version 2"},
		{forged("\x80\x08\x01\x00"), "out of range"},
		{forged("\x00\x02\x00"), "ends early"},
		{forged("\x00\x01\xf8\xff\x7f"), "out of range"},
		{forged("\x00\x01\x02\x01\x63"), "out of range"},
	} {
		_, err := authored.Assemble(1, 0, c.pieces)
		wantError(t, err, c.want)
	}
	_, err := g.Assemble(1, 0, nil)
	wantError(t, err, "as authored")
}

func TestAnEncodedGroundIsToldFromALevelAndChecked(t *testing.T) {
	authored := must(New(plain(64)))
	g := edited(authored, crater(0, 0, 2, 1))
	encoded := g.Encode()
	fingerprint, ok := FingerprintOf(encoded)
	if _, mistaken := FingerprintOf(vale().Encode()); !ok || fingerprint != g.Fingerprint() || mistaken {
		t.Errorf("its fingerprint reads %x, %v", fingerprint, ok)
	}
	for i := range encoded {
		flipped := slices.Clone(encoded)
		flipped[i] ^= 1
		for _, damaged := range [][]byte{encoded[:i], flipped} {
			_, err := authored.Decode(damaged)
			wantError(t, err, "decoding a ground")
		}
	}
	_, err := must(New(plain(32))).Decode(encoded)
	wantError(t, err, "another recipe")
	_, err = g.Decode(encoded)
	wantError(t, err, "as authored")
}

// The fuzzers seal what they are given, or the checksum would turn nearly all of it away.
func FuzzAssemble(f *testing.F) {
	authored := must(New(plain(70)))
	for _, piece := range edited(authored, shelling(2, 6, 5)...).Pieces(authored) {
		f.Add(piece.Data[:len(piece.Data)-sumSize])
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		p, _ := unpack(sealed(body), new(edits))
		if g, err := authored.Assemble(1<<40, 1, []Piece{{p.name(), sealed(body)}}); err == nil {
			g.Grass(whole(g))
			wantSame(t, "stored again", must(authored.Decode(g.Encode())), g)
		}
	})
}

func FuzzDecode(f *testing.F) {
	authored := must(New(plain(70)))
	encoded := edited(authored, crater(0, 0, 2, 1)).Encode()
	f.Add(encoded[:len(encoded)-sumSize])
	f.Fuzz(func(t *testing.T, body []byte) {
		if g, err := authored.Decode(sealed(body)); err == nil {
			wantSame(t, "stored again", must(authored.Decode(g.Encode())), g)
		}
	})
}
