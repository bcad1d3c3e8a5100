package driver

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"golang.org/x/mod/modfile"
	"golang.org/x/tools/go/analysis"

	"github.com/kafkalint/kafkalint/internal/checkout"
	"github.com/kafkalint/kafkalint/internal/policy"
)

// CacheKey hashes what the findings of a run in dir depend on besides the packages, which is all that a driver's
// own cache sees. The caller adds what it knows to matter too. It fails if a configuration is invalid.
func CacheKey(dir string, more ...any) (string, error) {
	config, err := policy.Digest(dir)
	if err != nil {
		return "", err
	}
	key, err := json.Marshal(append(more, config, unimported(dir), FactInputs(dir)))
	return fmt.Sprintf("%x", sha256.Sum256(key)), err
}

// FactInputs returns what the facts of a run in dir depend on besides the packages. That is what
// mayHaveDriver rests on: the list of what is vendored, and the directory replacements that require a client.
func FactInputs(dir string) (inputs []string) {
	work, _, _ := checkout.Workspace(dir) // the go command reports a bad go.work or go.mod
	note := func(root string, replacements []*modfile.Replace) {
		vendored, _ := os.ReadFile(filepath.Join(root, "vendor", "modules.txt"))
		inputs = append(inputs, string(vendored))
		for _, r := range replacements {
			if requires, _ := requiresClient(checkout.Absolute(root, r.New.Path)); requires && r.New.Version == "" {
				inputs = append(inputs, r.Old.Path)
			}
		}
	}
	if text, err := os.ReadFile(work); err == nil {
		if file, err := modfile.ParseWork(work, text, nil); err == nil {
			note(filepath.Dir(work), file.Replace)
		}
	}
	for _, root := range mainModules(dir) {
		text, _ := os.ReadFile(filepath.Join(root, "go.mod"))
		if file, err := modfile.Parse("go.mod", text, nil); err == nil { // ParseLax would drop the replacements
			note(root, file.Replace)
		}
	}
	return inputs
}

// Salt returns an analyzer that does nothing and is named after a CacheKey, for the drivers whose cache keys hold the analyzers' names.
func Salt(key string) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name: fmt.Sprintf("kafkalint_%.16s", key),
		Doc:  "keeps cached findings from outliving what they depend on",
		Run:  func(*analysis.Pass) (any, error) { return nil, nil },
	}
}
