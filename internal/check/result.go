// Package check runs the standalone analysis: it loads packages, models each
// program and applies the rules under the user's configuration.
package check

import (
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

	// Progress, if set, is told from any goroutine what the run is doing.
	Progress func(stage string, done, total int)
}

// Result is the outcome of a run that got as far as loading packages.
type Result struct {
	Findings []finding.Finding // sorted, each once
	Programs []Program
	// Errors names the packages that could not be checked, and why.
	Errors []error
}

// Program is a model with the configuration that applies to it.
type Program struct {
	Model  *model.Program
	Module string // the module's path
	Config *policy.Config
}
