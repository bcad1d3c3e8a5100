package report

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/fatih/color"
	"golang.org/x/text/width"

	"github.com/kafkalint/kafkalint/internal/finding"
	"github.com/kafkalint/kafkalint/internal/source"
)

// excerptRadius is how many characters of a source line are shown on each side of a finding.
const excerptRadius = 100

func (r Report) text() string {
	indent := "\t" // VS Code adds such a line to the finding above, and takes any other for a new one
	if r.Terminal {
		indent = "    "
	}
	var b strings.Builder
	for i, f := range r.Findings {
		if i > 0 && r.Terminal {
			b.WriteString("\n")
		}
		fmt.Fprintln(&b, r.headline(f))
		if before, code, after := r.excerpt(f.At); r.Terminal && before+code+after != "" {
			number := strconv.Itoa(f.At.Line)
			underline := "^" + strings.Repeat("~", max(columns(code)-1, 0))
			fmt.Fprintf(&b, "%s%s %s%s%s\n", indent, r.paint(number+" |", color.Faint), before, code, after)
			fmt.Fprintf(&b, "%s%s %s%s\n", indent, r.paint(spaces(number)+" |", color.Faint), spaces(before), r.paint(underline, color.Bold, accent(f)))
		}
		for _, related := range f.Related {
			fmt.Fprintf(&b, "%s%s %s\n", indent, r.paint(r.place(related.At)+":", color.FgCyan), Inert(related.Message))
		}
		if f.Fix != nil {
			fmt.Fprintf(&b, "%s%s %s\n", indent, r.paint("with -fix:", color.FgGreen), Inert(f.Fix.Message))
		}
	}
	return b.String()
}

func (r Report) headline(f finding.Finding) string {
	return fmt.Sprintf("%s %s [%s] %s",
		r.paint(r.place(f.At)+":", color.Bold), r.paint(string(f.Severity)+":", color.Bold, accent(f)), f.Rule, Inert(f.Message))
}

func accent(f finding.Finding) color.Attribute {
	if f.Severity == finding.Error {
		return color.FgRed
	}
	return color.FgYellow
}

func (r Report) place(p source.Position) string {
	// A way up and down into the module cache is harder to read than its full name.
	if p.Class != source.Dependency || r.Tree.inRepo(p.File) {
		p.File = r.Tree.Path(p.File)
	}
	return Inert(p.String())
}

// excerpt returns the line at p for display, without indentation: the part of p's code that is on it, and what is around that.
func (r Report) excerpt(p source.Position) (before, code, after string) {
	before, after = r.Tree.split(p)
	before, after = strings.TrimLeft(before, " \t"), strings.TrimRight(after, " \t")
	if runes := []rune(before); len(runes) > excerptRadius {
		before = "..." + string(runes[len(runes)-excerptRadius:])
	}
	if runes := []rune(after); len(runes) > excerptRadius {
		after = string(runes[:excerptRadius]) + "..."
	}
	size := len(after)
	if end := p.End(); end.Line <= p.Line {
		size = min(max(end.Column-p.Column, 0), size)
	}
	show := func(s string) string { return Printable(strings.ReplaceAll(s, "\t", " ")) }
	return show(before), show(after[:size]), show(after[size:])
}

func spaces(s string) string { return strings.Repeat(" ", columns(s)) }

// columns returns how wide s is on a terminal.
func columns(s string) (n int) {
	for _, r := range s {
		switch kind := width.LookupRune(r).Kind(); {
		case unicode.In(r, unicode.Mn, unicode.Cf):
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			n += 2
		default:
			n++
		}
	}
	return n
}

func (r Report) paint(s string, attributes ...color.Attribute) string {
	if !r.Colour {
		return s
	}
	c := color.New(attributes...)
	c.EnableColor()
	return c.Sprint(s)
}
