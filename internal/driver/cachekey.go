package driver

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"

	"golang.org/x/tools/go/analysis"

	"github.com/kafkalint/kafkalint/internal/policy"
)

// CacheKey hashes what the findings of a run in dir depend on besides the packages, which is all that a driver's
// own cache sees. The caller adds what it knows to matter too. It fails if a configuration is invalid.
func CacheKey(dir string, more ...any) (string, error) {
	config, err := policy.Digest(dir)
	if err != nil {
		return "", err
	}
	key, err := json.Marshal(append(more, config, Unimported(dir)))
	return fmt.Sprintf("%x", sha256.Sum256(key)), err
}

// Salt returns an analyzer that does nothing and is named after a CacheKey, for the drivers whose cache keys hold the analyzers' names.
func Salt(key string) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name: fmt.Sprintf("kafkalint_%.16s", key),
		Doc:  "keeps cached findings from outliving what they depend on",
		Run:  func(*analysis.Pass) (any, error) { return nil, nil },
	}
}
