package review

import (
	"strings"
	"unicode"

	"github.com/kafkalint/kafkalint/internal/report"
)

// maxText is how many characters of one message are shown.
const maxText = 1000

// prose makes text safe within a line of Markdown. Hosts look for mentions and
// references after backslash escapes are gone, but never inside code, so each
// word that is not plainly a word goes into a code span.
func prose(text string) string {
	if runes := []rune(text); len(runes) > maxText {
		text = string(runes[:maxText]) + " ..."
	}
	words := strings.Fields(report.Printable(text))
	for i, word := range words {
		rest := strings.TrimLeft(word, `("`)
		core := strings.TrimRight(rest, `)",.;:`)
		if core != "=" && !isPlain(core) {
			words[i] = word[:len(word)-len(rest)] + code(core) + rest[len(core):]
		}
	}
	return strings.Join(words, " ")
}

// isPlain reports whether a word means nothing to Markdown or to a host, as "GH-12" would.
func isPlain(word string) bool {
	previous := ' '
	for _, r := range word {
		joiner := (r == '-' || r == '\'') && unicode.IsLetter(previous)
		if !unicode.IsLetter(r) && !joiner && (!unicode.IsDigit(r) || previous == '-') {
			return false
		}
		previous = r
	}
	return true
}

// code makes a code span that text cannot end.
func code(text string) string {
	text = report.Printable(text)
	fence := "`"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	if fence != "`" {
		text = " " + text + " "
	}
	return fence + text + fence
}
