package policy

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/mod/modfile"
)

// Discover loads the nearest configuration file from the root of the module
// that contains dir up to the root of its repository. With none, it returns the default.
func Discover(dir string) (*Config, error) {
	start, err := searchStart(dir)
	if err != nil {
		return nil, err
	}
	for dir := range upward(start) {
		file, err := fileIn(dir)
		if err != nil {
			return nil, err
		}
		if file != "" {
			return Load(file)
		}
		if isRepositoryRoot(dir) {
			break
		}
	}
	return new(Config), nil
}

// ModuleRoot returns the absolute directory of the nearest go.mod in or above dir.
func ModuleRoot(dir string) (string, bool) { return nearestWith("go.mod", dir) }

// Digest validates every configuration that a go vet started in dir could use,
// and returns a hash that changes whenever the meaning of one does.
func Digest(dir string) (string, error) {
	modules, err := workspaceModules(dir)
	if err != nil {
		return "", err
	}
	sum := sha256.New()
	for _, module := range append(modules, dir) {
		c, err := Discover(module)
		if err != nil {
			return "", err
		}
		if err := json.NewEncoder(sum).Encode(c); err != nil {
			return "", err
		}
	}
	return hex.EncodeToString(sum.Sum(nil)), nil
}

// workspaceModules returns the directories that the go.work in force in dir uses.
func workspaceModules(dir string) ([]string, error) {
	file := os.Getenv("GOWORK")
	switch file {
	case "off":
		return nil, nil
	case "", "auto":
		root, ok := nearestWith("go.work", dir)
		if !ok {
			return nil, nil
		}
		file = filepath.Join(root, "go.work")
	}
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	work, err := modfile.ParseWork(file, text, nil)
	if err != nil {
		return nil, err
	}
	var modules []string
	for _, use := range work.Use {
		module := use.Path
		if !filepath.IsAbs(module) {
			module = filepath.Join(filepath.Dir(file), module)
		}
		modules = append(modules, module)
	}
	return modules, nil
}

// searchStart returns the root of dir's module, or dir itself outside any module.
func searchStart(dir string) (string, error) {
	if root, ok := ModuleRoot(dir); ok {
		return root, nil
	}
	return filepath.Abs(dir)
}

// fileIn returns the configuration file of one directory, or "" if it has none.
func fileIn(dir string) (string, error) {
	var found string
	for _, name := range []string{".kafkalint.yml", ".kafkalint.yaml"} {
		file := filepath.Join(dir, name)
		// Lstat, so that a broken link fails to load instead of passing for no file.
		switch _, err := os.Lstat(file); {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return "", err
		case found != "":
			return "", fmt.Errorf("%s has both .kafkalint.yml and .kafkalint.yaml; keep one", dir)
		default:
			found = file
		}
	}
	return found, nil
}

func isRepositoryRoot(dir string) bool {
	return slices.ContainsFunc([]string{".git", ".hg", ".jj", ".svn"}, func(marker string) bool {
		_, err := os.Lstat(filepath.Join(dir, marker))
		return err == nil
	})
}

// nearestWith returns the nearest directory, from dir upward, that holds a file of that name.
func nearestWith(name, dir string) (string, bool) {
	start, err := filepath.Abs(dir)
	if err != nil {
		return "", false
	}
	for dir := range upward(start) {
		if info, err := os.Stat(filepath.Join(dir, name)); err == nil && !info.IsDir() {
			return dir, true
		}
	}
	return "", false
}

// upward yields an absolute directory and each one above it.
func upward(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for yield(dir) && filepath.Dir(dir) != dir {
			dir = filepath.Dir(dir)
		}
	}
}
