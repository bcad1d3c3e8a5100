package report

import (
	"fmt"
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kafkalint/kafkalint/internal/finding"
	"github.com/kafkalint/kafkalint/internal/source"
)

const sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

// The part of SARIF 2.1.0 that code scanning reads.
type (
	sarifLog struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool        sarifTool         `json:"tool"`
		Invocations []sarifInvocation `json:"invocations"`
		ColumnKind  string            `json:"columnKind"`
		Results     []sarifResult     `json:"results"`
	}
	sarifTool struct {
		Driver sarifDriver `json:"driver"`
	}
	sarifDriver struct {
		Name    string      `json:"name"`
		Version string      `json:"version"`
		URL     string      `json:"informationUri"`
		Rules   []sarifRule `json:"rules"`
	}
	sarifRule struct {
		ID      string       `json:"id"`
		Short   sarifMessage `json:"shortDescription"`
		Full    sarifMessage `json:"fullDescription"`
		Help    sarifMessage `json:"help"`
		HelpURL string       `json:"helpUri,omitempty"`
		Default sarifDefault `json:"defaultConfiguration"`
	}
	sarifDefault struct {
		Level finding.Severity `json:"level"`
	}
	sarifMessage struct {
		Text     string `json:"text"`
		Markdown string `json:"markdown,omitempty"`
	}
	sarifInvocation struct {
		Successful    bool                `json:"executionSuccessful"`
		Notifications []sarifNotification `json:"toolExecutionNotifications,omitempty"`
	}
	sarifNotification struct {
		Level   finding.Severity `json:"level"`
		Message sarifMessage     `json:"message"`
	}
	sarifResult struct {
		Rule         string             `json:"ruleId"`
		Level        finding.Severity   `json:"level"`
		Message      sarifMessage       `json:"message"`
		Locations    []sarifLocation    `json:"locations"`
		Related      []sarifLocation    `json:"relatedLocations,omitempty"`
		Fingerprints map[string]string  `json:"partialFingerprints"`
		Suppressions []sarifSuppression `json:"suppressions"` // empty, and not absent, says that there are none
	}
	sarifSuppression struct {
		Kind          string `json:"kind"`
		Justification string `json:"justification"`
	}
	sarifLocation struct {
		ID       int           `json:"id,omitempty"`
		Physical sarifPhysical `json:"physicalLocation"`
		Message  sarifMessage  `json:"message,omitzero"`
	}
	sarifPhysical struct {
		Artifact sarifArtifact `json:"artifactLocation"`
		Region   sarifRegion   `json:"region"`
	}
	sarifArtifact struct {
		URI  string `json:"uri"`
		Base string `json:"uriBaseId,omitempty"`
	}
	sarifRegion struct {
		Line      int `json:"startLine"`
		Column    int `json:"startColumn"`
		EndLine   int `json:"endLine,omitempty"`
		EndColumn int `json:"endColumn,omitempty"` // exclusive
	}
)

func (r Report) sarif() sarifLog {
	return sarifLog{Schema: sarifSchema, Version: "2.1.0", Runs: []sarifRun{{
		Tool: sarifTool{sarifDriver{Name: toolName, Version: r.Version, URL: toolURL, Rules: each(r.Rules, newSarifRule)}},
		Invocations: []sarifInvocation{{
			Successful: len(r.Errors) == 0,
			Notifications: each(r.Errors, func(err error) sarifNotification {
				return sarifNotification{finding.Error, sarifMessage{Text: sarifEscape(err.Error())}}
			}),
		}},
		ColumnKind: "utf16CodeUnits",
		Results:    each(slices.Concat(r.Findings, r.Suppressed), r.sarifResult),
	}}}
}

func newSarifRule(rule finding.RuleDoc) sarifRule {
	return sarifRule{
		ID:      rule.Name,
		Short:   sarifMessage{Text: rule.Summary},
		Full:    sarifMessage{Text: rule.Summary},
		Help:    sarifMessage{Text: rule.Text, Markdown: rule.Text},
		HelpURL: rule.URL,
		Default: sarifDefault{rule.Severity},
	}
}

func (r Report) sarifResult(f finding.Finding) sarifResult {
	result := sarifResult{
		Rule:      f.Rule,
		Level:     f.Severity,
		Message:   sarifMessage{Text: sarifEscape(f.Message)},
		Locations: []sarifLocation{{Physical: r.sarifPhysical(f.At)}},
		// Not primaryLocationLineHash: GitHub's upload action computes that one, and warns of any other value.
		Fingerprints: map[string]string{toolName + "/v1": f.Fingerprint},
		Suppressions: sarifSuppressions(f.Suppression),
	}
	for i, related := range f.Related {
		id, text := i+1, sarifEscape(related.Message)
		result.Related = append(result.Related, sarifLocation{id, r.sarifPhysical(related.At), sarifMessage{Text: text}})
		// Code scanning shows a related location only if the message links to it.
		result.Message.Text += fmt.Sprintf("\n[%s](%d): %s", sarifEscape(related.At.Short()), id, text)
	}
	return result
}

func sarifSuppressions(s *finding.Suppression) []sarifSuppression {
	switch {
	case s == nil:
		return []sarifSuppression{}
	case s.InSource:
		return []sarifSuppression{{"inSource", s.Reason}}
	}
	return []sarifSuppression{{"external", s.Reason}}
}

func (r Report) sarifPhysical(p source.Position) sarifPhysical {
	uri, base := url.URL{Path: r.Tree.RepoPath(p.File)}, "%SRCROOT%"
	if !r.Tree.inRepo(p.File) {
		uri, base = url.URL{Scheme: "file", Path: path.Join("/", filepath.ToSlash(p.File))}, ""
	}
	region := sarifRegion{Line: p.Line, Column: r.Tree.characterColumn(p)}
	if end := p.End(); end.IsValid() {
		region.EndLine, region.EndColumn = end.Line, r.Tree.characterColumn(end)
	}
	return sarifPhysical{sarifArtifact{uri.String(), base}, region}
}

// sarifEscape keeps text from being read as a SARIF message's links or placeholders.
func sarifEscape(s string) string {
	return strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", "{{", "}", "}}").Replace(s)
}
