package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/kafkalint/kafkalint/internal/finding"
	"github.com/kafkalint/kafkalint/internal/source"
)

// Locator gives the path and line that a place has in the commit that GitHub shows. The line is 0 if that commit lacks it.
type Locator func(source.Position) (path string, line int)

// RepoLine is the Locator for the tree itself.
func (t *Tree) RepoLine(p source.Position) (path string, line int) { return t.RepoPath(p.File), p.Line }

// GitHub writes findings as GitHub Actions workflow commands, which a job shows as annotations.
func GitHub(w io.Writer, t *Tree, findings []finding.Finding, locate Locator) error {
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	for _, f := range findings {
		message := Printable(f.Message)
		for _, r := range f.Related {
			place, line := locate(r.At)
			if line > 0 {
				place += fmt.Sprint(":", line)
			}
			message += "\n" + Printable(place+": "+r.Message)
		}
		path, _ := locate(f.At)
		_, err := fmt.Fprintf(w, "::%s file=%s%s,title=%s::%s\n",
			f.Severity, property.Replace(path), t.annotationRange(f.At, locate), property.Replace(toolName+" ("+f.Rule+")"), data.Replace(message))
		if err != nil {
			return err
		}
	}
	return nil
}

// annotationRange gives the properties that place an annotation in its file. GitHub takes columns only within one line.
func (t *Tree) annotationRange(p source.Position, locate Locator) string {
	_, line := locate(p)
	if line == 0 {
		return ""
	}
	switch end := p.End(); {
	case end.Line > p.Line:
		_, last := locate(end)
		return fmt.Sprintf(",line=%d,endLine=%d", line, max(line, last))
	case end.IsValid():
		return fmt.Sprintf(",line=%d,col=%d,endColumn=%d", line, t.characterColumn(p), t.characterColumn(end))
	}
	return fmt.Sprintf(",line=%d,col=%d", line, t.characterColumn(p))
}
