package report

import "github.com/kafkalint/kafkalint/internal/finding"

// gitlabIssue is an entry of a GitLab Code Quality report.
type gitlabIssue struct {
	Description string `json:"description"`
	CheckName   string `json:"check_name"`
	Fingerprint string `json:"fingerprint"`
	Severity    string `json:"severity"`
	Location    struct {
		Path  string `json:"path"`
		Lines struct {
			Begin int `json:"begin"`
		} `json:"lines"`
	} `json:"location"`
}

func (r Report) gitlab() []gitlabIssue {
	return each(r.Findings, func(f finding.Finding) gitlabIssue {
		issue := gitlabIssue{Description: f.Message, CheckName: f.Rule, Fingerprint: f.Fingerprint, Severity: "major"}
		if f.Severity == finding.Error {
			issue.Severity = "critical"
		}
		issue.Location.Path = r.Tree.RepoPath(f.At.File)
		issue.Location.Lines.Begin = f.At.Line
		return issue
	})
}
