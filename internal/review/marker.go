package review

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"github.com/kafkalint/kafkalint/internal/finding"
	"github.com/kafkalint/kafkalint/internal/review/host"
)

// markers writes and reads the hidden HTML comments through which a run knows
// what earlier runs posted. Those of a job with another name are not recognised.
type markers struct {
	job    string
	prefix string
}

const markerEnd = " -->"

func newMarkers(job string) markers {
	return markers{job: job, prefix: host.MarkerStart + digest(job) + " "}
}

func digest(text string) string { return fmt.Sprintf("%.6x", sha256.Sum256([]byte(text))) }

// record is what a marker says of a finding.
type record struct {
	fingerprint string
	wording     string // a digest of the rule and message, which outlasts a rename or an edit of the line
	fixed       bool
}

func recordOf(f finding.Finding) record {
	return record{fingerprint: f.Fingerprint, wording: digest(f.Rule + " " + f.Message)}
}

// keys are for match.Pairs. Wording alone never revives a fixed record: that is more likely a new fault.
func (rec record) keys() []string {
	wording := rec.wording
	if rec.fixed {
		wording = ""
	}
	return []string{rec.fingerprint + rec.wording, wording, rec.fingerprint}
}

func (m markers) summary() string { return m.prefix + "summary" + markerEnd }

func (m markers) format(rec record) string {
	state := "open"
	if rec.fixed {
		state = "fixed"
	}
	return fmt.Sprintf("%s%s %s %s%s", m.prefix, state, rec.fingerprint, rec.wording, markerEnd)
}

// parse reads the marker that ends a line, and gives the text before it.
func (m markers) parse(line string) (text string, rec record, ok bool) {
	line, ok = strings.CutSuffix(strings.TrimSpace(line), markerEnd)
	i := strings.LastIndex(line, m.prefix)
	if !ok || i < 0 {
		return "", record{}, false
	}
	fields := strings.Fields(line[i+len(m.prefix):])
	if len(fields) != 3 {
		return "", record{}, false
	}
	return strings.TrimSpace(line[:i]), record{fingerprint: fields[1], wording: fields[2], fixed: fields[0] == "fixed"}, true
}
