// Package names lists the words that configuration files and directives share.
// It stands apart from policy because the model holds directives, and policy reads the model.
package names

import (
	"strings"

	"github.com/agnivade/levenshtein"
)

// Rules lists every rule. The last one reports faults in directives themselves.
var Rules = []string{
	"nokey", "roundrobin", "idempotence", "customhash", "mixedhash", "hotkey",
	"acks", "partition", "repartition", "asyncerr", "shortlived", "badconfig",
	"sendrace", "batchwait", "reuse",
	"rekey", "directive",
}

// Hashes lists the hashes that a topic can be declared to use.
var Hashes = []string{"murmur2", "crc32", "fnv1a", "fnv1a-reference"}

// longestCompared keeps the quadratic comparison cheap on any input.
const longestCompared = 64

// Nearest returns the valid word that is the fewest edits from word, the first
// one on a tie, and that number of edits. The letter case of word is ignored.
func Nearest(word string, valid []string) (nearest string, edits int) {
	word = strings.ToLower(word[:min(len(word), longestCompared)])
	for i, candidate := range valid {
		if d := levenshtein.ComputeDistance(word, candidate); i == 0 || d < edits {
			nearest, edits = candidate, d
		}
	}
	return nearest, edits
}

// Misspelt returns the nearest valid word, and whether word differs in at most a third of its letters.
func Misspelt(word string, valid []string) (nearest string, ok bool) {
	nearest, edits := Nearest(word, valid)
	return nearest, nearest != "" && edits <= len(nearest)/3
}
