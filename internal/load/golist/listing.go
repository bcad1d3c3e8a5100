package golist

import (
	"cmp"
	"context"
	"fmt"
	"go/build"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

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
		if inputs, settled := q.inputs(packages, files); settled {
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

// inputs hashes what the go command reads to list the packages. It also
// reports whether all of that was written before the snapshot began.
func (q *Query) inputs(packages []*Package, files *snapshot.Files) (key store.Key, settled bool) {
	dirs, manifests, downloads := map[string]bool{}, map[string]bool{}, map[string]bool{}
	for _, dir := range q.Sources {
		dirs[dir] = true
	}
	for _, dir := range q.Modules {
		for _, name := range []string{"go.mod", "go.sum", "vendor/modules.txt"} {
			manifests[filepath.Join(dir, name)] = true
		}
	}
	if q.work != "" {
		for _, name := range []string{q.work, q.work + ".sum", filepath.Join(filepath.Dir(q.work), "vendor", "modules.txt")} {
			manifests[name] = true
		}
	}
	for _, p := range packages {
		if p.Mutable() {
			dirs[p.Dir] = true
			// A new go.mod on the way up would move the package to another module.
			for dir := p.Dir; p.Module != nil && p.Module.Dir != "" && len(dir) >= len(p.Module.Dir) && !manifests[filepath.Join(dir, "go.mod")]; dir = filepath.Dir(dir) {
				manifests[filepath.Join(dir, "go.mod")] = true
			}
		} else if p.Module != nil {
			downloads[p.Module.Dir] = true
		}
	}

	var parts []string
	var newest time.Time
	add := func(name string, key store.Key, modified time.Time) {
		parts = append(parts, name, key.Part())
		if modified.After(newest) {
			newest = modified
		}
	}
	for _, name := range slices.Sorted(maps.Keys(manifests)) {
		file := files.Digest(name)
		add(name, file.Content, file.Modified)
	}
	sorted := slices.Sorted(maps.Keys(dirs))
	for i, dir := range parallel.Map(sorted, files.Dir) {
		add(sorted[i], dir.Headers, dir.Modified)
	}
	for _, dir := range slices.Sorted(maps.Keys(downloads)) {
		if _, err := os.Stat(dir); err != nil {
			parts = append(parts, dir)
		}
	}
	return store.KeyOf(parts...), files.Predates(newest)
}
