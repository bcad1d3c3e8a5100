package policy

import (
	"slices"
	"strings"
)

// OffersKey reports whether a parameter or a field is named for a message's key.
func OffersKey(name string) bool {
	return slices.Contains([]string{"key", "keys", "partitionkey", "messagekey", "msgkey", "orderingkey"}, squash(name))
}

// IsPlainKey reports whether such a name would suit a key of any other kind as well.
func IsPlainKey(name string) bool { return strings.TrimSuffix(squash(name), "s") == "key" }

// IsKeyHeader reports whether a header or a metadata entry is named for the key that chooses the partition.
func IsKeyHeader(name string) bool { return squash(name) == "partitionkey" }

var separators = strings.NewReplacer("_", "", "-", "")

func squash(name string) string { return strings.ToLower(separators.Replace(name)) }

// NamesRetries reports whether a topic is named for messages that are tried again.
func NamesRetries(name string) bool {
	return slices.ContainsFunc(split(name), func(w string) bool { return w == "retry" || w == "retries" })
}

// Lifecycle finds created, updated or deleted in a name. The subject is equal for names that differ in nothing else.
// The name of a column, such as created_at, is not that of an event.
func Lifecycle(name string) (subject, stage string, ok bool) {
	words := split(name)
	i := slices.IndexFunc(words, func(w string) bool { return w == "created" || w == "updated" || w == "deleted" })
	if i < 0 || i == len(words)-2 && slices.Contains([]string{"at", "on", "by"}, words[i+1]) {
		return "", "", false
	}
	stage, words[i] = words[i], "*"
	return strings.Join(words, " "), stage, true
}
