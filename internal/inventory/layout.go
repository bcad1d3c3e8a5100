package inventory

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/mitchellh/go-wordwrap"
)

const (
	fleetHeader  = "TOPIC\tORDERED\tWRITER\tPLACED BY\tKEYS\tPROBLEMS"
	fleetWidth   = 120
	fleetHeight  = 34 // lines of the table that leave room for the counts on a screen of 40
	writerColumn = 2  // those after it hold lists
)

// fleetColumns holds the most that each column may take. The last one has the rest, and wraps.
var fleetColumns = []int{32, 7, 24, 15, 11}

// fit makes lines no wider than fleetWidth. Names are cut in the middle, and lists go on below.
func fit(lines [][]string) (fitted [][]string) {
	const gap = 2
	limits, rest := slices.Clone(fleetColumns), fleetWidth
	for i, heading := range strings.Split(fleetHeader, "\t")[:len(limits)] {
		widest := len(heading)
		for _, line := range lines {
			widest = max(widest, utf8.RuneCountInString(printable(line[i])))
		}
		rest -= min(widest, limits[i]) + gap
	}
	for _, line := range lines {
		first := len(fitted)
		for i, limit := range append(limits, rest) {
			pieces := []string{printable(line[i])}
			if i > writerColumn {
				pieces = strings.Split(wordwrap.WrapString(pieces[0], uint(limit)), "\n")
			}
			for n, piece := range pieces {
				if first+n == len(fitted) {
					fitted = append(fitted, make([]string, len(line)))
				}
				fitted[first+n][i] = clip(piece, limit)
			}
		}
	}
	return fitted
}

func clip(text string, limit int) string {
	runes := []rune(text)
	if len(runes) <= limit {
		return text
	}
	head := (limit - 1) / 3
	return string(runes[:head]) + "…" + string(runes[len(runes)-(limit-1-head):])
}
