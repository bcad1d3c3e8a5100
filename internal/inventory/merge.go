package inventory

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/kafkalint/kafkalint/internal/policy"
	"github.com/kafkalint/kafkalint/internal/textfile"
)

// Limits on what is merged, far above real use.
const (
	maxFileSize  = 64 << 20
	maxTotalSize = 512 << 20
	maxEntries   = 500_000 // in one file: an empty entry is far larger in memory than as text
)

// Merge joins inventories saved as JSON, applies a configuration to them, and finds their conflicts.
func Merge(files []string, config *policy.Config) (*Inventory, error) {
	if len(files) == 0 {
		return nil, errors.New("no inventory files to merge")
	}
	var (
		parts []part
		total int
		seen  = map[[sha256.Size]byte]bool{}
	)
	for _, file := range files {
		text, err := textfile.Read(file, maxFileSize)
		if err != nil {
			return nil, err
		}
		if total += len(text); total > maxTotalSize {
			return nil, fmt.Errorf("%s: the inventories together may not be larger than %d MiB", file, maxTotalSize>>20)
		}
		inv, err := decode(file, text)
		if err != nil {
			return nil, err
		}
		if sum := sha256.Sum256([]byte(content(*inv))); !seen[sum] {
			seen[sum] = true
			inv.apply(config)
			parts = append(parts, part{file, inv})
		}
	}
	return join(parts), nil
}

// part is an inventory and the file that it came from.
type part struct {
	file string
	*Inventory
}

func join(parts []part) *Inventory {
	separateNamesakes(parts)
	merged := newInventory()
	merged.merged = true
	for _, p := range parts {
		merged.Producers = append(merged.Producers, p.Producers...)
		merged.Topics = append(merged.Topics, p.Topics...)
		merged.Unresolved = append(merged.Unresolved, p.Unresolved...)
		merged.Findings = append(merged.Findings, p.Findings...)
		for _, message := range p.Errors {
			merged.Errors = append(merged.Errors, p.file+": "+message)
		}
	}
	merged.normalize()
	merged.Conflicts = append([]Conflict{}, conflicts(merged.Topics)...)
	return merged
}

// separateNamesakes adds the file's name to a service that several files
// hold: two repositories may both call their module "app".
func separateNamesakes(parts []part) {
	owner, shared := map[string]string{}, map[string]bool{}
	for _, p := range parts {
		for _, service := range p.services() {
			if file, ok := owner[*service]; ok && file != p.file {
				shared[*service] = true
			}
			owner[*service] = p.file
		}
	}
	for _, p := range parts {
		for _, service := range p.services() {
			if *service == "" {
				*service = p.file
			} else if shared[*service] {
				*service += " (" + p.file + ")"
			}
		}
	}
}

// services returns every mention of a service.
func (inv *Inventory) services() []*string {
	var mentions []*string
	mention := func(service *string, sends []Send) {
		mentions = append(mentions, service)
		for i := range sends {
			mentions = append(mentions, &sends[i].Service)
		}
	}
	for i := range inv.Producers {
		mention(&inv.Producers[i].Service, inv.Producers[i].Sends)
	}
	for i := range inv.Topics {
		mention(&inv.Topics[i].Service, inv.Topics[i].Sends)
		for j := range inv.Topics[i].Findings {
			mention(&inv.Topics[i].Findings[j].Service, nil)
		}
	}
	for i := range inv.Findings {
		mention(&inv.Findings[i].Service, nil)
	}
	for i := range inv.Unresolved {
		mention(&inv.Unresolved[i].Service, nil)
	}
	return mentions
}

func decode(file string, text []byte) (*Inventory, error) {
	const advice = "write it with kafkalint inventory -format=json"
	if len(bytes.TrimSpace(text)) == 0 {
		return nil, fmt.Errorf("%s is empty; %s", file, advice)
	}
	if bytes.Count(text, []byte("{"))+bytes.Count(text, []byte("null")) > maxEntries {
		return nil, fmt.Errorf("%s: an inventory may not have more than %d entries", file, maxEntries)
	}
	inv := new(Inventory)
	err := json.Unmarshal(text, inv)
	switch {
	case inv.Version > Version: // before err, which a newer format may well cause
		return nil, fmt.Errorf("%s has format version %d and this kafkalint reads up to %d; upgrade kafkalint", file, inv.Version, Version)
	case err != nil:
		line, _ := textfile.JSONErrorLine(text, err)
		return nil, fmt.Errorf("%s:%d: not an inventory (%w); %s", file, line, err, advice)
	case inv.Version < 1 || inv.Producers == nil || inv.Topics == nil:
		return nil, fmt.Errorf(`%s: not an inventory (it needs "version", "producers" and "topics"); %s`, file, advice)
	}
	return inv, nil
}
