package probe_test

import (
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/kafkalint/kafkalint/internal/client/franz"
	"github.com/kafkalint/kafkalint/internal/client/kafkago"
	"github.com/kafkalint/kafkalint/internal/client/sarama"
	"github.com/kafkalint/kafkalint/internal/hashing/eval/evaltest"
	"github.com/kafkalint/kafkalint/internal/hashing/probe"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/model"
)

const (
	fixtureDir  = "../../../testdata/src/partitioners"
	fixturePath = "example.com/fixtures/src/partitioners/"
)

var loadFixtures = sync.OnceValues(func() (*ir.Program, error) { return evaltest.Load(fixtureDir, "./for...", "./murmur") })

// fixture is an entry of the map All in one of the fixture packages.
type fixture struct {
	pkg, name string
	prog      *ir.Program
	dialect   *probe.Dialect
	recipe    *ir.Node
}

// fixtures returns them all, by "package/name".
func fixtures(t testing.TB) map[string]fixture {
	t.Helper()
	prog, err := loadFixtures()
	if err != nil {
		t.Fatal(err)
	}
	prog = &ir.Program{Packages: prog.Packages} // tests may share packages, but not a program
	all := map[string]fixture{}
	for pkg, dialect := range map[string]*probe.Dialect{
		"forsarama": sarama.Dialect(), "forshopify": sarama.Dialect(), "forfranz": franz.Dialect(), "forkafkago": kafkago.Dialect(),
	} {
		recipes, err := evaltest.Table(prog, ir.Ref{Pkg: fixturePath + pkg, Name: "All"})
		if err != nil {
			t.Fatal(err)
		}
		for name, recipe := range recipes {
			all[pkg+"/"+name] = fixture{pkg, name, prog, dialect, recipe}
		}
	}
	return all
}

func (f fixture) examine() (model.Partitioner, bool) {
	return probe.Examine(f.prog, f.dialect, f.recipe)
}

// summary gives a verdict on one line. Of the mismatches it has only that with Java.
func summary(p model.Partitioner, known bool) string {
	if !known {
		return "unknown"
	}
	parts := []string{fmt.Sprintf("%s %s", p.Scheme, p.Name)}
	add := func(holds bool, part string) {
		if holds {
			parts = append(parts, part)
		}
	}
	c := p.Custom
	add(c == nil, "built in")
	add(p.HashesEmptyKey, "hashes empty")
	if c != nil {
		add(c.ReadsKey, "reads key")
		add(c.ReadsKeyPart, "by a part")
		add(c.DefectAtInstall, "defect at install")
		add(c.ReadsPartition, "reads partition")
		add(c.Unverified != "", "unverified: "+c.Unverified)
		add(c.Defect != "", "defect: "+c.Defect)
		for _, m := range c.Mismatches {
			add(m.Reference == model.Murmur2, fmt.Sprintf("differs for %d%%: %s", m.Percent, m.Cause))
			add(m.Reference == model.Murmur2 && m.AtInstall, "at install")
		}
	}
	return strings.Join(parts, "; ")
}
