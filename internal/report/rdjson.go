package report

import (
	"bytes"
	"slices"
	"strings"

	"github.com/kafkalint/kafkalint/internal/finding"
	"github.com/kafkalint/kafkalint/internal/source"
)

// The Reviewdog Diagnostic Format. Columns count bytes from 1 and ends are
// exclusive. reviewdog reads paths as relative to its own working directory.
type (
	rdResult struct {
		Source      rdSource       `json:"source"`
		Diagnostics []rdDiagnostic `json:"diagnostics"`
	}
	rdSource struct {
		Name string `json:"name"`
		URL  string `json:"url"`
	}
	rdDiagnostic struct {
		Message     string         `json:"message"`
		Location    rdLocation     `json:"location"`
		Severity    string         `json:"severity"`
		Code        rdCode         `json:"code"`
		Suggestions []rdSuggestion `json:"suggestions,omitempty"`
		Related     []rdRelated    `json:"related_locations,omitempty"`
		Output      string         `json:"original_output"` // what the local reporter prints
	}
	rdCode struct {
		Value string `json:"value"`
		URL   string `json:"url,omitempty"`
	}
	rdLocation struct {
		Path  string  `json:"path"`
		Range rdRange `json:"range"`
	}
	rdRange struct {
		Start rdPosition `json:"start"`
		End   rdPosition `json:"end,omitzero"`
	}
	rdPosition struct {
		Line   int `json:"line"`
		Column int `json:"column"`
	}
	rdSuggestion struct {
		Range rdRange `json:"range"`
		Text  string  `json:"text"`
	}
	rdRelated struct {
		Message  string     `json:"message"`
		Location rdLocation `json:"location"`
	}
)

func (r Report) rdjson() rdResult {
	return rdResult{Source: rdSource{toolName, toolURL}, Diagnostics: each(r.Findings, r.rdDiagnostic)}
}

func (r Report) rdDiagnostic(f finding.Finding) rdDiagnostic {
	d := rdDiagnostic{
		Message:     f.Message,
		Location:    r.rdLocation(f.At),
		Severity:    strings.ToUpper(string(f.Severity)),
		Code:        rdCode{Value: f.Rule},
		Suggestions: r.rdSuggestions(f),
		Output:      r.headline(f),
		Related: each(f.Related, func(related finding.Related) rdRelated {
			return rdRelated{related.Message, r.rdLocation(related.At)}
		}),
	}
	if i := slices.IndexFunc(r.Rules, func(rule finding.RuleDoc) bool { return rule.Name == f.Rule }); i >= 0 {
		d.Code.URL = r.Rules[i].URL
	}
	return d
}

func (r Report) rdLocation(p source.Position) rdLocation {
	end := p.End()
	return rdLocation{Path: r.Tree.Path(p.File), Range: rdRange{rdPosition{p.Line, p.Column}, rdPosition{end.Line, end.Column}}}
}

// rdSuggestions gives a fix as a single suggestion that spans all its edits,
// since a reviewer can accept each suggestion without the others. A suggestion
// has no path, so a fix in another file than its finding has none.
func (r Report) rdSuggestions(f finding.Finding) []rdSuggestion {
	if f.Fix == nil || f.Fix.File != f.At.File || len(f.Fix.Edits) == 0 {
		return nil
	}
	file := r.Tree.file(f.Fix.File)
	start := f.Fix.Edits[0].Start
	end := start
	var text strings.Builder
	for _, e := range f.Fix.Edits {
		if e.End > len(file.text) {
			return nil // the file has changed since it was checked
		}
		text.Write(file.text[end:e.Start])
		text.WriteString(e.Text)
		end = e.End
	}
	return []rdSuggestion{{Range: rdRange{file.rdPosition(start), file.rdPosition(end)}, Text: text.String()}}
}

func (f *file) rdPosition(offset int) rdPosition {
	before := f.text[:offset]
	return rdPosition{Line: bytes.Count(before, []byte("\n")) + 1, Column: offset - bytes.LastIndexByte(before, '\n')}
}
