// Package golangci is kafkalint's module plugin for golangci-lint v2.
// Importing it registers the linter; see docs/golangci-lint.md.
package golangci

import (
	"fmt"
	"os"
	"sync"

	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"

	"github.com/kafkalint/kafkalint/analyzers"
	"github.com/kafkalint/kafkalint/internal/checkout"
	"github.com/kafkalint/kafkalint/internal/driver"
	"github.com/kafkalint/kafkalint/internal/load/binaryid"
	"github.com/kafkalint/kafkalint/internal/policy"
)

// name is that of both the linter and its analyzer, so that golangci-lint does not print it twice.
const name = "kafkalint"

func init() { register.Plugin(name, New) }

// New returns the plugin. The settings take the keys of .kafkalint.yml, and override that file.
func New(settings any) (register.LinterPlugin, error) {
	return &plugin{settings: settings, build: binaryid.Get}, nil
}

type plugin struct {
	settings any
	build    func() (string, error) // identifies the executable
	configs  sync.Map               // module root to func() (*policy.Config, error)
}

func (*plugin) GetLoadMode() string { return register.LoadModeTypesInfo }

// BuildAnalyzers fails on a bad configuration, even if every package's result is in the cache.
func (p *plugin) BuildAnalyzers() ([]*analysis.Analyzer, error) {
	dir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	// golangci-lint's cache knows its own version, but neither the plugin's nor the files that it reads.
	build, err := p.build()
	if err != nil {
		return nil, err
	}
	config, err := p.config(dir) // the settings may extend one more file
	if err != nil {
		return nil, err
	}
	key, err := driver.CacheKey(dir, build, config)
	if err != nil {
		return nil, err
	}
	linter := driver.New(name, "checks keys, partitioners and delivery guarantees in Kafka producers", driver.Options{
		Rules: analyzers.Rules, Config: p.config, Hosted: true, FactsKey: fmt.Sprint(build, moduleRoot(dir), driver.FactInputs(dir)),
	})
	return []*analysis.Analyzer{linter, driver.Salt(key)}, nil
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
