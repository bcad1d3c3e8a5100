// Package check runs the standalone analysis: it loads packages, models each
// program and applies the rules under the user's configuration.
package check

import (
	"maps"
	"slices"

	"github.com/kafkalint/kafkalint/internal/checkout"
	"github.com/kafkalint/kafkalint/internal/finding"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/policy"
)

// Options says what to check and how.
type Options struct {
	Dir      string   // the working directory; absolute
	Patterns []string // as for the go command
	Tags     string   // as for go build -tags
	Config   string   // a configuration file to use instead of the nearest one
	Strict   bool     // in addition to the configuration's setting
	Tests    bool     // likewise
	Rules    []string // if there are any, the only ones to apply
	ByTopic  bool     // fill in Result.Concerns

	// Fence, if set, bounds the files that a configuration is read from.
	Fence checkout.Fence

	// Progress, if set, is told from any goroutine what the run is doing.
	Progress func(stage string, done, total int)
}

// Result is the outcome of a run that got as far as loading packages.
type Result struct {
	Findings []finding.Finding // sorted, each once
	Silenced []finding.Finding // by comments; likewise
	Concerns []Concern
	Programs []Program
	// Whole holds the configuration of each module whose packages were all checked, by its directory.
	Whole map[string]*policy.Config
	// LeftOut holds the files that import a client or a framework, and that build constraints exclude.
	LeftOut []string
	// Errors names the packages that could not be checked, and why.
	Errors []error
}

// Baselines returns the files that the configurations of the checked code name.
func (r *Result) Baselines() []string {
	files := map[string]bool{}
	for _, p := range r.Programs {
		files[p.Config.Baseline] = true
	}
	for _, config := range r.Whole {
		files[config.Baseline] = true
	}
	delete(files, "")
	return slices.Sorted(maps.Keys(files))
}

// Concern is a finding, with the sends to all the topics that it puts at risk.
type Concern struct {
	finding.Finding
	Sends []*model.Send
}

// Program is a model, its topics named, with the configuration that applies to it.
type Program struct {
	Model  *model.Program
	Module string // the module's path
	Config *policy.Config
}
