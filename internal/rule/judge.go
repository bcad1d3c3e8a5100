package rule

import (
	"cmp"
	"slices"

	"github.com/kafkalint/kafkalint/internal/client"
	"github.com/kafkalint/kafkalint/internal/client/registry"
	"github.com/kafkalint/kafkalint/internal/directive"
	"github.com/kafkalint/kafkalint/internal/edit"
	"github.com/kafkalint/kafkalint/internal/evidence"
	"github.com/kafkalint/kafkalint/internal/finding"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/policy"
	"github.com/kafkalint/kafkalint/internal/source"
)

// Judge applies rules to one program.
type Judge struct {
	// LeaveNoLint leaves //nolint comments to a host that handles them itself.
	LeaveNoLint bool
	// Used holds the places of the directives that have silenced something.
	Used map[source.Position]bool
	// Files holds the source files that fixes have read. The judges of one run may share it.
	Files *edit.Files
	// Silenced holds the verdicts that directives have silenced.
	Silenced []Verdict

	pass         Pass
	kin          *client.Kin
	config       *policy.Config
	suppressions map[string][]directive.Directive // by file
}

// NewJudge prepares to judge a program under a configuration.
func NewJudge(program *model.Program, config *policy.Config) *Judge {
	program = evidence.Named(program, config)
	j := &Judge{
		Used: map[source.Position]bool{}, config: config, suppressions: map[string][]directive.Directive{},
		Files: &edit.Files{},
		pass: Pass{
			Program: program, Topics: evidence.New(program, config), Strict: config.Strict,
			sends: map[*model.Producer][]*model.Send{}, rivals: map[int][]*model.Send{},
		},
	}
	j.Join(&j.pass.kin)
	for _, s := range program.Sends {
		producer := program.ProducerOf(s)
		j.pass.sends[producer] = append(j.pass.sends[producer], s)
		if s.Guess.Group != 0 {
			j.pass.rivals[s.Guess.Group] = append(j.pass.rivals[s.Guess.Group], s)
		}
	}
	for _, d := range program.Directives {
		if d.Kind == directive.Ignore || d.Kind == directive.NoLint {
			j.suppressions[d.At.File] = append(j.suppressions[d.At.File], d)
		}
	}
	return j
}

// Join adds the program to others, all of which the fixes of later verdicts must then suit.
func (j *Judge) Join(kin *client.Kin) {
	kin.Add(j.pass.Program, &j.pass)
	j.kin = kin
}

// Apply returns what the rules find, one verdict for each cause.
func (j *Judge) Apply(rules ...*Rule) []Verdict {
	var out []Verdict
	for _, r := range rules {
		if j.config.Severity(r.Name, finding.Warning) == finding.Off {
			continue
		}
		j.pass.faults = nil
		r.Check(&j.pass)
		var verdicts []Verdict
		for _, f := range j.pass.faults {
			if !j.reportable(f.At) {
				continue
			}
			v := j.verdict(r, f)
			if v.Suppression = j.suppression(r.Name, f); v.Suppression != nil {
				j.Silenced = append(j.Silenced, v)
			} else {
				verdicts = append(verdicts, v)
			}
		}
		out = append(out, Distinct(verdicts)...)
	}
	return out
}

// reportable reports whether a finding may be placed at. A program with tests only adds the findings in them.
func (j *Judge) reportable(at source.Position) bool {
	return at.Editable() && (at.Class == source.Test) == j.pass.Tests && !j.config.Excludes(at.File)
}

// suppression returns the comment that silences f, at its place or at the message that it is about, or nil.
func (j *Judge) suppression(rule string, f Fault) *finding.Suppression {
	places := []source.Position{f.At}
	if f.Send != nil && f.Producer == nil {
		places = append(places, f.Send.Message)
	}
	for _, at := range places {
		for _, d := range j.suppressions[at.File] {
			if d.Covers(at) && (slices.Contains(d.Rules, rule) || d.Kind == directive.NoLint && !(j.LeaveNoLint && at == f.At)) {
				j.Used[d.At] = true
				return &finding.Suppression{InSource: true, Reason: "silenced by the comment at " + d.At.Short()}
			}
		}
	}
	return nil
}

// mayBeExcused reports whether the callers have yet to name the topic of f, while the configuration excuses some topics by name.
func (j *Judge) mayBeExcused(r *Rule, f Fault) bool {
	unnamed := f.Send == nil && f.Open || f.Send != nil && f.Send.Open && !f.Send.Topic.Named()
	return unnamed && r.Excused != nil && slices.ContainsFunc(j.config.Topics, func(entry policy.TopicEntry) bool { return r.Excused(entry.Declaration()) })
}

func (j *Judge) verdict(r *Rule, f Fault) Verdict {
	severity := cmp.Or(r.Severity, finding.Warning)
	if f.Error {
		severity = finding.Error
	}
	v := Verdict{
		Finding: finding.Finding{Rule: r.Name, Severity: j.config.Severity(r.Name, severity), Message: f.Message, At: f.At},
		Cause:   r.Name + " " + cmp.Or(f.Cause, f.At.String()),
		Open:    f.Open || f.Curable,
		Curable: f.Curable || j.mayBeExcused(r, f),
		fixOpen: f.RemedyOpen,
		repair:  client.Repair{Remedy: f.Remedy, At: f.At, Kin: j.kin, Clients: registry.All, Files: j.Files, Producer: f.Producer, Send: f.Send},
	}
	if s := f.Send; s != nil {
		v.Open, v.client = v.Open || s.Open, s.Client
		v.repair.Producer = j.pass.ProducerOf(s)
		if s.Dormant {
			v.Unused = s.Message
		}
	}
	if p := f.Producer; p != nil {
		v.Open, v.client, v.repair.Producer = v.Open || p.Open, p.Client, p
		if p.Dormant {
			v.Unused = p.At
		}
		if p.Wrapper != nil { // what else the dependency does with the configuration is its own affair
			v.repair.Remedy = ""
		}
	}
	for _, related := range f.Related {
		onSameLine := func(other finding.Related) bool {
			return other.At.File == related.At.File && other.At.Line == related.At.Line
		}
		if related.At.IsValid() && !onSameLine(finding.Related{At: f.At}) && !slices.ContainsFunc(v.Related, onSameLine) {
			v.Related = append(v.Related, related)
		}
	}
	return v
}
