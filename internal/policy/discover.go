package policy

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/kafkalint/kafkalint/internal/checkout"
)

// FileNames are those that Discover looks for.
var FileNames = []string{".kafkalint.yml", ".kafkalint.yaml"}

// Discover loads the nearest configuration file from the root of the module
// that contains dir up to the root of its repository. With none, it returns the default.
func Discover(dir string) (*Config, error) { return Loader{Dir: dir}.Discover() }

// Discover is like the function of that name.
func (l Loader) Discover() (*Config, error) {
	start, err := searchStart(l.Dir)
	if err != nil {
		return nil, err
	}
	for dir := range checkout.Upward(start) {
		file, err := fileIn(dir)
		if err != nil {
			return nil, err
		}
		if file != "" {
			return l.Load(file)
		}
		if checkout.IsRepositoryRoot(dir) {
			break
		}
	}
	return new(Config), nil
}

// Digest validates every configuration that a go vet started in dir could use,
// and returns a hash that changes whenever the meaning of one does.
func Digest(dir string) (string, error) {
	_, modules, err := checkout.Workspace(dir)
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

// searchStart returns the root of dir's module, or dir itself outside any module.
func searchStart(dir string) (string, error) {
	if root := checkout.Module(dir); root != "" {
		return root, nil
	}
	return filepath.Abs(dir)
}

// fileIn returns the configuration file of one directory, or "" if it has none.
func fileIn(dir string) (string, error) {
	var found string
	for _, name := range FileNames {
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
