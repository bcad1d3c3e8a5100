package check

import (
	"slices"

	"github.com/kafkalint/kafkalint/analyzers/rekey"
	"github.com/kafkalint/kafkalint/internal/finding"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/rule"
	"github.com/kafkalint/kafkalint/internal/source"
)

// Comparable reports whether Compare could find anything.
func (r *Result) Comparable() bool {
	return slices.ContainsFunc(r.Programs, func(p Program) bool {
		return p.Config.Severity(rekey.Rule.Name, finding.Warning) != finding.Off && rekey.Applies(p.Model)
	})
}

// Compare judges what has changed in the producers since an earlier version of the code. The
// functions are rekey.Version.Line for each. The result holds only the findings and errors of that.
func (r *Result) Compare(before *Result, lineBefore, lineNow func(source.Position) string) *Result {
	now := rekey.Version{Programs: r.models(), Line: lineNow}
	rules := []*rule.Rule{rekey.Between(rekey.Version{Programs: before.models(), Line: lineBefore}, now)}
	j := judgement{result: new(Result), used: map[source.Position]bool{}}
	for _, p := range r.Programs {
		j.apply(p.Model, p.Config, rules, "")
	}
	j.conclude(now.Programs, nil)
	slices.SortFunc(j.result.Findings, finding.Compare)
	return j.result
}

func (r *Result) models() []*model.Program {
	models := make([]*model.Program, len(r.Programs))
	for i, p := range r.Programs {
		models[i] = p.Model
	}
	return models
}
