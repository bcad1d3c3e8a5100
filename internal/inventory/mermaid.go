package inventory

import (
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/kafkalint/kafkalint/internal/report"
)

// writeMermaid draws producers and topics, joined by an arrow for each kind of key.
func (inv *Inventory) writeMermaid(out io.Writer) {
	d := diagram{out: out, nodes: map[string]string{}, written: map[string]bool{}}
	d.line("flowchart LR")
	d.line("  classDef ordered stroke-width:3px")
	d.line("  classDef conflict stroke:red,stroke-width:3px")

	drawn := map[Send]bool{}
	for i, p := range inv.Producers {
		node := d.node(fmt.Sprint("producer ", i), `["%s"]`, fmt.Sprintf("%s<br/>%s, line %d<br/>%s, %s",
			escape(p.Service), escape(p.File), p.Line, escape(p.Client), escape(p.Partitioner)))
		for _, s := range p.Sends {
			d.arrow(node, s)
			drawn[s] = true
		}
	}
	for _, t := range inv.Topics {
		for _, s := range t.Sends {
			if !drawn[s] {
				d.arrow(d.node("unlisted "+t.Service, `["%s"]`, escape(t.Service)+"<br/>other producer"), s)
			}
		}
		if t.OrderSensitive {
			d.line("  class " + d.topic(t.Service, t.Name, t.Carrier) + " ordered")
		}
	}
	for _, c := range inv.Conflicts {
		d.line("  class " + d.topic(c.Sends[0].Service, c.Topic, c.Sends[0].Carrier) + " conflict")
	}
}

type diagram struct {
	out     io.Writer
	nodes   map[string]string // ID, by what the node stands for
	written map[string]bool
}

func (d diagram) line(text string) {
	if !d.written[text] {
		d.written[text] = true
		fmt.Fprintln(d.out, text)
	}
}

// node returns the ID of a node, and declares it the first time.
func (d diagram) node(identity, shape, label string) string {
	id, ok := d.nodes[identity]
	if !ok {
		id = fmt.Sprint("n", len(d.nodes))
		d.nodes[identity] = id
		d.line("  " + id + fmt.Sprintf(shape, label))
	}
	return id
}

// topic returns a topic's node. Services share one only if its whole name is known.
func (d diagram) topic(service, name, carrier string) string {
	topic := subjectOf(service, name, carrier)
	return d.node(fmt.Sprintf("topic %q %q", topic.label, topic.service), `(["%s"])`, escape(topic.label))
}

func (d diagram) arrow(from string, s Send) {
	shaft := "-->"
	if s.Guessed {
		shaft = "-.->"
	}
	d.line(fmt.Sprintf(`  %s %s|"key %s"| %s`, from, shaft, escape(s.keyLabel()), d.topic(s.Service, s.Topic, s.Carrier)))
}

// escape writes as entity codes all characters but a safe few. Quotes are not
// enough: Mermaid reads HTML, Markdown and some of its own keywords inside them.
func escape(text string) string {
	var b strings.Builder
	for _, r := range report.Printable(text) {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(".-/", r) {
			b.WriteRune(r)
		} else {
			fmt.Fprintf(&b, "#%d;", r)
		}
	}
	return b.String()
}
