package fix

import (
	"bytes"
	"fmt"
	"go/format"
	"go/parser"
	"go/token"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/kafkalint/kafkalint/internal/finding"
)

// rewrite applies to src as many of the fixes as go together, and says how many that is.
func rewrite(src []byte, fixes []*finding.Fix) (fixed []byte, applied int, err error) {
	edits, applied := merge(fixes)
	edited, err := udiff.ApplyBytes(src, edits)
	if err != nil {
		return nil, 0, fmt.Errorf("the fix does not fit the file: %w", err)
	}
	style := styleOf(src)
	fixed = style.strip(edited)
	if _, err := parser.ParseFile(token.NewFileSet(), "", fixed, parser.SkipObjectResolution); err != nil {
		return nil, 0, fmt.Errorf("the fixed file would not parse: %w", err)
	}
	// Formatting a file that was not formatted would bury the fix in other changes.
	if isFormatted(style.strip(src)) {
		if fixed, err = format.Source(fixed); err != nil {
			return nil, 0, err
		}
	}
	return style.restore(fixed), applied, nil
}

// merge returns the edits of each fix that does not overlap an earlier one.
// An edit that two fixes share is made once; insertions at one offset keep their order.
func merge(fixes []*finding.Fix) (edits []udiff.Edit, applied int) {
	for _, fix := range fixes {
		var added []udiff.Edit
		for _, e := range fix.Edits {
			if edit := (udiff.Edit{Start: e.Start, End: e.End, New: e.Text}); !slices.Contains(edits, edit) {
				added = append(added, edit)
			}
		}
		if !overlap(edits, added) {
			edits = append(edits, added...)
			applied++
		}
	}
	return edits, applied
}

func overlap(xs, ys []udiff.Edit) bool {
	for _, x := range xs {
		for _, y := range ys {
			if x.Start < y.End && y.Start < x.End {
				return true
			}
		}
	}
	return false
}

func isFormatted(src []byte) bool {
	formatted, err := format.Source(src)
	return err == nil && bytes.Equal(formatted, src)
}

const byteOrderMark = "\uFEFF"

// style is what gofmt would remove from a file and a fix must keep.
type style struct {
	bom  bool
	crlf bool // on every line; a file with mixed endings keeps each as it is
}

func styleOf(src []byte) style {
	return style{
		bom:  bytes.HasPrefix(src, []byte(byteOrderMark)),
		crlf: bytes.Contains(src, []byte("\r\n")) && bytes.Count(src, []byte("\r\n")) == bytes.Count(src, []byte("\n")),
	}
}

func (s style) strip(src []byte) []byte {
	text := strings.TrimPrefix(string(src), byteOrderMark)
	if s.crlf {
		text = strings.ReplaceAll(text, "\r\n", "\n")
	}
	return []byte(text)
}

func (s style) restore(src []byte) []byte {
	text := string(src)
	if s.crlf {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	if s.bom {
		text = byteOrderMark + text
	}
	return []byte(text)
}
