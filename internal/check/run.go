package check

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/kafkalint/kafkalint/analyzers"
	"github.com/kafkalint/kafkalint/internal/checkout"
	"github.com/kafkalint/kafkalint/internal/directive"
	"github.com/kafkalint/kafkalint/internal/finding"
	"github.com/kafkalint/kafkalint/internal/flow"
	"github.com/kafkalint/kafkalint/internal/load"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/policy"
	"github.com/kafkalint/kafkalint/internal/rule"
	"github.com/kafkalint/kafkalint/internal/source"
)

// Run checks the packages. It returns an error if it could check nothing.
func Run(ctx context.Context, options Options) (*Result, error) {
	configs := &configs{options: options, byModule: map[string]*policy.Config{}}
	if _, err := configs.of(options.Dir); err != nil { // before the slow part
		return nil, err
	}
	loaded, err := load.Run(ctx, load.Options{
		Dir: options.Dir, Patterns: options.Patterns, Tags: options.Tags, Progress: options.Progress, Analyze: flow.Analyze,
		Tests: func(moduleDir string) bool {
			config, err := configs.of(moduleDir)
			return err == nil && config.Tests
		},
		Excluded: func(moduleDir string) bool {
			config, err := configs.of(moduleDir)
			return err == nil && config.Excludes(moduleDir)
		},
	})
	if err != nil {
		return nil, err
	}
	result := &Result{Errors: loaded.Errors}
	for _, p := range loaded.Programs {
		config, err := configs.of(p.ModuleDir)
		if err != nil {
			return nil, err
		}
		result.Programs = append(result.Programs, Program{Model: p.Model, Module: p.Module, Config: config})
	}
	j := judgement{result: result, used: map[source.Position]bool{}}
	j.judge(loaded.Programs)
	for i, f := range result.Findings {
		if f.Fix != nil && loaded.Overlay[f.Fix.File] != "" { // the file on disk is not what was checked
			result.Findings[i].Fix = nil
		}
	}
	if len(result.Errors) == 0 {
		j.reportUnused(loaded.Whole)
	}
	slices.SortFunc(result.Findings, finding.Compare)
	return result, nil
}

// configs finds the configuration of each module once.
type configs struct {
	options  Options
	mu       sync.Mutex
	byModule map[string]*policy.Config
}

func (c *configs) of(dir string) (*policy.Config, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if config := c.byModule[dir]; config != nil {
		return config, nil
	}
	config, err := c.read(dir)
	if err != nil {
		return nil, err
	}
	config.Strict, config.Tests = config.Strict || c.options.Strict, config.Tests || c.options.Tests
	c.byModule[dir] = config
	return config, nil
}

func (c *configs) read(dir string) (*policy.Config, error) {
	if c.options.Config == "" {
		return policy.Discover(dir)
	}
	return policy.Load(checkout.Absolute(c.options.Dir, c.options.Config))
}

// judgement applies the rules to all the programs of a run.
type judgement struct {
	result   *Result
	verdicts []rule.Verdict
	used     map[source.Position]bool // the directives that have silenced something
}

func (j *judgement) judge(loaded []load.Program) {
	var models []*model.Program
	modules := map[string]*policy.Config{}
	for i, p := range j.result.Programs {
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
	for _, v := range rule.Distinct(rule.DropSpeculative(j.verdicts, models...)) {
		j.contain(v.At.File, func() { v.Finding = v.WithFix() })
		j.result.Findings = append(j.result.Findings, v.Finding)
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
	j.contain(program.Package, func() {
		judge := rule.NewJudge(program, config)
		judge.Used = j.used
		for _, v := range judge.Apply(rules...) {
			if moduleDir == "" || moduleOf(v.At) == moduleDir {
				j.verdicts = append(j.verdicts, v)
			}
		}
	})
}

func moduleOf(at source.Position) string { return checkout.Module(filepath.Dir(at.File)) }

// reportUnused reports the ignore directives that silence nothing, in the modules that were checked whole.
func (j *judgement) reportUnused(whole []string) {
	for _, p := range j.result.Programs {
		severity := p.Config.Severity(rule.Directives.Name, finding.Warning)
		for _, d := range p.Model.Directives {
			if d.Kind != directive.Ignore || j.used[d.At] || !d.At.Editable() || severity == finding.Off || p.Config.Excludes(d.At.File) ||
				!slices.Contains(whole, moduleOf(d.At)) || namesRuleThatIsOff(d, p.Config) {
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
