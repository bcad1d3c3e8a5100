package checkout

import (
	"slices"
	"strings"
)

// Examples returns the start of a slash-separated path up to its innermost folder of examples, or "" if it is in none.
func Examples(path string) string {
	elements := strings.Split(path, "/")
	for i, element := range slices.Backward(elements) {
		if name := strings.TrimPrefix(element, "_"); name == "example" || name == "examples" {
			return strings.Join(elements[:i+1], "/")
		}
	}
	return ""
}

// Illustrates reports whether a package is in a folder of examples that a library is outside of.
// It then shows only some of the library's uses, and so does not stand for its callers.
func Illustrates(pkg, library string) bool {
	examples := Examples(pkg)
	return examples != "" && !strings.HasPrefix(library+"/", examples+"/")
}
