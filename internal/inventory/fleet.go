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
// If they overflow a screen, the topics that are not grave are only counted, unless all are asked for or selected.
func (inv *Inventory) WriteFleet(w io.Writer, all bool) error {
	rows, names := inv.fleetRows(), inv.shortNames()
	topics := len(rows)
	unsafe := slices.DeleteFunc(slices.Clone(rows), func(r fleetRow) bool { return len(r.conflicts)+len(r.findings()) == 0 })
	if !inv.selected {
		rows = unsafe
	}
	lines := inv.fleetLines(rows, names)
	var mild []fleetRow
	if !all && !inv.selected && len(lines) > fleetHeight {
		// With no grave topic, the mild ones are the answer.
		if i := slices.IndexFunc(rows, fleetRow.mild); i > 0 {
			lines, mild = inv.fleetLines(rows[:i], names), rows[i:]
		}
	}

	var out strings.Builder
	writeTable(&out, fleetHeader, lines)
	fmt.Fprintf(&out, "Topics with a problem: %d of %d. Services: %d. Conflicts: %d. Unresolved: %d.\n",
		len(unsafe), topics, len(names), len(inv.Conflicts), len(inv.Unresolved))
	if len(mild) > 0 {
		fmt.Fprintf(&out, "Not listed without -all: %d of them, with only warnings and no evidence that order matters.\n", len(mild))
	}
	if old := groups(slices.DeleteFunc(slices.Clone(inv.Topics), func(t Topic) bool { return t.Findings != nil }), serviceOf); len(old) > 0 {
		fmt.Fprintf(&out, "Services whose files are too old to hold findings: %d. Take their inventories again.\n", len(old))
	}
	_, err := io.WriteString(w, out.String())
	return err
}

// fleetRows returns a row for every topic, the gravest first.
func (inv *Inventory) fleetRows() (rows []fleetRow) {
	conflicts := map[subject][]Conflict{}
	for _, c := range inv.Conflicts {
		conflicts[c.subject()] = append(conflicts[c.subject()], c)
	}
	for _, views := range bySubject(inv.Topics) {
		rows = append(rows, fleetRow{views[0].subject(), views, conflicts[views[0].subject()]})
	}
	// Only a topic whose name is not known has a service, so those come last among equals.
	slices.SortStableFunc(rows, func(a, b fleetRow) int {
		return cmp.Or(cmp.Compare(b.gravity(), a.gravity()), cmp.Compare(a.service, b.service))
	})
	return rows
}

// fleetLines lays out the rows, and after them the findings that concern no topic.
func (inv *Inventory) fleetLines(rows []fleetRow, names map[string]string) (lines [][]string) {
	for _, row := range rows {
		lines = append(lines, row.lines(names)...)
	}
	for _, findings := range groups(inv.Findings, func(f Finding) string { return f.Service }) {
		lines = append(lines, []string{"(no send found)", "", names[findings[0].Service], "", "", strings.Join(ruleNames(findings), ", ")})
	}
	return fit(lines)
}

func (r fleetRow) findings() []Finding { return findingsOf(r.views) }

func (r fleetRow) ordered() bool {
	return slices.ContainsFunc(r.views, func(t Topic) bool { return t.OrderSensitive })
}

// mild reports whether the row has no more than warnings, on a topic that may not need order.
func (r fleetRow) mild() bool { return r.gravity() == 0 }

func (r fleetRow) gravity() (score int) {
	for _, grave := range []bool{len(r.conflicts) > 0, slices.ContainsFunc(r.findings(), isError), r.ordered()} {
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
		for _, t := range views {
			for _, s := range t.Sends {
				placements, keys = append(placements, string(s.Placement)), append(keys, string(s.Key))
			}
		}
		for _, d := range disputes {
			if slices.ContainsFunc(r.conflicts, func(c Conflict) bool { return c.Kind == d.kind && c.involves(views[0].Service) }) {
				problems = append(problems, d.brief)
			}
		}
		problems = append(problems, ruleNames(findingsOf(views))...)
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

func findingsOf(topics []Topic) (findings []Finding) {
	for _, t := range topics {
		findings = append(findings, t.Findings...)
	}
	return findings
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
