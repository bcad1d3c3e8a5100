package inventory

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"golang.org/x/mod/module"

	"github.com/kafkalint/kafkalint/internal/finding"
)

// fleetRow is a topic, with a line for each service that writes it.
type fleetRow struct {
	subject
	views     []Topic
	conflicts []Conflict
}

// WriteFleet writes one row for each topic that has a problem, the gravest first. After Select, every topic has a row.
func (inv *Inventory) WriteFleet(w io.Writer) error {
	conflicts := map[subject][]Conflict{}
	for _, c := range inv.Conflicts {
		conflicts[c.subject()] = append(conflicts[c.subject()], c)
	}
	var rows []fleetRow
	topics, unsafe := bySubject(inv.Topics), 0
	for _, views := range topics {
		row := fleetRow{views[0].subject(), views, conflicts[views[0].subject()]}
		problem := len(row.conflicts) > 0 || row.has(func(t Topic) bool { return len(t.Findings) > 0 })
		if problem {
			unsafe++
		}
		if problem || inv.selected {
			rows = append(rows, row)
		}
	}
	slices.SortStableFunc(rows, func(a, b fleetRow) int { return cmp.Compare(b.gravity(), a.gravity()) })

	names := inv.shortNames()
	var lines [][]string
	for _, row := range rows {
		lines = append(lines, row.lines(names)...)
	}
	for _, findings := range groups(inv.Findings, func(f Finding) string { return f.Service }) {
		lines = append(lines, []string{"(no send found)", "", names[findings[0].Service], "", "", strings.Join(ruleNames(findings), ", ")})
	}

	var out strings.Builder
	writeTable(&out, fleetHeader, fit(lines))
	fmt.Fprintf(&out, "Topics with a problem: %d of %d. Services: %d. Conflicts: %d. Unresolved: %d.\n",
		unsafe, len(topics), len(names), len(inv.Conflicts), len(inv.Unresolved))
	if old := groups(slices.DeleteFunc(slices.Clone(inv.Topics), func(t Topic) bool { return t.Findings != nil }), serviceOf); len(old) > 0 {
		fmt.Fprintf(&out, "Services whose files are too old to hold findings: %d. Take their inventories again.\n", len(old))
	}
	_, err := io.WriteString(w, out.String())
	return err
}

func (r fleetRow) has(test func(Topic) bool) bool { return slices.ContainsFunc(r.views, test) }

func (r fleetRow) ordered() bool { return r.has(func(t Topic) bool { return t.OrderSensitive }) }

func (r fleetRow) gravity() (score int) {
	for _, grave := range []bool{
		len(r.conflicts) > 0, r.has(func(t Topic) bool { return slices.ContainsFunc(t.Findings, isError) }), r.ordered(), r.service == "",
	} {
		if score *= 2; grave {
			score++
		}
	}
	return score
}

func (r fleetRow) lines(names map[string]string) (lines [][]string) {
	topic, ordered := r.label, yesNo(r.ordered())
	for _, views := range groups(r.views, serviceOf) {
		var placements, keys, problems []string
		var findings []Finding
		for _, t := range views {
			findings = append(findings, t.Findings...)
			for _, s := range t.Sends {
				placements, keys = append(placements, string(s.Placement)), append(keys, string(s.Key))
			}
		}
		for _, d := range disputes {
			if slices.ContainsFunc(r.conflicts, func(c Conflict) bool { return c.Kind == d.kind && c.involves(views[0].Service) }) {
				problems = append(problems, d.brief)
			}
		}
		problems = append(problems, ruleNames(findings)...)
		lines = append(lines, []string{topic, ordered, names[views[0].Service], list(placements), list(keys), strings.Join(problems, ", ")})
		topic, ordered = "", ""
	}
	// The declared hash stands for the writers that no inventory shows.
	if i := slices.IndexFunc(r.views, func(t Topic) bool { return t.mustHash != "" }); i >= 0 &&
		slices.ContainsFunc(r.conflicts, func(c Conflict) bool { return c.Kind == declaredHash }) {
		lines = append(lines, []string{"", "", "(declared)", string(r.views[i].mustHash), "", ""})
	}
	return lines
}

func (c Conflict) involves(service string) bool {
	return slices.ContainsFunc(c.Sends, func(s Send) bool { return s.Service == service })
}

func isError(f Finding) bool { return f.Severity == finding.Error }

func serviceOf(t Topic) string { return t.Service }

// groups splits a list by a key, in the order of the keys.
func groups[T any](all []T, key func(T) string) (split [][]T) {
	byKey := map[string][]T{}
	for _, item := range all {
		byKey[key(item)] = append(byKey[key(item)], item)
	}
	for _, k := range slices.Sorted(maps.Keys(byKey)) {
		split = append(split, byKey[k])
	}
	return split
}

func ruleNames(findings []Finding) (names []string) {
	for _, same := range groups(findings, func(f Finding) string { return f.Rule }) {
		name := same[0].Rule
		if slices.ContainsFunc(same, isError) {
			name += " (error)"
		}
		names = append(names, name)
	}
	return names
}

func list(words []string) string {
	slices.Sort(words)
	return strings.Join(slices.Compact(words), " ")
}

// shortNames names each service by as few of the last elements of its path as tell it from the others.
func (inv *Inventory) shortNames() map[string]string {
	endings, bearers := map[string][]string{}, map[string]int{}
	for _, service := range inv.services() {
		if endings[*service] != nil {
			continue
		}
		unversioned, _, _ := module.SplitPathVersion(*service)
		elements := strings.Split(unversioned, "/")
		for n := range min(len(elements), 3) { // more would not fit the column
			ending := strings.Join(elements[len(elements)-1-n:], "/")
			endings[*service] = append(endings[*service], ending)
			bearers[ending]++
		}
	}
	names := map[string]string{}
	for service, candidates := range endings {
		names[service] = service
		if i := slices.IndexFunc(candidates, func(ending string) bool { return bearers[ending] == 1 }); i >= 0 {
			names[service] = candidates[i]
		}
	}
	return names
}
