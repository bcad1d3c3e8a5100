package policy

import "slices"

// NamesRetries reports whether a topic is named for messages that are tried again.
func NamesRetries(name string) bool {
	return slices.ContainsFunc(split(name), func(w string) bool { return w == "retry" || w == "retries" })
}
