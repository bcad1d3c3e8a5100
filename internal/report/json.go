package report

import (
	"github.com/kafkalint/kafkalint/internal/finding"
	"github.com/kafkalint/kafkalint/internal/source"
)

// The JSON format is a contract: fields may be added, but not changed or removed.
type (
	jsonReport struct {
		Findings []jsonFinding `json:"findings"`
		Errors   []string      `json:"errors,omitempty"`
	}
	jsonFinding struct {
		Rule     string           `json:"rule"`
		Severity finding.Severity `json:"severity"`
		Message  string           `json:"message"`
		jsonPlace
		Related     []jsonRelated `json:"related"`
		Fingerprint string        `json:"fingerprint"`
		Fix         *jsonFix      `json:"fix,omitempty"`
	}
	jsonPlace struct {
		File      string `json:"file"`
		Line      int    `json:"line"`
		Column    int    `json:"column"`
		EndLine   int    `json:"endLine,omitempty"`
		EndColumn int    `json:"endColumn,omitempty"`
	}
	jsonRelated struct {
		jsonPlace
		Message string `json:"message"`
	}
	jsonFix struct {
		Message string     `json:"message"`
		File    string     `json:"file"`
		Edits   []jsonEdit `json:"edits"`
	}
	jsonEdit struct {
		Start int    `json:"start"`
		End   int    `json:"end"`
		Text  string `json:"text"`
	}
)

func (r Report) json() jsonReport {
	return jsonReport{Findings: each(r.Findings, r.jsonFinding), Errors: each(r.Errors, error.Error)}
}

func (r Report) jsonFinding(f finding.Finding) jsonFinding {
	out := jsonFinding{
		Rule:      f.Rule,
		Severity:  f.Severity,
		Message:   f.Message,
		jsonPlace: r.jsonPlace(f.At),
		Related: each(f.Related, func(related finding.Related) jsonRelated {
			return jsonRelated{r.jsonPlace(related.At), related.Message}
		}),
		Fingerprint: f.Fingerprint,
	}
	if f.Fix != nil {
		out.Fix = &jsonFix{
			Message: f.Fix.Message,
			File:    r.Tree.Path(f.Fix.File),
			Edits:   each(f.Fix.Edits, func(e finding.Edit) jsonEdit { return jsonEdit(e) }),
		}
	}
	return out
}

func (r Report) jsonPlace(p source.Position) jsonPlace {
	return jsonPlace{File: r.Tree.Path(p.File), Line: p.Line, Column: p.Column, EndLine: p.End().Line, EndColumn: p.End().Column}
}
