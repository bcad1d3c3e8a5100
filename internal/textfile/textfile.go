// Package textfile reads the files that people save and hand to kafkalint.
package textfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode returns the text of r as UTF-8 without a byte order mark. After such a mark r may be UTF-16.
func Decode(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// Read returns the decoded text of a file, and stops with an error once that
// passes limit, which is in bytes and a whole number of MiB. Errors name the file.
func Read(name string, limit int) ([]byte, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(Decode(file), int64(limit)+1))
	if len(text) > limit {
		return nil, fmt.Errorf("%s is larger than the limit of %d MiB", name, limit>>20)
	}
	return text, err
}

// JSONErrorLine returns the line of text that an error of json.Unmarshal is about, if it is about one.
func JSONErrorLine(text []byte, err error) (line int, ok bool) {
	var offset int64
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		offset = syntax.Offset
	} else if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		offset = mistyped.Offset
	} else {
		return 1, false
	}
	return 1 + bytes.Count(text[:min(int(offset), len(text))], []byte("\n")), true
}
