package policy

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"

	"github.com/kafkalint/kafkalint/internal/checkout"
)

// ErrNoModule marks a failure to extend a file of a Go module from a directory that has no
// go.mod to pin it. The modules below that directory may still be able to.
var ErrNoModule = errors.New("there is no go.mod here to require a module that has it")

// extend lays the file that a field names over c.
func (d document) extend(c *Config, f field) error {
	written, err := d.text(f)
	if err != nil {
		return err
	}
	if err := d.overlayShared(c, written); err != nil {
		return d.errorf(f.value, "extends: %w", err)
	}
	c.Extends = written
	return nil
}

func (d document) overlayShared(c *Config, written string) error {
	next := document{module: d.module, chain: d.chain, fence: d.fence}
	if d.base != d.dir { // still inside a required module
		next.base = d.base
	}
	file := checkout.Absolute(d.dir, written)
	if first, _, nested := strings.Cut(written, "/"); !nested || module.CheckPath(first) != nil {
		return c.overlayFile(file, next)
	}

	// It starts with a domain, as a module's path does.
	roots := d.moduleRoots()
	for _, root := range roots {
		required, err := requiredModule(root, written)
		if err != nil {
			return err
		}
		if required == "" {
			continue
		}
		dir, err := moduleDir(root, required)
		if err != nil {
			return err
		}
		next.base = d.base // its other paths are the extending file's, and not the module cache's
		next.fence = d.fence.With(dir)
		return c.overlayFile(filepath.Join(dir, written[len(required):]), next)
	}
	if _, err := os.Stat(file); errors.Is(err, fs.ErrNotExist) {
		if len(roots) == 0 {
			return fmt.Errorf("%s does not exist, and %w", file, ErrNoModule)
		}
		return fmt.Errorf("%s does not exist, and %s requires no module that has %s; add it with go get", file, filepath.Join(roots[0], "go.mod"), written)
	}
	return c.overlayFile(file, next)
}

// moduleRoots returns the modules whose go.mod may pin a shared file, the most specific first.
func (d document) moduleRoots() (roots []string) {
	for _, dir := range []string{d.module, d.base} {
		if root := checkout.Module(dir); root != "" {
			roots = append(roots, root)
		}
	}
	_, workspace, _ := checkout.Workspace(d.module) // the go command reports a broken go.work
	return append(roots, workspace...)
}

// requiredModule returns the module that holds a file, of those that the go.mod in root requires, or "".
func requiredModule(root, file string) (string, error) {
	name := filepath.Join(root, "go.mod")
	text, err := os.ReadFile(name)
	if err != nil {
		return "", err
	}
	mod, err := modfile.ParseLax(name, text, nil)
	if err != nil {
		return "", err
	}
	longest := ""
	for _, required := range mod.Require {
		if path := required.Mod.Path; strings.HasPrefix(file, path+"/") && len(path) > len(longest) {
			longest = path
		}
	}
	return longest, nil
}

// moduleDir returns where the go command keeps the version of a module that root's build uses.
func moduleDir(root, path string) (string, error) {
	dir, err := askGo(root, "list", "-m", "-json", path)
	if dir != "" || err != nil {
		return dir, err
	}
	// The go command names no directory for a module that is vendored, or not yet downloaded.
	work, _, _ := checkout.Workspace(root)
	vendored := filepath.Join(filepath.Dir(cmp.Or(work, filepath.Join(root, "go.mod"))), "vendor", path)
	if _, err := os.Stat(vendored); err == nil {
		return vendored, nil
	}
	return askGo(root, "mod", "download", "-json", path)
}

// askGo runs a go command that describes one module, and returns the module's directory.
func askGo(dir string, args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := exec.Command("go", args...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	out, err := cmd.Output()
	var answer struct{ Dir, Error string }
	if err := cmp.Or(err, json.Unmarshal(out, &answer)); err != nil {
		return "", fmt.Errorf("go %s: %s", strings.Join(args, " "), cmp.Or(answer.Error, strings.TrimSpace(stderr.String()), err.Error()))
	}
	return answer.Dir, nil
}
