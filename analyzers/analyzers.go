// Package analyzers lists kafkalint's rules, for use in any go/analysis driver.
package analyzers

import (
	"golang.org/x/tools/go/analysis"

	"github.com/kafkalint/kafkalint/analyzers/acks"
	"github.com/kafkalint/kafkalint/analyzers/asyncerr"
	"github.com/kafkalint/kafkalint/analyzers/badconfig"
	"github.com/kafkalint/kafkalint/analyzers/batchwait"
	"github.com/kafkalint/kafkalint/analyzers/customhash"
	"github.com/kafkalint/kafkalint/analyzers/hotkey"
	"github.com/kafkalint/kafkalint/analyzers/idempotence"
	"github.com/kafkalint/kafkalint/analyzers/mixedhash"
	"github.com/kafkalint/kafkalint/analyzers/nokey"
	"github.com/kafkalint/kafkalint/analyzers/partition"
	"github.com/kafkalint/kafkalint/analyzers/rekey"
	"github.com/kafkalint/kafkalint/analyzers/repartition"
	"github.com/kafkalint/kafkalint/analyzers/reuse"
	"github.com/kafkalint/kafkalint/analyzers/roundrobin"
	"github.com/kafkalint/kafkalint/analyzers/sendrace"
	"github.com/kafkalint/kafkalint/analyzers/shortlived"
	"github.com/kafkalint/kafkalint/internal/driver"
	"github.com/kafkalint/kafkalint/internal/finding"
	"github.com/kafkalint/kafkalint/internal/policy"
	"github.com/kafkalint/kafkalint/internal/rule"
)

// Rules is every rule that judges one version of the code, in the order of the documentation.
var Rules = []*rule.Rule{
	nokey.Rule, roundrobin.Rule, idempotence.Rule, customhash.Rule, mixedhash.Rule, hotkey.Rule,
	acks.Rule, partition.Rule, repartition.Rule, asyncerr.Rule, shortlived.Rule, badconfig.Rule,
	sendrace.Rule, batchwait.Rule, reuse.Rule,
	rule.Directives,
}

// Config holds the settings of a .kafkalint.yml file. The zero value is the default configuration.
type Config = policy.Config

// LoadConfig reads a configuration file.
func LoadConfig(file string) (*Config, error) { return policy.Load(file) }

// New returns an analyzer for each rule. If config is nil, each package is checked under the nearest .kafkalint.yml.
func New(config *Config) []*analysis.Analyzer {
	all := make([]*analysis.Analyzer, len(Rules))
	for i, r := range Rules {
		all[i] = driver.ForRule(r, config, Rules...)
	}
	return all
}

// Docs describes each of Rules, and then the rule that compares two versions.
func Docs() []finding.RuleDoc {
	docs := make([]finding.RuleDoc, len(Rules))
	for i, r := range Rules {
		docs[i] = r.Doc()
	}
	return append(docs, rekey.Rule.Doc())
}
