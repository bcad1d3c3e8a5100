package inventory

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/kafkalint/kafkalint/internal/report"
)

func (inv *Inventory) writeText(out io.Writer) {
	services := inv.services()
	several := slices.ContainsFunc(services, func(s *string) bool { return *s != *services[0] })
	where := func(p Place) string {
		switch {
		case p.File == "":
			return p.Service
		case several:
			return p.Service + " " + p.String()
		}
		return p.String()
	}

	if len(inv.Producers) == 0 {
		fmt.Fprint(out, "No producers were found.\n\n")
	}
	var producers, customs, topics, unresolved [][]string
	for _, p := range inv.Producers {
		client := strings.TrimSpace(p.Client + " " + p.ClientVersion)
		if p.Framework != "" {
			client += " through " + p.Framework
		}
		if p.Transactional {
			client += ", transactional"
		}
		producers = append(producers, []string{
			where(p.Place), client, settingLabel(p.Partitioner, p.Defaults.Partitioner), settingLabel(p.Acks, p.Defaults.Acks),
			settingLabel(p.Retries, p.Defaults.Retries), settingLabel(p.Idempotent, p.Defaults.Idempotent),
		})
		for _, c := range p.Custom {
			customs = append(customs, []string{c.Name, where(p.Place), c.Verdict})
		}
	}
	var above [2]string
	for _, t := range inv.Topics {
		name, order := topicLabel(t.Name, t.Carrier), t.orderLabel()
		if t.Default {
			name += " (default)"
		}
		if heading := [2]string{t.Service + " " + name, order}; heading == above { // the same topic by another way
			name, order = "", ""
		} else {
			above = heading
		}
		for _, s := range t.Sends {
			topics = append(topics, []string{name, order, s.keyLabel(), s.placementLabel(), where(s.Place)})
			name, order = "", ""
		}
	}
	for _, u := range inv.Unresolved {
		unresolved = append(unresolved, []string{where(u.Place), u.Reason})
	}
	for _, message := range inv.Errors {
		unresolved = append(unresolved, []string{"(not checked)", strings.ReplaceAll(message, "\n\t", "; ")})
	}
	writeTable(out, "PRODUCER\tCLIENT\tPARTITIONER\tACKS\tRETRIES\tIDEMPOTENT", producers)
	writeTable(out, "CUSTOM PARTITIONER\tPRODUCER\tVERDICT", customs)
	writeTable(out, "TOPIC\tORDER-SENSITIVE\tKEY\tPLACED BY\tSENT AT", topics)
	writeTable(out, "UNRESOLVED\tWHY", unresolved)

	for _, c := range inv.Conflicts {
		var sends [][]string
		for _, s := range c.Sends {
			sends = append(sends, []string{"  " + where(s.Place), "key " + s.keyLabel(), "placed by " + s.placementLabel()})
		}
		fmt.Fprintf(out, "conflict on %q: %s\n", c.subject().label, c.Message)
		writeTable(out, "", sends)
	}
	if inv.merged { // elsewhere kafkalint itself is at hand to show them
		var findings [][]string
		for _, f := range inv.allFindings() {
			findings = append(findings, []string{where(f.Place), f.Rule + ": " + f.Message})
		}
		writeTable(out, "FINDING\tWHAT", findings)
	}
	fmt.Fprintf(out, "Producers: %d. Unresolved: %d.", len(producers), len(unresolved))
	if inv.Conflicts != nil {
		fmt.Fprintf(out, " Conflicts: %d.", len(inv.Conflicts))
	}
	fmt.Fprintln(out)
}

func (inv *Inventory) allFindings() []Finding {
	return sortedFindings(append(findingsOf(inv.Topics), inv.Findings...))
}

func (t Topic) orderLabel() string {
	label := yesNo(t.OrderSensitive) + ", " + t.Why
	if t.DuplicatesOK {
		label += "; duplicates-ok"
	}
	if t.Hash != "" {
		label += "; hash " + string(t.Hash)
	}
	return label
}

func (s Send) placementLabel() string {
	if s.Guessed {
		return string(s.Placement) + " (possibly)"
	}
	return string(s.Placement)
}

func printable(cell string) string { return strings.ReplaceAll(report.Printable(cell), "\t", `\t`) }

// writeTable writes nothing if there are no rows.
func writeTable(out io.Writer, header string, rows [][]string) {
	if len(rows) == 0 {
		return
	}
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	if header != "" {
		fmt.Fprintln(table, header)
	}
	for _, row := range rows {
		for i, cell := range row {
			row[i] = printable(cell)
		}
		fmt.Fprintln(table, strings.Join(row, "\t"))
	}
	table.Flush()
	for line := range strings.Lines(text.String()) { // empty cells at the end are padded too
		fmt.Fprintln(out, strings.TrimRight(line, " \n"))
	}
	fmt.Fprintln(out)
}
