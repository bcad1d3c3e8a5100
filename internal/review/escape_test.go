package review_test

import (
	"context"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"

	"github.com/kafkalint/kafkalint/internal/check"
	"github.com/kafkalint/kafkalint/internal/checkout"
	"github.com/kafkalint/kafkalint/internal/finding"
	"github.com/kafkalint/kafkalint/internal/review"
)

func TestProseLeavesSentencesReadable(t *testing.T) {
	got := review.Prose(`message for "orders.v1" has no key (it's order-sensitive); set cfg.Key, see GH-12`)
	if want := "message for \"`orders.v1`\" has no key (it's order-sensitive); set `cfg.Key`, see `GH-12`"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

// Whatever the text, a Markdown renderer must see only words and code spans.
func TestTextStaysText(t *testing.T) {
	pieces := []string{
		"@team", "#1", "!2", "`", "``", "```", "\n", "\r\n", " ", "\t", "\\", "*", "_", "~~", "<b>", "<!--", "-->", "&#64;", "[a](b)", "![",
		"www.example.com", "https://example.com", "a@example.com", ":tada:", "$x$", "/merge", "|", `"`, "(", ")", ".", "word", "é", "\u202e",
	}
	markdown := goldmark.New(goldmark.WithExtensions(extension.GFM))
	spans := regexp.MustCompile(`<code>[^<]*</code>|&quot;`)
	harmless := regexp.MustCompile(`^<p>start [\pL ().,;:]* end</p>\n$`)
	random := rand.New(rand.NewPCG(3, 4))
	for range 3000 {
		var text string
		for range 1 + random.IntN(6) {
			text += pieces[random.IntN(len(pieces))]
		}
		var html strings.Builder
		if err := markdown.Convert([]byte("start "+review.Prose(text)+" "+review.Code(text)+" end"), &html); err != nil {
			t.Fatal(err)
		}
		if !harmless.MatchString(spans.ReplaceAllString(html.String(), "")) {
			t.Fatalf("%q is rendered as %s", text, &html)
		}
	}
}

func TestTextCannotCommandTheHost(t *testing.T) {
	t.Parallel()
	const text = "x\n::error::a\r\n/close\n##[error]b @team"
	p := newProject(t, "github", nil)
	p.analyze = func(ctx context.Context, dir string, fence checkout.Fence) (*check.Result, error) {
		result, err := analyze(ctx, dir, fence)
		for i, f := range result.Findings {
			result.Findings[i].Message, result.Findings[i].Related = text, []finding.Related{{At: f.At, Message: text}}
		}
		return result, err
	}
	p.withheld = "b ##[error] @team).go"
	p.push(files{"a.go": file(keyless("orders")), p.withheld: file(keyless("carts"))})
	for _, args := range [][]string{{"-dry-run"}, nil} {
		wantText(t, "\n"+p.run(2, args...).stdout, "error", "!\n::", "!##[", "!\r")
	}
	outsideCode := regexp.MustCompile("`[^`\n]+`").ReplaceAllString(p.wantInline("a.go:4")[0].body+p.summary(), "")
	wantText(t, outsideCode, "!@", "!/close", "!::")
}
