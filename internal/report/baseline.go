package report

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kafkalint/kafkalint/internal/checkout"
	"github.com/kafkalint/kafkalint/internal/finding"
	"github.com/kafkalint/kafkalint/internal/textfile"
)

const (
	// baselineVersion changes with the file's layout and with the way fingerprints are made.
	baselineVersion = 1
	// maxBaselineSize is in bytes of UTF-8, and holds over 100,000 entries.
	maxBaselineSize = 32 << 20
)

// Baseline holds the findings that a team has accepted for now, by fingerprint.
type Baseline map[string]Identity

// baselineEntry is matched by its fingerprint alone; the rest is for reviewers.
// So a shell that re-encodes the file and garbles accented names does no harm.
type baselineEntry struct {
	Identity
	Fingerprint string `json:"fingerprint"`
}

type baselineHeader struct {
	Version int `json:"version"`
}

type baselineFile struct {
	baselineHeader
	Findings []baselineEntry `json:"findings"`
}

// WriteBaseline records the sorted findings of a run. The file holds no line
// numbers or messages, and its order does not depend on them.
func WriteBaseline(w io.Writer, t *Tree, findings []finding.Finding) error {
	entries := each(t.Identities(findings), func(id Identity) baselineEntry { return baselineEntry{id, id.Fingerprint()} })
	slices.SortFunc(entries, func(a, b baselineEntry) int { return compareIdentities(a.Identity, b.Identity) })
	return writeJSON(w, baselineFile{baselineHeader{baselineVersion}, entries})
}

func compareIdentities(a, b Identity) int {
	return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Declaration, b.Declaration),
		cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Code, b.Code), cmp.Compare(a.Copy, b.Copy))
}

// Unmatched returns the entries about files of the module in dir that match none of the findings, which have their fingerprints.
func (b Baseline) Unmatched(t *Tree, dir string, findings []finding.Finding) []Identity {
	left := maps.Clone(b)
	for _, f := range findings {
		delete(left, f.Fingerprint)
	}
	prefix := t.Module(filepath.Join(dir, "go.mod")) + "/"
	maps.DeleteFunc(left, func(_ string, id Identity) bool {
		file, ok := strings.CutPrefix(id.File, prefix)
		return !ok || checkout.Module(filepath.Dir(filepath.Join(dir, file))) != dir // it may be in a nested module
	})
	return slices.SortedFunc(maps.Values(left), compareIdentities)
}

// ReadBaseline reads a file that WriteBaseline wrote. An empty file is an empty baseline.
func ReadBaseline(name string) (Baseline, error) {
	text, err := textfile.Read(name, maxBaselineSize)
	if err != nil {
		return nil, err
	}
	baseline, err := parseBaseline(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return baseline, nil
}

func parseBaseline(text []byte) (Baseline, error) {
	if len(bytes.TrimSpace(text)) == 0 {
		return Baseline{}, nil
	}
	// The version comes first, since a newer file may be laid out differently.
	var header struct {
		baselineHeader
		Producers json.RawMessage `json:"producers"`
	}
	if err := json.Unmarshal(text, &header); err != nil {
		return nil, notBaseline(text, err)
	}
	if header.Producers != nil {
		return nil, notBaseline(text, errors.New("this is an inventory"))
	}
	if header.Version > baselineVersion {
		return nil, fmt.Errorf("version %d is newer than this kafkalint reads (%d); upgrade kafkalint", header.Version, baselineVersion)
	}
	if header.Version < 1 {
		return nil, notBaseline(text, errors.New(`no "version"`))
	}
	var file baselineFile
	if err := json.Unmarshal(text, &file); err != nil {
		return nil, notBaseline(text, err)
	}
	baseline := Baseline{}
	for i, entry := range file.Findings {
		if entry.Fingerprint == "" {
			return nil, notBaseline(text, fmt.Errorf(`entry %d has no "fingerprint"`, i+1))
		}
		baseline[entry.Fingerprint] = entry.Identity
	}
	return baseline, nil
}

// notBaseline words an error in text for the user, with its line if it has one.
func notBaseline(text []byte, err error) error {
	if line, ok := textfile.JSONErrorLine(text, err); ok {
		if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			err = errors.New("unexpected " + mismatch.Value)
		}
		err = fmt.Errorf("line %d: %w", line, err)
	}
	return fmt.Errorf("%w; record a baseline with: kafkalint baseline > FILE", err)
}
