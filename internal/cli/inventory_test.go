package cli

import (
	"fmt"
	"testing"
)

func TestInventory(t *testing.T) {
	p := newProject(t, "Keyless()")
	t.Chdir(p.dir)
	stdout, _ := p.run(clean, "inventory -format=json")
	wantParts(t, stdout, `"producers": []`)

	p.write("b.go", goFile("Broken()"))
	partial, stderr := p.run(failed, "inventory -format=json")
	wantParts(t, stderr, "b.go does not load")
	p.write("partial.json", partial)

	for service, hash := range map[string]string{"a": "murmur2", "b": "fnv1a"} {
		p.write(service+".json", fmt.Sprintf(`{"version": 1, "producers": [], "topics": [{"service": %q, "name": "orders", "sends": [
			{"service": %[1]q, "file": "a.go", "line": 1, "topic": "orders", "key": "real", "placement": %q}]}]}`, service, hash))
	}
	p.run(clean, "inventory -merge a.json")
	stdout, _ = p.run(findings, "inventory a.json -merge b.json")
	wantParts(t, stdout, "orders", "fnv1a")
	p.run(failed, "inventory -merge a.json partial.json")
	p.run(failed, "inventory -merge a.json missing.json")
}
