package inventory

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/kafkalint/kafkalint/internal/model"
)

// Formats lists what Write can write.
var Formats = []string{"text", "json", "mermaid"}

// Write writes the inventory in one of Formats.
func (inv *Inventory) Write(w io.Writer, format string) error {
	out := bufio.NewWriter(w) // keeps the first write error for Flush
	switch format {
	case "text":
		inv.writeText(out)
	case "mermaid":
		inv.writeMermaid(out)
	case "json":
		encoder := json.NewEncoder(out)
		encoder.SetIndent("", "  ")
		if err := encoder.Encode(inv); err != nil {
			return err
		}
	default:
		return fmt.Errorf("unknown inventory format %q; use one of %s", format, strings.Join(Formats, ", "))
	}
	return out.Flush()
}

func topicLabel(name, carrier string) string {
	switch {
	case name != "":
		return name
	case carrier != "":
		return "(" + carrier + ")"
	}
	return "(unknown)"
}

func (s Send) keyLabel() string {
	switch {
	case s.KeyText == "":
		return string(s.Key)
	case s.Key == model.KeyReal:
		return s.KeyText
	}
	return fmt.Sprintf("%s (%s)", s.Key, s.KeyText)
}

func settingLabel(value, byDefault string) string {
	if byDefault == "" {
		return value
	}
	return fmt.Sprintf("%s (default %s)", value, byDefault)
}
