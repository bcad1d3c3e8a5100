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
	for _, t := range inv.Topics {
		name, order := topicLabel(t.Name, t.Carrier), t.orderLabel()
		if t.Default {
			name += " (default)"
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
		fmt.Fprintf(out, "conflict on %q: %s\n", c.Topic, c.Message)
		writeTable(out, "", sends)
	}
	fmt.Fprintf(out, "Producers: %d. Unresolved: %d.", len(producers), len(unresolved))
	if inv.Conflicts != nil {
		fmt.Fprintf(out, " Conflicts: %d.", len(inv.Conflicts))
	}
	fmt.Fprintln(out)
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

// writeTable writes nothing if there are no rows.
func writeTable(out io.Writer, header string, rows [][]string) {
	if len(rows) == 0 {
		return
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	if header != "" {
		fmt.Fprintln(table, header)
	}
	for _, row := range rows {
		for i, cell := range row {
			row[i] = strings.ReplaceAll(report.Printable(cell), "\t", `\t`)
		}
		fmt.Fprintln(table, strings.Join(row, "\t"))
	}
	table.Flush()
	fmt.Fprintln(out)
}
