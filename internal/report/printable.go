package report

import (
	"strconv"
	"strings"
	"unicode"
)

// Printable spells out the characters that could break a line, move a
// terminal's cursor or reverse its text, as Go escapes. Tabs are kept.
func Printable(s string) string {
	var b strings.Builder
	for _, r := range s {
		if r != '\t' && unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			b.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

// Inert is Printable for a line that may end up in a job's log. It cannot be taken for
// a GitHub workflow command, which is "::" at the start of a line or "##[" anywhere in it.
func Inert(text string) string {
	text = strings.ReplaceAll(Printable(text), "##[", `##\[`)
	if strings.HasPrefix(strings.TrimSpace(text), "::") {
		return `\` + text
	}
	return text
}
