package keys

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode/utf8"
)

const (
	barWidth    = 16
	chartRows   = 128 // past this many partitions only the busiest are drawn
	hottestKeys = 5
	shownRunes  = 60
)

// table has a column for each placer, after the leading ones.
type table struct {
	out  io.Writer
	rows *tabwriter.Writer
}

func newTable(out io.Writer, leading string) table {
	t := table{out, tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)}
	t.row(leading, func(i int) string { return placers[i].String() })
	return t
}

func (t table) row(leading string, cell func(placer int) string) {
	fmt.Fprint(t.rows, leading)
	for i := range placers {
		fmt.Fprint(t.rows, "\t", cell(i))
	}
	fmt.Fprintln(t.rows)
}

func (t table) end() {
	t.rows.Flush()
	fmt.Fprintln(t.out)
}

func writePlaces(out io.Writer, keys []counted, opts Options) {
	t := newTable(out, "key")
	for _, k := range keys {
		t.row(show(k.key), func(i int) string { return placeText(placers[i], k.key, opts) })
	}
	t.end()
}

func placeText(p placer, key string, opts Options) string {
	now := p.place([]byte(key), opts.Partitions)
	if now == anywhere {
		return "any"
	}
	if opts.GrowTo > 0 {
		if later := p.place([]byte(key), opts.GrowTo); later != now {
			return fmt.Sprintf("%d -> %d", now, later)
		}
	}
	return strconv.Itoa(now)
}

func writeSpread(out io.Writer, keys *tally, opts Options) {
	fmt.Fprintf(out, "Messages: %d. Distinct keys: %d. Partitions: %d.\n\n", keys.messages, len(keys.distinct), opts.Partitions)
	s := measure(keys, opts.Partitions)
	drawn, peak := s.busiest(chartRows)
	if len(drawn) < opts.Partitions {
		fmt.Fprintf(out, "The %d busiest partitions:\n", len(drawn))
	}
	t := newTable(out, "partition")
	for _, partition := range drawn {
		t.row(strconv.Itoa(partition), func(i int) string {
			load := s.load[i][partition]
			return fmt.Sprintf("%-*s %d", barWidth, strings.Repeat("#", (load*barWidth+peak-1)/peak), load)
		})
	}
	t.row("busiest / mean", func(i int) string {
		return fmt.Sprintf("%.2f", float64(slices.Max(s.load[i]))*float64(opts.Partitions)/float64(keys.messages))
	})
	t.row("keys unlike Java", func(i int) string { return percent(s.unlikeJava[i], len(keys.distinct)) })
	t.end()

	if hottest := keys.hottest(hottestKeys); len(hottest) > 0 {
		t := newTable(out, "hottest keys\tmessages")
		for _, k := range hottest {
			t.row(fmt.Sprintf("%s\t%d (%s)", show(k.key), k.messages, percent(k.messages, keys.messages)),
				func(i int) string { return placeText(placers[i], k.key, opts) })
		}
		t.end()
	}
}

func writeGrowth(out io.Writer, keys *tally, opts Options) {
	var moved [len(placers)]movement
	for i, p := range placers {
		moved[i] = grow(keys, p, opts.Partitions, opts.GrowTo)
	}
	t := newTable(out, fmt.Sprintf("from %d to %d partitions", opts.Partitions, opts.GrowTo))
	t.row("keys that move", func(i int) string { return percent(moved[i].keys, len(keys.distinct)) })
	if keys.messages > len(keys.distinct) {
		t.row("their share of messages", func(i int) string { return percent(moved[i].messages, keys.messages) })
	}
	t.end()
}

// percent never rounds a few to none, nor nearly all to all.
func percent(part, whole int) string {
	share := 100 * float64(part) / float64(whole)
	switch {
	case part > 0 && share < 0.1:
		return "<0.1%"
	case part < whole && share > 99.9:
		return ">99.9%"
	}
	return fmt.Sprintf("%.1f%%", share)
}

// show quotes a key that would otherwise be misread, or would disturb the terminal.
func show(key string) string {
	if utf8.RuneCountInString(key) > shownRunes {
		return fmt.Sprintf("%.*q...", shownRunes, key)
	}
	if quoted := strconv.Quote(key); key == "" || quoted != `"`+key+`"` || strings.Contains(key, " ") {
		return quoted
	}
	return key
}
