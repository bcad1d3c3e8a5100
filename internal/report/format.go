package report

import (
	"encoding/json"
	"fmt"
	"io"

	"github.com/kafkalint/kafkalint/internal/finding"
)

const (
	toolName = "kafkalint"
	toolURL  = "https://github.com/kafkalint/kafkalint"
)

// Report is the outcome of a run, ready to be written in any format.
type Report struct {
	Tree       *Tree
	Findings   []finding.Finding // sorted, with fingerprints
	Suppressed []finding.Finding // likewise; only SARIF has a place for them
	Errors     []error           // why some packages were not checked
	Rules      []finding.RuleDoc
	Version    string // kafkalint's
	Terminal   bool   // the text format is for a person, and shows the code; otherwise it is for an editor or a log
	Colour     bool   // for the text format
}

// Formats returns the names that Write accepts, the default first.
func Formats() []string { return []string{"text", "json", "sarif", "rdjson", "github", "gitlab"} }

// Write writes the report in one of the Formats.
func (r Report) Write(w io.Writer, format string) error {
	r.Colour = r.Colour && format == "text"
	switch format {
	case "text":
		_, err := io.WriteString(w, r.text())
		return err
	case "json":
		return writeJSON(w, r.json())
	case "sarif":
		return writeJSON(w, r.sarif())
	case "rdjson":
		return writeJSON(w, r.rdjson())
	case "github":
		return GitHub(w, r.Tree, r.Findings, r.Tree.RepoLine)
	case "gitlab":
		return writeJSON(w, r.gitlab())
	}
	return fmt.Errorf("unknown format %q", format)
}

func writeJSON(w io.Writer, v any) error {
	enc := json.NewEncoder(w)
	enc.SetEscapeHTML(false)
	enc.SetIndent("", "  ")
	return enc.Encode(v)
}

// each converts a list. The result is never nil, so that JSON shows an empty one as [].
func each[From, To any](list []From, convert func(From) To) []To {
	converted := make([]To, len(list))
	for i, v := range list {
		converted[i] = convert(v)
	}
	return converted
}
