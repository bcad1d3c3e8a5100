package metamorphic

import (
	"slices"
)

// seed is a small program whose findings are known.
type seed struct {
	name         string
	want         string // the rule of each finding, sorted
	declarations string // of the base package
	once         bool

	before, perMessage, after []part
}

// part is a piece as a seed states it. In those that run per message, $id is a string that varies.
type part struct{ label, typ, statements, value string }

// let defines $name, whose value must have exactly the given type.
func let(name, typ, value string) part { return part{label: name, typ: typ, value: value} }

// build defines $name by a call that can fail.
func build(name, typ, call string) part {
	return part{name, typ, name + "Built, err := " + call + "\nif err != nil { panic(err) }", name + "Built"}
}

func do(label, statements string) part { return part{label: label, statements: statements} }

// try is a statement that ends by assigning err.
func try(label, statement string) part {
	return do(label, "if "+statement+"; err != nil { @log.Print(err) }")
}

func topic(suffix string) part { return let("topic", "string", `"#.`+suffix+`"`) }

// The parts that several clients share.
var (
	orders    = topic("orders")
	widgets   = topic("widgets")
	flagTopic = part{"topic", "string", "name := @flag.String(\"to\", \"#.payments\", \"\")\n@flag.Parse()", "*name"}
	envTopic  = let("topic", "string", `@os.Getenv("PREFIX") + ".#.invoices"`)

	realKey     = let("key", "[]byte", "[]byte($id)")
	nilKey      = let("key", "[]byte", "[]byte(nil)")
	freshKey    = let("key", "[]byte", "[]byte(@uuid.NewString())")
	constantKey = let("key", "[]byte", `[]byte("all")`)
	topicAsKey  = let("key", "[]byte", "[]byte($topic)")
)

func seeds() []*seed {
	return slices.Concat(saramaSeeds(), franzSeeds(), kafkaGoSeeds(), confluentSeeds())
}

func (s *seed) program() *program {
	p := &program{
		types:        map[string]string{"id": "string"},
		declarations: map[string]string{layers[0]: s.declarations},
		names:        map[string]string{},
		aliases:      map[string]string{},
		once:         s.once,
	}
	for when, parts := range [][]part{before: s.before, perMessage: s.perMessage, after: s.after} {
		for _, part := range parts {
			piece := piece{labels: []string{part.label}, phase: phase(when), statements: part.statements, value: part.value}
			if part.typ != "" {
				piece.name, p.types[part.label] = part.label, part.typ
			}
			p.pieces = append(p.pieces, piece)
		}
	}
	return p
}

func (s *seed) named(name, want string) *seed {
	s.name, s.want = name, want
	return s
}

// with replaces the parts that have the same labels. One with no code removes its namesake.
func (s *seed) with(replacements ...part) *seed {
	for _, parts := range []*[]part{&s.before, &s.perMessage, &s.after} {
		for _, r := range replacements {
			if i := slices.IndexFunc(*parts, func(p part) bool { return p.label == r.label }); i >= 0 {
				(*parts)[i] = r
			}
		}
		*parts = slices.DeleteFunc(*parts, func(p part) bool { return p.statements+p.value == "" })
	}
	return s
}

func without(label string) part { return part{label: label} }

// ahead inserts parts before the one with the label, among those that run first.
func (s *seed) ahead(label string, parts ...part) *seed {
	s.before = slices.Insert(s.before, slices.IndexFunc(s.before, func(p part) bool { return p.label == label }), parts...)
	return s
}

func (s *seed) declaring(code string) *seed {
	s.declarations = code
	return s
}

func (s *seed) sendingOnce() *seed {
	s.once = true
	return s
}

// rebuilding builds and closes the producer for every message.
func (s *seed) rebuilding() *seed {
	s.before, s.perMessage, s.after = nil, slices.Concat(s.before, s.perMessage, s.after), nil
	return s
}
