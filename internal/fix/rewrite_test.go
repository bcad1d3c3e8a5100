package fix

import (
	"strings"
	"testing"

	"github.com/kafkalint/kafkalint/internal/finding"
)

// edit replaces the first old in src. With a "|" in old, it inserts there instead.
func edit(src, old, text string) finding.Edit {
	if before, after, ok := strings.Cut(old, "|"); ok {
		at := strings.Index(src, before+after) + len(before)
		return finding.Edit{Start: at, End: at, Text: text}
	}
	at := strings.Index(src, old)
	return finding.Edit{Start: at, End: at + len(old), Text: text}
}

func TestRewrite(t *testing.T) {
	const src = "package p\n\nvar w = W{\n\tAddr: a, // kept\n}\n"
	const withAcks = "package p\n\nvar w = W{\n\tAddr:         a, // kept\n\tRequiredAcks: all,\n}\n"
	crlf := func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") }
	type fix [][2]string // each edit's old and new text
	acks := fix{{"|}", "RequiredAcks: all,\n"}}

	for _, tc := range []struct {
		name, src string
		fixes     []fix
		want      string
		applied   int
	}{
		{"formatted stays formatted", src, []fix{acks}, withAcks, 1},
		{"identical edits are made once", src, []fix{acks, acks}, withAcks, 2},
		{"CRLF", crlf(src), []fix{acks}, crlf(withAcks), 1},
		{"CRLF in the fix too", crlf(src), []fix{{{"|}", "RequiredAcks: all,\r\n"}}}, crlf(withAcks), 1},
		{"byte order mark", byteOrderMark + crlf(src), []fix{acks}, byteOrderMark + crlf(withAcks), 1},
		{
			"mixed line endings are left alone", "package p\r\nvar a = 1\nvar b = 2\r\n",
			[]fix{{{"1", "3"}}}, "package p\r\nvar a = 3\nvar b = 2\r\n", 1,
		},
		{
			"unformatted stays unformatted", "package p\r\nvar  w=W{\r\n}\r\n",
			[]fix{acks}, "package p\r\nvar  w=W{\r\nRequiredAcks: all,\r\n}\r\n", 1,
		},
		{
			"insertions at one offset keep their order", "package p\n\nvar w = W{}\n",
			[]fix{{{"|}", "Z: 1,"}}, {{"|}", "A: 2,"}, {"|}", "Z: 1,"}}, {{"|}", "M: 3,"}}},
			"package p\n\nvar w = W{Z: 1, A: 2, M: 3}\n", 3,
		},
		{
			"insertions touch a replacement", "package p\n\nvar w = W{B: 1}\n",
			[]fix{{{"B: 1", "B: 2"}}, {{"|B", "A: 0, "}}, {{"|}", ", C: 3"}}},
			"package p\n\nvar w = W{A: 0, B: 2, C: 3}\n", 3,
		},
		{
			"an overlapping fix is left out whole", "package p\n\nvar w = W{B: 1}\n",
			[]fix{{{"B: 1", "B: 2"}}, {{"w", "x"}, {"1", "7"}}},
			"package p\n\nvar w = W{B: 2}\n", 1,
		},
		{
			"an insertion into replaced text overlaps", "package p\n\nvar w = W{B: 1}\n",
			[]fix{{{"B: 1", ""}}, {{"|1", "-"}}},
			"package p\n\nvar w = W{}\n", 1,
		},
	} {
		t.Run(tc.name, func(t *testing.T) {
			var fixes []*finding.Fix
			for _, edits := range tc.fixes {
				f := &finding.Fix{}
				for _, e := range edits {
					f.Edits = append(f.Edits, edit(tc.src, e[0], e[1]))
				}
				fixes = append(fixes, f)
			}
			got, applied, err := rewrite([]byte(tc.src), fixes)
			if err != nil || string(got) != tc.want || applied != tc.applied {
				t.Errorf("got %q, %d, %v\nwant %q, %d", got, applied, err, tc.want, tc.applied)
			}
		})
	}
}

func TestRewriteRefuses(t *testing.T) {
	const src = "package p\n\nvar a = 1\n"
	for want, e := range map[string]finding.Edit{
		"would not parse": edit(src, "1", "{"),
		"does not fit":    {Start: 5, End: 500},
	} {
		_, _, err := rewrite([]byte(src), []*finding.Fix{{Edits: []finding.Edit{e}}})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
