package check

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kafkalint/kafkalint/analyzers"
	"github.com/kafkalint/kafkalint/analyzers/rekey"
	"github.com/kafkalint/kafkalint/internal/checkout"
	"github.com/kafkalint/kafkalint/internal/client"
	"github.com/kafkalint/kafkalint/internal/directive"
	"github.com/kafkalint/kafkalint/internal/edit"
	"github.com/kafkalint/kafkalint/internal/finding"
	"github.com/kafkalint/kafkalint/internal/load"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/policy"
	"github.com/kafkalint/kafkalint/internal/rule"
	"github.com/kafkalint/kafkalint/internal/source"
)

// judgement applies the rules to all the programs of a run.
type judgement struct {
	result             *Result
	verdicts, silenced []rule.Verdict
	files              edit.Files
	kin                client.Kin
	used               map[source.Position]bool // the directives that have silenced something
	concerned          map[string][]*model.Send // by cause; nil unless Options.ByTopic
}

func (j *judgement) judge(loaded []load.Program) {
	var models []*model.Program
	modules := map[string]*policy.Config{}
	tops := map[string]*model.Program{} // by directory
	for i, p := range j.result.Programs {
		tops[filepath.Join(loaded[i].ModuleDir, strings.TrimPrefix(p.Model.Package, p.Module))] = p.Model
		j.apply(p.Model, p.Config, analyzers.Rules, "")
		if !p.Model.Tests && len(p.Model.Sends) > 0 {
			models, modules[loaded[i].ModuleDir] = append(models, p.Model), p.Config
		}
	}
	if len(models) > 1 {
		all := model.Merge(models)
		across := slices.DeleteFunc(slices.Clone(analyzers.Rules), func(r *rule.Rule) bool { return !r.AcrossPrograms })
		for dir, config := range modules {
			j.apply(all, config, across, dir)
		}
	}
	j.conclude(models, tops)
}

// conclude turns the verdicts on these programs into findings. Only fixes need the tops.
func (j *judgement) conclude(models []*model.Program, tops map[string]*model.Program) {
	reported := map[string]bool{}
	for _, v := range rule.Distinct(rule.DropSpeculative(j.verdicts, models...)) {
		// Unless the module was checked whole, a package may have importers that are no part of the run.
		if top := tops[filepath.Dir(v.At.File)]; top != nil && top.Command || !v.FixRestsOnImporters(top != nil) || j.result.Whole[moduleOf(v.At)] != nil {
			j.contain(v.At.File, func() { v.Finding = v.WithFix() })
		}
		j.result.Findings, reported[v.Cause] = append(j.result.Findings, v.Finding), true
		if j.concerned != nil && v.Rule != rule.Directives.Name {
			j.result.Concerns = append(j.result.Concerns, Concern{v.Finding, j.concerned[v.Cause]})
		}
	}
	for _, v := range rule.Distinct(rule.DropSpeculative(j.silenced, models...)) {
		if !reported[v.Cause] {
			j.result.Silenced = append(j.result.Silenced, v.Finding)
		}
	}
}

// contain turns a panic into an error that names what was being checked.
func (j *judgement) contain(subject string, body func()) {
	defer func() {
		if p := recover(); p != nil {
			j.result.Errors = append(j.result.Errors, errors.New(rule.Crash(subject, p)))
		}
	}()
	body()
}

// apply judges one program, keeping only the findings in the given module if there is one.
func (j *judgement) apply(program *model.Program, config *policy.Config, rules []*rule.Rule, moduleDir string) {
	// Topics have their names by now, and one module's variables must not rename another's.
	config = new(*config)
	config.Variables, config.EnvFiles = nil, nil
	elsewhere := func(v rule.Verdict) bool { return moduleDir != "" && moduleOf(v.At) != moduleDir }
	j.contain(program.Package, func() {
		judge := rule.NewJudge(program, config)
		judge.Used, judge.Files = j.used, &j.files
		if moduleDir == "" && !program.Tests {
			judge.Join(&j.kin)
		}
		verdicts := slices.DeleteFunc(judge.Apply(rules...), elsewhere)
		j.verdicts = append(j.verdicts, verdicts...)
		j.silenced = append(j.silenced, slices.DeleteFunc(judge.Silenced, elsewhere)...)
		if j.concerned != nil && len(verdicts) > 0 {
			j.attribute(program, config, rules)
		}
	})
}

func moduleOf(at source.Position) string { return checkout.Module(filepath.Dir(at.File)) }

// reportUnused reports the ignore directives that silence nothing, in the modules that were checked whole.
func (j *judgement) reportUnused() {
	for _, p := range j.result.Programs {
		severity := p.Config.Severity(rule.Directives.Name, finding.Warning)
		for _, d := range p.Model.Directives {
			if d.Kind != directive.Ignore || j.used[d.At] || !d.At.Editable() || severity == finding.Off || p.Config.Excludes(d.At.File) ||
				j.result.Whole[moduleOf(d.At)] == nil || namesRuleThatIsOff(d, p.Config) || isForAChange(d) {
				continue
			}
			j.used[d.At] = true // other programs have it too
			j.result.Findings = append(j.result.Findings, finding.Finding{
				Rule: rule.Directives.Name, Severity: severity, At: d.At,
				Message: fmt.Sprintf("this directive silences no finding of %s, so it can only hide a new one; remove it", strings.Join(d.Rules, " or ")),
			})
		}
	}
}

// namesRuleThatIsOff reports whether a directive names a rule that is off, and so had no chance to be used.
func namesRuleThatIsOff(d directive.Directive, config *policy.Config) bool {
	return slices.ContainsFunc(d.Rules, func(name string) bool { return config.Severity(name, finding.Warning) == finding.Off })
}

// isForAChange reports whether a directive singles out the rule that only a comparison applies.
func isForAChange(d directive.Directive) bool {
	return slices.Contains(d.Rules, rekey.Rule.Name) && len(d.Rules) < len(policy.RuleNames)
}
