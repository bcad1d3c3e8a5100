package abridge

import (
	"bytes"
	"iter"
	"unicode"
	"unicode/utf8"
)

// Source returns src without what the types of its declarations cannot depend
// on: comments, function bodies and the elements of composite literals. What
// remains is on its original line. The result does not share memory with src.
func Source(src []byte) []byte {
	if HasLineComments(src) {
		return bytes.Clone(src)
	}
	out := make([]byte, 0, len(src)/4)
	var previous []byte
	counted := false // the next literal is a [...]T, whose elements give its length
	for l := (lexer{src: src}); ; {
		gap, token := l.next()
		if len(token) == 0 {
			return out
		}
		if len(gap) > 0 {
			out = append(appendNewlines(out, gap), ' ')
		}
		out = append(out, token...)
		switch {
		case token[0] == ']' && string(previous) == ".":
			counted = true
		case token[0] != '{' || string(previous) == "struct" || string(previous) == "interface":
		case counted:
			counted = false
		default:
			out = appendNewlines(out, l.skipBlock())
		}
		previous = token
	}
}

// HasLineComments reports whether src may have comments that decide positions. Source leaves such a file whole.
func HasLineComments(src []byte) bool {
	return bytes.Contains(src, []byte("//line ")) || bytes.Contains(src, []byte("/*line "))
}

func appendNewlines(out, dropped []byte) []byte {
	for range bytes.Count(dropped, []byte{'\n'}) {
		out = append(out, '\n')
	}
	return out
}

// Header returns the part of src that the go command reads: the build
// constraints, the package clause and the imports.
func Header(src []byte) []byte {
	for l := (lexer{src: src}); ; {
		end := l.pos
		switch _, token := l.next(); string(token) {
		case "", "const", "func", "type", "var":
			return src[:end]
		}
	}
}

// Exported yields each occurrence of an exported identifier in src, after the
// token that qualifies it: "x" for x.Name, and nothing for a bare Name.
func Exported(src []byte) iter.Seq2[[]byte, []byte] {
	return func(yield func(qualifier, name []byte) bool) {
		var earlier, previous []byte
		for l := (lexer{src: src}); ; {
			_, token := l.next()
			if len(token) == 0 {
				return
			}
			if first, _ := utf8.DecodeRune(token); unicode.IsUpper(first) {
				if string(previous) != "." || string(earlier) == "." { // or it follows an ellipsis
					earlier = nil
				}
				if !yield(earlier, token) {
					return
				}
			}
			earlier, previous = previous, token
		}
	}
}
