package main

import (
	"fmt"
	"html"
	"strings"
)

// The plot's layout, in pixels.
const (
	plotWidth  = 720
	nameWidth  = 90
	longestBar = 540
	lineHeight = 18
)

// plot returns an SVG picture with bars for each row that has a peer, on that row's own scale.
func plot(rows []row, r results) string {
	var body strings.Builder
	y := 8
	for _, row := range rows {
		if row.beside == nil || !row.beside[0].isPeer {
			continue
		}
		y += lineHeight
		fmt.Fprintf(&body, "<text x=\"12\" y=\"%d\" font-weight=\"bold\">%s</text>\n", y, html.EscapeString(row.label))
		bars, most := append([]other{{name: "Wayfare", of: row.of}}, row.beside...), 0.0
		for _, bar := range bars {
			value, _ := r.median(bar.of)
			most = max(most, value)
		}
		for _, bar := range bars {
			if value, measured := r.median(bar.of); measured {
				y += lineHeight
				drawBar(&body, y, bar, value, value/most*longestBar)
			}
		}
		y += lineHeight / 2
	}
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" font-size="13" fill="#222">
<title>Wayfare beside its peers. Shorter bars are better.</title>
<rect width="100%%" height="100%%" fill="#fff"/>
%s</svg>
`, plotWidth, y+8, &body)
}

func drawBar(b *strings.Builder, y int, bar other, value, length float64) {
	colour := "#c8551b"
	if bar.isPeer {
		colour = "#a9b1ba"
	}
	fmt.Fprintf(b, `<text x="%d" y="%d" text-anchor="end">%s</text>`, nameWidth-8, y, bar.name)
	fmt.Fprintf(b, `<rect x="%d" y="%d" width="%.1f" height="13" fill="%s"/>`, nameWidth, y-11, length, colour)
	fmt.Fprintf(b, "<text x=\"%.0f\" y=\"%d\">%s</text>\n", nameWidth+length+6, y, number(value))
}
