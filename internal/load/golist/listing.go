package golist

import (
	"cmp"
	"context"
	"fmt"
	"go/build"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/kafkalint/kafkalint/internal/load/parallel"
	"github.com/kafkalint/kafkalint/internal/load/snapshot"
	"github.com/kafkalint/kafkalint/internal/load/store"
)

// Listing is the answer to a query.
type Listing struct {
	Env      Env
	Packages []*Package // each after its imports
}

// saved is a listing in the cache, with the fingerprint of the files that it came from.
type saved struct {
	Listed      []Listed
	Fingerprint store.Key
}

// Run answers the query. It reuses the last answer while nothing that the go
// command would read has changed; otherwise it calls meanwhile beside go list,
// with a context that ends when that does.
func (q *Query) Run(ctx context.Context, cache *store.Store, files *snapshot.Files, meanwhile func(context.Context)) (*Listing, error) {
	getEnv := sync.OnceValues(func() (Env, error) { return q.env(ctx) })
	go getEnv()

	key := store.KeyOf("listing", fmt.Sprintf("%q %q %q %t", q.Dir, q.Patterns, q.Tags, q.Tests))
	if last := new(saved); cache.Get(key, last) {
		packages := link(last.Listed)
		inputs, _ := q.inputs(packages, files)
		if env, err := getEnv(); err == nil && last.Fingerprint == q.fingerprint(env, inputs) {
			return &Listing{env, packages}, nil
		}
	}

	listing, stop := context.WithCancel(ctx)
	var helper sync.WaitGroup
	helper.Go(func() { meanwhile(listing) })
	listed, err := q.list(ctx)
	stop()
	helper.Wait()
	env, envErr := getEnv()
	if err = cmp.Or(err, envErr); err != nil {
		return nil, err
	}
	packages := link(listed)
	if cache != nil && q.repeatable(env, listed) {
		// What changed during the run may not be what go list saw.
		if inputs, names := q.inputs(packages, files); !slices.ContainsFunc(names, files.Touched) {
			cache.Put(key, saved{listed, q.fingerprint(env, inputs)})
		}
	}
	return &Listing{env, packages}, nil
}

// repeatable reports whether the answer rests on nothing that inputs overlooks.
// An error may be the network's, and a wildcard in an import path may match anywhere.
func (q *Query) repeatable(env Env, listed []Listed) bool {
	return !strings.Contains(env.GOFLAGS, "-modfile") && !strings.Contains(env.GOFLAGS, "-overlay") &&
		!slices.ContainsFunc(q.Patterns, func(p Pattern) bool { return !build.IsLocalImport(p.Text) }) &&
		!slices.ContainsFunc(listed, func(l Listed) bool { return l.Error != nil })
}

func (q *Query) fingerprint(env Env, inputs store.Key) store.Key {
	return store.KeyOf(env.String(), q.work, inputs.Part())
}

// inputs hashes what the go command reads to list the packages, and names those files and directories.
func (q *Query) inputs(packages []*Package, files *snapshot.Files) (key store.Key, names []string) {
	dirs := slices.Clone(q.Sources)
	var downloads []string
	for _, p := range packages {
		if p.Mutable() {
			dirs = append(dirs, p.Dir)
		} else if p.Module != nil {
			downloads = append(downloads, p.Module.Dir)
		}
	}

	var parts []string
	names = sortedSet(q.manifests(packages))
	for _, name := range names {
		parts = append(parts, name, files.Digest(name).Content.Part())
	}
	dirs = sortedSet(dirs)
	for i, dir := range parallel.Map(dirs, files.Dir) {
		parts, names = append(parts, dirs[i], dir.Headers.Part()), append(append(names, dirs[i]), dir.Files...)
	}
	for _, dir := range sortedSet(downloads) {
		if _, err := os.Stat(dir); err != nil {
			parts = append(parts, dir)
		}
	}
	return store.KeyOf(parts...), names
}

// manifests names the files that define modules and their requirements, whether they exist or not.
func (q *Query) manifests(packages []*Package) []string {
	const vendorList = "vendor/modules.txt"
	var names []string
	for _, dir := range q.Modules {
		names = append(names, filepath.Join(dir, "go.mod"), filepath.Join(dir, "go.sum"), filepath.Join(dir, vendorList))
	}
	if q.work != "" {
		names = append(names, q.work, q.work+".sum", filepath.Join(filepath.Dir(q.work), vendorList))
	}
	for _, p := range packages {
		if !p.Mutable() || p.Module == nil || p.Module.Dir == "" {
			continue
		}
		// A new go.mod on the way up would move the package to another module.
		for dir := p.Dir; len(dir) > len(p.Module.Dir); dir = filepath.Dir(dir) {
			names = append(names, filepath.Join(dir, "go.mod"))
		}
		names = append(names, filepath.Join(p.Module.Dir, "go.mod"))
	}
	return names
}

func sortedSet(list []string) []string {
	slices.Sort(list)
	return slices.Compact(list)
}
