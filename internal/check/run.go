package check

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"sync"

	"github.com/kafkalint/kafkalint/internal/checkout"
	"github.com/kafkalint/kafkalint/internal/evidence"
	"github.com/kafkalint/kafkalint/internal/finding"
	"github.com/kafkalint/kafkalint/internal/flow"
	"github.com/kafkalint/kafkalint/internal/load"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/policy"
	"github.com/kafkalint/kafkalint/internal/source"
)

// Run checks the packages. It returns an error if it could check nothing.
func Run(ctx context.Context, options Options) (*Result, error) {
	configs := &configs{options: options, byModule: map[string]*policy.Config{}}
	if _, err := configs.of(options.Dir); err != nil && !errors.Is(err, policy.ErrNoModule) { // before the slow part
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
	result := &Result{Errors: loaded.Errors, Whole: map[string]*policy.Config{}}
	for _, p := range loaded.Programs {
		config, err := configs.of(p.ModuleDir)
		if err != nil {
			return nil, err
		}
		result.Programs = append(result.Programs, Program{Model: evidence.Named(p.Model, config), Module: p.Module, Config: config})
	}
	for _, dir := range loaded.Whole {
		if config, err := configs.of(dir); err == nil { // a module with no programs needs none
			result.Whole[dir] = config
		}
	}
	result.LeftOut = slices.DeleteFunc(loaded.LeftOut, func(file string) bool {
		config, err := configs.of(checkout.Module(filepath.Dir(file)))
		return err == nil && config.Excludes(file)
	})
	j := judgement{result: result, used: map[source.Position]bool{}}
	if options.ByTopic {
		j.concerned = map[string][]*model.Send{}
	}
	j.judge(loaded.Programs)
	for i, f := range result.Findings {
		if f.Fix != nil && loaded.Overlay[f.Fix.File] != "" { // the file on disk is not what was checked
			result.Findings[i].Fix = nil
		}
	}
	if len(result.Errors) == 0 {
		j.reportUnused()
	}
	slices.SortFunc(result.Findings, finding.Compare)
	slices.SortFunc(result.Silenced, finding.Compare)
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
	config.Only(c.options.Rules)
	c.byModule[dir] = config
	return config, nil
}

func (c *configs) read(dir string) (*policy.Config, error) {
	loader := policy.Loader{Dir: dir, Fence: c.options.Fence}
	if c.options.Config == "" {
		return loader.Discover()
	}
	return loader.Load(checkout.Absolute(c.options.Dir, c.options.Config))
}
