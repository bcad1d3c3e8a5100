package e2e

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"net"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var (
	fixSeed      = flag.Uint64("fix-seed", 1, "the seed for the programs that -fix is tried on")
	fixGenerated = flag.Int("fix-programs", 48, "how many of them to generate")
)

// accepted matches the errors, one a line, of clients that take their configurations. Sarama validates one, and then stops for want of a broker.
var accepted = regexp.MustCompile(`^((<nil>|.*at least one broker.*)\n)+$`)

// Whatever -fix does to programs with hooks, options, build tags, copies, consumers and several commands,
// every build still compiles, has no new finding, and gives the client a configuration that it accepts.
func TestFixesHarmNoCommandOrBuild(t *testing.T) {
	g := &generator{Rand: rand.New(rand.NewPCG(*fixSeed, 0)), telltales: map[string]string{}}
	for i := range *fixGenerated {
		g.program(fmt.Sprint("p", i), dialects[i%len(dialects)])
	}
	dir, builds := fixtureModule(t, g.files), []string{"-tags=", "-tags=" + buildTag}
	before := map[string]map[string]int{}
	for _, tags := range builds {
		before[tags] = findingsByFile(t, dir, tags)
	}

	out := run(t, dir, binary, "-fix", "./...")
	if out.status > 1 || strings.Contains(out.stdout+out.stderr, "took back") {
		t.Fatalf("-fix: exit status %d\n%s%s", out.status, out.stdout, out.stderr)
	}
	fixed := 0
	for _, file := range g.files {
		now := readFile(t, dir, file.Name)
		if now != string(file.Data) {
			fixed++
		}
		if word := g.telltales[file.Name]; word != "" && strings.Contains(now, word) != strings.Contains(string(file.Data), word) {
			t.Errorf("%s: -fix changes %s for another client too:\n%s", file.Name, word, now)
		}
	}
	if t.Logf("%d of %d programs were fixed", fixed, *fixGenerated); fixed < *fixGenerated/6 {
		t.Error("that is too few to show anything")
	}
	for _, tags := range builds {
		for kind, n := range findingsByFile(t, dir, tags) {
			if n > before[tags][kind] {
				t.Errorf("%s: -fix adds a finding: %s", tags, kind)
			}
		}
	}

	listener, err := net.Listen("tcp", "127.0.0.1:0") // nothing answers there
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	t.Setenv("BROKER", listener.Addr().String())
	joinCommands(t, dir, g.commands)
	for _, tags := range builds {
		all := filepath.Join(t.TempDir(), "all.exe")
		if err := goCommand(dir, "build", tags, "-ldflags=-s -w", "-o", all, "./all"); err != nil {
			t.Fatal(err)
		}
		for _, command := range g.commands {
			if got := run(t, dir, all, command); !accepted.MatchString(got.stdout) {
				t.Errorf("%s %s: %s%s\n%s", tags, command, got.stdout, got.stderr, readFile(t, dir, path.Dir(command), "bus/bus.go"))
			}
		}
	}
}

func findingsByFile(t *testing.T, dir, tags string) map[string]int {
	t.Helper()
	counts := map[string]int{}
	for _, f := range standalone(t, dir, tags, "./...") {
		counts[f.File+" "+f.Rule]++
	}
	return counts
}

// joinCommands turns the commands into one, called all, that runs the one named by its argument. Linking each would take minutes.
func joinCommands(t *testing.T, dir string, commands []string) {
	t.Helper()
	var imports, entries strings.Builder
	for i, command := range commands {
		files, _ := filepath.Glob(filepath.Join(dir, command, "*.go"))
		for _, file := range files {
			text := strings.NewReplacer("package main", "package command", "func main()", "func Main()").Replace(readFile(t, file))
			save(t, dir, path.Join(command, filepath.Base(file)), text)
		}
		fmt.Fprintf(&imports, "import c%d %q\n", i, "example.com/fixtures/"+command)
		fmt.Fprintf(&entries, "%q: c%d.Main,\n", command, i)
	}
	save(t, dir, "all/main.go", fmt.Sprintf("package main\nimport \"os\"\n%s\nfunc main() { map[string]func(){\n%s}[os.Args[1]]() }\n", &imports, &entries))
}
