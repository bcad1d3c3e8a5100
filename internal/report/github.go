package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/kafkalint/kafkalint/internal/finding"
	"github.com/kafkalint/kafkalint/internal/source"
)

// GitHub writes findings as GitHub Actions workflow commands, which a job shows as annotations.
func GitHub(w io.Writer, t *Tree, findings []finding.Finding) error {
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	for _, f := range findings {
		message := Printable(f.Message)
		for _, r := range f.Related {
			message += "\n" + Printable(fmt.Sprintf("%s:%d: %s", t.RepoPath(r.At.File), r.At.Line, r.Message))
		}
		_, err := fmt.Fprintf(w, "::%s file=%s,%s,title=%s::%s\n",
			f.Severity, property.Replace(t.RepoPath(f.At.File)), t.annotationRange(f.At),
			property.Replace(toolName+" ("+f.Rule+")"), data.Replace(message))
		if err != nil {
			return err
		}
	}
	return nil
}

// annotationRange gives the properties that place an annotation. GitHub takes columns only within one line.
func (t *Tree) annotationRange(p source.Position) string {
	end := p.End()
	if end.Line > p.Line {
		return fmt.Sprintf("line=%d,endLine=%d", p.Line, end.Line)
	}
	properties := fmt.Sprintf("line=%d,col=%d", p.Line, t.characterColumn(p))
	if end.IsValid() {
		properties += fmt.Sprintf(",endColumn=%d", t.characterColumn(end))
	}
	return properties
}
