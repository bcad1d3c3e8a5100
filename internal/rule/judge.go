package rule

import (
	"cmp"
	_ "embed"
	"fmt"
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

// Verdict is a finding, with what a driver needs to decide where to raise it.
type Verdict struct {
	finding.Finding
	// Cause is equal for the same fault as different programs see it.
	Cause string
	// Open means that it rests on what unknown callers do, and Curable that they
	// could change the faulty thing itself, or give it only topics that the configuration excuses.
	Open, Curable bool
	// Unused is the place of the code that the verdict rests on, if no entry point of the program leads there.
	Unused source.Position

	fixOpen bool // see Fault.RemedyOpen
	repair  client.Repair
	client  string
}

// WithFix returns the finding with its fix, if it has one. Making a fix reads the file.
func (v Verdict) WithFix() finding.Finding {
	if c := registry.Named(v.client); v.repair.Remedy != "" && c != nil && c.Fix != nil {
		v.Fix = c.Fix(v.repair)
	}
	return v.Finding
}

// FixRestsOnImporters reports whether a package that imports the finding's could make its fix harmful.
// Own says that the verdict is of that package's own program, and so of what any importer might do.
// More acknowledgements suit every caller; the other fixes depend on its keys, deadlines and settings.
func (v Verdict) FixRestsOnImporters(own bool) bool {
	return v.repair.Remedy != model.RequireAcks && (!own || v.fixOpen || v.Curable)
}

// Judge applies rules to one program.
type Judge struct {
	// LeaveNoLint leaves //nolint comments to a host that handles them itself.
	LeaveNoLint bool
	// Used holds the places of the directives that have silenced something.
	Used map[source.Position]bool
	// Files holds those that fixes have read. The judges of one run may share it.
	Files *edit.Files
	// Silenced holds what they have silenced.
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
	unnamed := f.Send == nil && f.Open || f.Send != nil && f.Send.Open && (f.Send.Topic.Name == "" || f.Send.Topic.Partial)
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

// Distinct keeps one verdict for each cause: the first in the files, of those that rest on code in use.
func Distinct(verdicts []Verdict) []Verdict {
	rank := func(v Verdict) (rank int) {
		for _, weak := range []bool{v.Severity != finding.Error, v.Unused.IsValid(), v.Curable, v.Open} {
			if rank *= 2; weak {
				rank++
			}
		}
		return rank
	}
	slices.SortStableFunc(verdicts, func(a, b Verdict) int {
		return cmp.Or(cmp.Compare(a.Cause, b.Cause), cmp.Compare(rank(a), rank(b)), finding.Compare(a.Finding, b.Finding))
	})
	return slices.CompactFunc(verdicts, func(a, b Verdict) bool { return a.Cause == b.Cause })
}

// DropSpeculative removes the verdicts that rest on what an unknown caller might
// pass to code which these commands do call, and whose real callers they therefore know.
func DropSpeculative(verdicts []Verdict, programs ...*model.Program) []Verdict {
	used := map[source.Position]bool{}
	for _, program := range programs {
		if !program.Command {
			continue
		}
		for _, p := range program.Producers {
			used[p.At] = used[p.At] || !p.Dormant
		}
		for _, s := range program.Sends {
			used[s.Message] = used[s.Message] || !s.Dormant
		}
	}
	return slices.DeleteFunc(verdicts, func(v Verdict) bool { return v.Open && used[v.Unused] })
}

//go:embed directive.md
var directivePage string

// Directives reports the comments that are meant for kafkalint and that it cannot follow.
var Directives = &Rule{Name: "directive", Page: directivePage, Check: func(pass *Pass) {
	for _, d := range pass.Directives {
		if d.Kind == directive.Malformed {
			pass.Report(Fault{At: d.At, Message: d.Problem})
		}
	}
}}

// Crash words a panic in the analysis of a package.
func Crash(pkg string, cause any) string {
	return fmt.Sprintf("internal error while checking %s: %v; please report it at https://github.com/kafkalint/kafkalint/issues", pkg, cause)
}
