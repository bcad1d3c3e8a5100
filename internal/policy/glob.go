package policy

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Matching backtracks over alternatives, so their number is bounded.
const (
	maxGlobLength = 1024
	maxGlobGroups = 4
)

// CheckGlob returns what is wrong with a glob that a user wrote, if anything.
func CheckGlob(glob string) error {
	switch {
	case len(glob) > maxGlobLength || strings.Count(glob, "{") > maxGlobGroups:
		return fmt.Errorf("a glob may have at most %d bytes and %d {...} groups", maxGlobLength, maxGlobGroups)
	case !doublestar.ValidatePattern(glob):
		return fmt.Errorf("%q is not a valid glob; check its brackets and braces", glob)
	}
	return nil
}

// MatchesTopic reports whether a checked glob matches a topic's name. The unknown
// parts of a name are matched as literal asterisks, which only a wildcard
// accepts; so a topic with no known name matches only a catch-all.
func MatchesTopic(glob, name string) bool {
	return doublestar.MatchUnvalidated(glob, cmp.Or(name, "*"))
}

// anchor makes a glob absolute. The directory's own name is never taken as a pattern.
func anchor(dir, glob string) string {
	var literal strings.Builder
	for _, b := range []byte(filepath.ToSlash(dir)) {
		if strings.IndexByte(`\*?[]{}`, b) >= 0 {
			literal.WriteByte('\\')
		}
		literal.WriteByte(b)
	}
	return path.Join(literal.String(), glob)
}
