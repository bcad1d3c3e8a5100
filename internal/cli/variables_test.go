package cli

import (
	"os"
	"path/filepath"
	"testing"
)

const unheld = "no topic goes by the name"

func TestMisspeltVariable(t *testing.T) {
	p := newDepot(t)
	p.write(".kafkalint.yml", "variables:\n- {name: BILLS_OUT, topic: bills}\n- {name: ship_otu, topic: orders}\n- {name: Unheard, topic: logs}")
	for _, line := range []string{"-rules=acks", "inventory"} {
		_, stderr := p.run(clean, line)
		wantParts(t, stderr, `.kafkalint.yml:3: no topic goes by the name "ship_otu", so this entry has no effect; did you mean "SHIP_OUT"?`,
			`.kafkalint.yml:4: no topic goes by the name "Unheard", so this entry has no effect; see the holders`)
		wantAbsent(t, stderr, "BILLS_OUT")
	}
	_, stderr := p.run(clean, "-rules=acks ./cmd/shipping")
	wantAbsent(t, stderr, unheld)
}

func TestVariableOfAModuleThatIsNotChecked(t *testing.T) {
	p := newDepot(t)
	if err := os.Mkdir(filepath.Join(p.dir, "yard"), 0o777); err != nil {
		t.Fatal(err)
	}
	p.write("yard/go.mod", "module example.com/yard")
	p.write("yard/yard.go", "package yard")
	p.write(".kafkalint.yml", "variables: [{name: YARD_OUT, topic: yard}]")
	_, stderr := p.run(clean, "-rules=acks")
	wantParts(t, stderr, unheld)

	p.write(".kafkalint.yml", "exclude: yard\nvariables: [{name: YARD_OUT, topic: yard}]")
	_, stderr = p.run(clean, "-rules=acks")
	wantAbsent(t, stderr, unheld)
}

func TestVariablesOfASharedFile(t *testing.T) {
	p := newDepot(t)
	p.write("org.yml", `variables:
- {name: YARD_OUT, topic: yard}
- {name: GATE_OUT, topic: gate, for: example.com}
- {name: DOCK_OUT, topic: dock, for: example.com/dock}
- {name: SHIP_OUT, topic: orders, for: example.com/depot/cmd/shipping}
- {name: SHIP_OUT, topic: orders, for: example.com/depot/cmd/billing}`)
	p.write(".kafkalint.yml", "extends: org.yml")
	for _, line := range []string{"-rules=acks", "-rules=acks -config=org.yml"} {
		_, stderr := p.run(clean, line)
		wantParts(t, stderr, `org.yml:6: no topic goes by the name "SHIP_OUT" in example.com/depot/cmd/billing`)
		wantAbsent(t, stderr, "org.yml:2", "org.yml:3", "org.yml:4", "org.yml:5")
	}
}
