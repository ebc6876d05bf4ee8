package main

import (
	"math"
	"strconv"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

const heading = "| Measure | Wayfare | Beside | Ratio | Aim | Met |\n"

// table returns Markdown, with the median of each figure.
func table(rows []row, r results) string {
	var b strings.Builder
	b.WriteString(heading + "| --- | ---: | --- | ---: | ---: | --- |\n")
	for _, row := range rows {
		line := "| " + row.label + " | " + strings.Join(row.cells(r), " | ") + " |\n"
		b.WriteString(strings.Join(strings.Fields(line), " ") + "\n")
	}
	return b.String()
}

// cells returns all of a row but its label.
func (row row) cells(r results) []string {
	ours, measured := r.median(row.of)
	if !measured {
		return []string{"failed", "", "", "", "no"}
	}
	if row.beside == nil {
		if row.aim == 0 {
			return []string{number(ours), "", "", "", ""}
		}
		return []string{number(ours), "", "", number(row.aim), yesOrNo(ours <= row.aim)}
	}
	least, others := math.Inf(1), []string{}
	for _, o := range row.beside {
		if value, measured := r.median(o.of); measured {
			least, others = min(least, value), append(others, o.name+" "+number(value))
		}
	}
	if len(others) == 0 {
		return []string{number(ours), "not run", "", ratio(row.aim), ""}
	}
	return []string{number(ours), strings.Join(others, "; "), ratio(ours / least), ratio(row.aim), yesOrNo(ours/least <= row.aim)}
}

func yesOrNo(yes bool) string {
	if yes {
		return "yes"
	}
	return "no"
}

// ratio writes a small share as a fraction: 1/12 is twelve times as fast.
func ratio(share float64) string {
	if share < 0.5 {
		return "1/" + number(1/share)
	}
	return number(share)
}

// number keeps three significant digits, or all that are before the point.
func number(value float64) string {
	if value >= 100 {
		return message.NewPrinter(language.English).Sprintf("%d", int(math.Round(value)))
	}
	return strconv.FormatFloat(value, 'g', 3, 64)
}
