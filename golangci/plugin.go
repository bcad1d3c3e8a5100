// Package golangci is kafkalint's module plugin for golangci-lint v2.
// Importing it registers the linter; see docs/golangci-lint.md.
package golangci

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"sync"

	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"

	"github.com/kafkalint/kafkalint/analyzers"
	"github.com/kafkalint/kafkalint/internal/checkout"
	"github.com/kafkalint/kafkalint/internal/driver"
	"github.com/kafkalint/kafkalint/internal/policy"
)

// name is that of both the linter and its analyzer, so that golangci-lint does not print it twice.
const name = "kafkalint"

func init() { register.Plugin(name, New) }

// New returns the plugin. The settings take the keys of .kafkalint.yml, and override that file.
func New(settings any) (register.LinterPlugin, error) {
	return &plugin{settings: settings}, nil
}

type plugin struct {
	settings any
	configs  sync.Map // module root to func() (*policy.Config, error)
}

func (*plugin) GetLoadMode() string { return register.LoadModeTypesInfo }

// BuildAnalyzers fails on a bad configuration, even if every package's result is in the cache.
func (p *plugin) BuildAnalyzers() ([]*analysis.Analyzer, error) {
	dir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	salt, err := p.cacheSalt(dir)
	if err != nil {
		return nil, err
	}
	linter := driver.New(name, "checks keys, partitioners and delivery guarantees in Kafka producers", driver.Options{
		Rules: analyzers.Rules, Config: p.config, Hosted: true, Checkout: moduleRoot(dir),
	})
	return []*analysis.Analyzer{linter, salt}, nil
}

// moduleRoot returns the root of the module around dir, or else dir.
func moduleRoot(dir string) string {
	if root := checkout.Module(dir); root != "" {
		return root
	}
	return dir
}

// config returns the configuration for the package in dir, reading each module's once.
func (p *plugin) config(dir string) (*policy.Config, error) {
	dir = moduleRoot(dir)
	load, _ := p.configs.LoadOrStore(dir, sync.OnceValues(func() (*policy.Config, error) { return policy.FromSettings(p.settings, dir) }))
	return load.(func() (*policy.Config, error))()
}

// cacheSalt returns an analyzer that does nothing, named after all that findings depend on
// besides the packages. Analyzers' names are in golangci-lint's cache key; files that they read are not.
func (p *plugin) cacheSalt(dir string) (*analysis.Analyzer, error) {
	files, err := policy.Digest(dir)
	if err != nil {
		return nil, err
	}
	config, err := p.config(dir) // the settings may extend one more file
	if err != nil {
		return nil, err
	}
	key, err := json.Marshal([]any{files, config, driver.Unimported(dir)})
	if err != nil {
		return nil, err
	}
	return &analysis.Analyzer{
		Name: fmt.Sprintf("%s_%.8x", name, sha256.Sum256(key)),
		Doc:  "keeps cached findings from outliving the configuration",
		Run:  func(*analysis.Pass) (any, error) { return nil, nil },
	}, nil
}
