package directive

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/kafkalint/kafkalint/internal/policy/names"
)

const tool = "kafkalint"

// maxTypos is the most edits by which a word can differ from one of ours and still be taken for a misspelling of it.
const maxTypos = 2

var verbs = []string{"ordered", "unordered", "duplicates-ok", "hash"}

// opposites says how to deny what each verb declares.
var opposites = map[string]string{
	"ordered":       "write //" + tool + ":unordered",
	"unordered":     "write //" + tool + ":ordered",
	"duplicates-ok": "remove it",
}

// reading is a directive as far as its text decides it.
type reading struct {
	Directive
	wholeFile bool
}

func only(d Directive) []reading { return []reading{{Directive: d}} }

func malformed(format string, args ...any) []reading {
	return only(Directive{Kind: Malformed, Problem: fmt.Sprintf(format, args...)})
}

// read returns the directives in the text of one comment. One directive may
// follow another, since a line has room for only one trailing comment.
func read(comment string) []reading {
	if body, ok := strings.CutPrefix(comment, "/*"); ok {
		return readOne(strings.TrimSuffix(body, "*/"), false)
	}
	body := strings.TrimPrefix(comment, "//")
	if !mayBeDirective(strings.TrimLeft(body, " \t")) {
		return nil
	}
	found := readOne(body, true)
	if len(found) == 0 && !strings.HasPrefix(body, "nolint") && !strings.HasPrefix(body, "lint:") {
		return nil // prose, which may well quote a directive
	}
	for _, rest := range strings.Split(body, " //")[1:] {
		if strings.HasPrefix(rest, tool+":") || strings.HasPrefix(rest, "lint:") {
			found = append(found, readOne(rest, true)...)
		}
	}
	return found
}

// mayBeDirective dismisses nearly every comment by its first letters.
func mayBeDirective(text string) bool {
	return text != "" && (text[0] == 'k' || text[0] == 'K' || strings.HasPrefix(text, "lint:") || strings.HasPrefix(text, "nolint"))
}

// readOne reads what follows a comment's opening marker.
func readOne(body string, lineComment bool) []reading {
	text := strings.TrimLeft(body, " \t")
	tight := lineComment && len(text) == len(body)
	switch {
	case !mayBeDirective(text):
		return nil
	case strings.HasPrefix(text, "nolint"):
		if lineComment && noLintNamesUs(text) {
			return only(Directive{Kind: NoLint})
		}
		return nil
	case strings.HasPrefix(text, "lint:"):
		return readIgnore(text, tight)
	}
	return readDeclaration(text, tight)
}

// readDeclaration reads "kafkalint:VERB ...", and what was evidently meant to
// be that. Tight means that the text comes directly after two slashes.
func readDeclaration(text string, tight bool) []reading {
	end := strings.IndexAny(text, ": \t")
	if end < len(tool)-maxTypos || end > len(tool)+maxTypos {
		return nil
	}
	prefix, rest := text[:end], strings.TrimLeft(text[end:], ": \t")
	separator := text[end : len(text)-len(rest)]
	word, rest := cutWord(rest)
	verb, edits := names.Nearest(word, verbs)
	_, prefixEdits := names.Nearest(prefix, []string{tool})

	if prefixEdits > 0 || separator != ":" {
		// The prefix or its colon is wrong. That is a slip, and not prose, only if a verb or a near miss of one follows,
		// and the comment either ends there or is otherwise written like a directive. Short words must match exactly.
		operand, _, _ := strings.Cut(rest, "//")
		bare := strings.TrimSpace(operand) == "" || verb == "hash" && len(strings.Fields(operand)) == 1
		if prefixEdits > maxTypos || edits > maxTypos || edits > 0 && len(word) <= len("hash") || !(bare || tight && edits == 0 || separator == ":") {
			return nil
		}
		return malformed("this comment is not read as a directive; write //%s:%s", tool, verb)
	}
	switch {
	case word == "" && !tight:
		return nil
	case slices.Contains([]string{"ignore", "file-ignore", "disable", "nolint", "skip"}, strings.ToLower(word)):
		return malformed("unknown directive %q; to silence a finding write //lint:ignore RULE reason", tool+":"+word)
	case edits > 0:
		return malformed("unknown directive %.80q; did you mean //%s:%s?", tool+":"+word, tool, verb)
	case !tight:
		return malformed("this comment is not read as a directive; write //%s:%s, with no space after the slashes", tool, verb)
	case verb != "hash" && negates(rest):
		return malformed("//%s:%s takes no value, so this comment declares nothing; %s", tool, verb, opposites[verb])
	case verb == "ordered":
		return only(Directive{Kind: Ordered})
	case verb == "unordered":
		return only(Directive{Kind: Unordered})
	case verb == "duplicates-ok":
		return only(Directive{Kind: DuplicatesOK})
	}
	return readHash(rest)
}

// negates reports whether what follows a verb is no reason, but a value that turns it off in the configuration file.
func negates(text string) bool {
	text, _, _ = strings.Cut(text, "//")
	return slices.Contains([]string{"false", "no", "off"}, strings.ToLower(strings.Trim(text, ":= \t")))
}

func readHash(text string) []reading {
	name, _ := cutWord(text)
	hash, edits := names.Nearest(name, names.Hashes)
	switch {
	case name == "":
		return malformed("//%s:hash names no hash; add one of %s", tool, strings.Join(names.Hashes, ", "))
	case edits > 0:
		return malformed("unknown hash %.80q; did you mean %s? (valid: %s)", name, hash, strings.Join(names.Hashes, ", "))
	}
	return only(Directive{Kind: Hash, Hash: hash})
}

// cutWord splits off the first word, without punctuation that leads into a reason.
func cutWord(text string) (word, rest string) {
	text = strings.TrimSpace(text)
	end := strings.IndexFunc(text, unicode.IsSpace)
	if end < 0 {
		end = len(text)
	}
	word, _, _ = strings.Cut(text[:end], "//")
	return strings.TrimRight(word, ".,:;"), text[len(word):]
}
