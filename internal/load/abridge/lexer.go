// Package abridge answers questions about Go source from its bytes alone, many
// times faster than go/scanner can. It accepts any input, but its answers only
// mean something for source that parses.
package abridge

import (
	"bytes"
	"unicode/utf8"
)

// lexer splits source into words, quoted literals and single bytes of punctuation.
type lexer struct {
	src []byte
	pos int
}

// next returns the next token, which is empty at the end, and the space and comments before it.
func (l *lexer) next() (gap, token []byte) {
	from := l.pos
	l.skipGap()
	start := l.pos
	switch {
	case start == len(l.src):
	case isWord(l.src[start]):
		for l.pos < len(l.src) && isWord(l.src[l.pos]) {
			l.pos++
		}
	case isQuote(l.src[start]):
		l.skipQuoted()
	default:
		l.pos++
	}
	return l.src[from:start], l.src[start:l.pos]
}

func isWord(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' || c == '_' || c >= utf8.RuneSelf
}

func isQuote(c byte) bool { return c == '"' || c == '\'' || c == '`' }

func (l *lexer) skipGap() {
	for l.pos < len(l.src) {
		if c := l.src[l.pos]; c == ' ' || c == '\t' || c == '\n' || c == '\r' {
			l.pos++
		} else if c != '/' || !l.skipComment() {
			return
		}
	}
}

// skipComment reports whether the slash at the current position began a comment.
func (l *lexer) skipComment() bool {
	if l.pos+1 == len(l.src) {
		return false
	}
	switch l.src[l.pos+1] {
	case '/':
		l.skipPast(l.pos+2, "\n")
	case '*':
		l.skipPast(l.pos+2, "*/")
	default:
		return false
	}
	return true
}

func (l *lexer) skipPast(from int, end string) {
	l.pos = len(l.src)
	if i := bytes.Index(l.src[from:], []byte(end)); i >= 0 {
		l.pos = from + i + len(end)
	}
}

func (l *lexer) skipQuoted() {
	quote := l.src[l.pos]
	if quote == '`' {
		l.skipPast(l.pos+1, "`")
		return
	}
	i := l.pos + 1
	for ; i < len(l.src) && l.src[i] != quote; i++ {
		if l.src[i] == '\\' {
			i++
		}
	}
	l.pos = min(i+1, len(l.src))
}

// skipBlock moves to the brace that closes the block just opened, and returns what lay between.
func (l *lexer) skipBlock() []byte {
	start := l.pos
	for depth := 1; l.pos < len(l.src); {
		switch l.src[l.pos] {
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				return l.src[start:l.pos]
			}
		case '"', '\'', '`':
			l.skipQuoted()
			continue
		case '/':
			if l.skipComment() {
				continue
			}
		}
		l.pos++
	}
	return l.src[start:]
}
