package rule

import (
	"cmp"
	"slices"

	"github.com/kafkalint/kafkalint/internal/client"
	"github.com/kafkalint/kafkalint/internal/client/registry"
	"github.com/kafkalint/kafkalint/internal/finding"
	"github.com/kafkalint/kafkalint/internal/model"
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

// Distinct keeps one verdict for each cause: the gravest and most certain, and of those the first in the files.
func Distinct(verdicts []Verdict) []Verdict {
	weakness := func(v Verdict) int { return rank(v.Severity != finding.Error, v.Unused.IsValid(), v.Curable, v.Open) }
	slices.SortStableFunc(verdicts, func(a, b Verdict) int {
		return cmp.Or(cmp.Compare(a.Cause, b.Cause), cmp.Compare(weakness(a), weakness(b)), finding.Compare(a.Finding, b.Finding))
	})
	return slices.CompactFunc(verdicts, func(a, b Verdict) bool { return a.Cause == b.Cause })
}

// DropSpeculative removes the verdicts that rest on what an unknown caller might pass
// to some code, if one of the commands among the programs shows its real callers.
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
