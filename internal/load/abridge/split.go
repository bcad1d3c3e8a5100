package abridge

import (
	"bytes"
	"iter"
	"strings"
)

// Declaration is a function, a method, or a const, type or var declaration with all its specifications.
type Declaration struct {
	Keyword  string
	Text     string
	Line     int
	Receiver string   // of a method: the name of the type
	Names    []string // those that it declares, and perhaps others; only valid until the next is yielded
	Equals   bool     // it has an = outside any literal, as an alias does
}

// Split yields the declarations of a file. Their strings share one copy of src.
func Split(src []byte) iter.Seq[Declaration] {
	return func(yield func(Declaration) bool) {
		s := splitter{lexer: lexer{src: src, pos: len(Header(src))}, text: string(src)}
		line, counted := 1, 0
		for s.advance(); s.token != ""; {
			start := s.pos - len(s.token)
			line, counted = line+bytes.Count(src[counted:start], []byte{'\n'}), start
			s.Declaration = Declaration{Keyword: s.token, Line: line, Names: s.Names[:0]}
			s.read()
			s.Text = s.text[start : s.pos-len(s.token)]
			if !yield(s.Declaration) {
				return
			}
		}
	}
}

// splitter is a lexer that knows how deep in brackets it is.
type splitter struct {
	lexer
	Declaration
	text            string
	previous, token string
	newline         bool // there is one before the token
	depth           int  // of the token; a bracket is outside itself
}

func (s *splitter) advance() {
	switch s.previous = s.token; s.previous {
	case "(", "[", "{":
		s.depth++
	}
	gap, token := s.next()
	s.token, s.newline = s.text[s.pos-len(token):s.pos], bytes.IndexByte(gap, '\n') >= 0
	switch s.token {
	case ")", "]", "}":
		s.depth--
	}
}

// read moves from a keyword to the next declaration's.
func (s *splitter) read() {
	s.advance()
	if s.Keyword == "func" && s.token == "(" {
		// The type's name is the last word of the receiver, other than type parameters.
		parameters := false
		for s.advance(); s.token != "" && s.depth > 0; s.advance() {
			if parameters = parameters || s.token == "["; !parameters && isWord(s.token[0]) {
				s.Receiver = s.token
			}
		}
		s.advance()
	}
	namesAt := 0
	if s.Keyword != "func" && s.token == "(" {
		namesAt = 1
	}
	for first := true; s.token != "" && (first || !s.startsDeclaration()); first = false {
		listed := s.Keyword != "func" && s.depth == namesAt && (s.newline || s.previous == "(" || s.previous == "," || s.previous == ";")
		if (first || listed) && isWord(s.token[0]) {
			s.Names = append(s.Names, s.token)
		}
		s.Equals = s.Equals || s.token == "="
		s.advance()
	}
}

func (s *splitter) startsDeclaration() bool {
	switch {
	case s.depth != 0:
		return false
	case s.token == "func": // which may also begin a type or a literal
		last := s.previous[len(s.previous)-1]
		return last == ';' || s.newline && s.previous != "chan" && (isWord(last) || isQuote(last) || strings.IndexByte(")]}.", last) >= 0)
	}
	return s.token == "const" || s.token == "type" || s.token == "var"
}
