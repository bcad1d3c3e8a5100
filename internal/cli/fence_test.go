package cli

import (
	"os"
	"path/filepath"
	"testing"
)

const secret = "hunter-orders"

// newRequest is the depot in a repository of its own, beside a folder of files that a review must not quote.
func newRequest(t *testing.T) *project {
	p := newDepot(t)
	for _, dir := range []string{"../private", "policy"} {
		if err := os.Mkdir(filepath.Join(p.dir, dir), 0o777); err != nil {
			t.Fatal(err)
		}
	}
	p.write("../private/org.yml", secret+": 1")
	p.write("../private/prod.env", "SHIP_OUT="+secret)
	p.write("../private/go.mod", "module corp.example/private")
	p.write("../private/text", secret)
	p.write("policy/go.mod", "module corp.example/policy")
	p.git("-C", p.dir, "init", "-q")
	p.git("-C", p.dir, "add", ".")
	p.git("-C", p.dir, "commit", "-qm", "start")
	p.write(".git/token", "SHIP_OUT="+secret)
	return p
}

func (p *project) link(name, target string) {
	p.t.Helper()
	os.Remove(filepath.Join(p.dir, name))
	if err := os.Symlink(filepath.FromSlash(target), filepath.Join(p.dir, name)); err != nil {
		p.t.Skip(err)
	}
}

func (p *project) review(want status, flags string) string {
	p.t.Helper()
	p.git("-C", p.dir, "add", ".")
	stdout, stderr := p.run(want, "review -dry-run -base=HEAD "+flags)
	return stdout + stderr
}

func TestReviewStaysInTheCheckout(t *testing.T) {
	const config = ".kafkalint.yml"
	require := func(p *project, module, dir string) {
		p.write("go.mod", p.read("go.mod")+"require "+module+" v1.0.0\nreplace "+module+" => "+dir+"\n")
	}
	for name, change := range map[string]func(*project){
		"extends":          func(p *project) { p.write(config, "extends: ../private/org.yml") },
		"an absolute name": func(p *project) { p.write(config, "extends: "+filepath.Join(p.dir, "../private/org.yml")) },
		"an env file":      func(p *project) { p.write(config, "env-files: ../private/prod.env") },
		"git's own files":  func(p *project) { p.write(config, "env-files: .git/token") },
		"a linked config":  func(p *project) { p.link(config, "../private/org.yml") },
		"a linked env file": func(p *project) {
			p.link("prod.env", "../private/prod.env")
			p.write(config, "env-files: prod.env")
		},
		"out of a module": func(p *project) {
			require(p, "corp.example/policy", "./policy")
			p.write(config, "extends: corp.example/policy/../../private/org.yml")
		},
		"a replacement":    func(p *project) { require(p, "corp.example/private", `"../private"`) },
		"a workspace":      func(p *project) { p.write("go.work", "go 1.26.0\nuse (\n.\n../private\n)") },
		"a linked folder":  func(p *project) { p.link("lib", "../private") },
		"a linked Go file": func(p *project) { p.link("bus/text.go", "../../private/text") },
		"a linked go.mod":  func(p *project) { p.link("policy/go.mod", "../../private/text") },
	} {
		t.Run(name, func(t *testing.T) {
			p := newRequest(t)
			change(p)
			output := p.review(failed, "")
			wantParts(t, output, "leads outside the checkout")
			wantAbsent(t, output, "hunter")
		})
	}
}

func TestReviewReadsWhatTheJobAllows(t *testing.T) {
	p := newRequest(t)
	p.link("python", "../private/text") // nothing follows it
	p.link("wrapper", "bus")
	p.write("../job.yml", "baseline: private/text")
	p.review(clean, "-config=../job.yml")

	p.link("job.yml", "../private/org.yml")
	wantAbsent(t, p.review(failed, "-config=job.yml"), secret)

	p.write(".kafkalint.yml", "env-files: ../private/prod.env")
	wantParts(t, p.review(findings, "-allow=../private"), secret)
}
