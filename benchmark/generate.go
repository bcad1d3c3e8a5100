package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/mod/modfile"
)

// generator returns the files, by name, of a module of size n.
type generator func(n int) map[string]string

const modulePath = "example.com/generated"

// generate writes a module. Unless it brings a go.mod, it gets the fixtures' requirements, and so the real clients.
func (b *bench) generate(generate generator, n int) (input, error) {
	dir, err := b.newDir()
	if err != nil {
		return input{}, err
	}
	files := generate(n)
	if files["go.mod"] == "" {
		if files["go.mod"], files["go.sum"], err = requirements(); err != nil {
			return input{}, err
		}
	}
	for name, text := range files {
		name = filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o777), os.WriteFile(name, []byte(text), 0o666)); err != nil {
			return input{}, err
		}
	}
	time.Sleep(2 * time.Second) // the go command does not index younger files
	return input{fmt.Sprintf("generated, %d packages", n), dir, []string{"./..."}}, nil
}

func requirements() (goMod, goSum string, err error) {
	data, modErr := os.ReadFile("testdata/go.mod")
	sum, sumErr := os.ReadFile("testdata/go.sum")
	if err := errors.Join(modErr, sumErr); err != nil {
		return "", "", fmt.Errorf("run the benchmark from the root of the repository: %w", err)
	}
	file, err := modfile.ParseLax("go.mod", data, nil)
	if err != nil {
		return "", "", err
	}
	goMod = fmt.Sprintf("module %s\n\ngo %s\n\n", modulePath, file.Go.Version)
	for _, r := range file.Require {
		if strings.Contains(string(sum), r.Mod.Path+" "+r.Mod.Version) { // the rest are directories of the fixtures
			goMod += fmt.Sprintf("require %s %s\n", r.Mod.Path, r.Mod.Version)
		}
	}
	return goMod, string(sum), nil
}

// plain is n packages that have nothing to do with Kafka.
func plain(n int) map[string]string {
	files := map[string]string{"go.mod": "module " + modulePath + "\n\ngo 1.26\n"}
	for i := range n {
		files[fmt.Sprintf("p%d/p.go", i)] = ordinary(fmt.Sprint("p", i), "", "id")
	}
	return files
}

// ordinary is a package of everyday code, whose Lookup returns the given expression.
func ordinary(name, imports, result string) string {
	text := fmt.Sprintf("package %s\n\nimport (\n\"encoding/json\"\n\"net/http\"\n%s\n)\n\nfunc Lookup(id string) string { return %s }\n", name, imports, result)
	for i := range 5 {
		text += fmt.Sprintf(`
type Record%d struct {
	ID    string
	Items []int
}

func (r *Record%[1]d) ServeHTTP(w http.ResponseWriter, req *http.Request) {
	if err := json.NewDecoder(req.Body).Decode(r); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	total := 0
	for _, item := range r.Items {
		total += item
	}
	_ = json.NewEncoder(w).Encode(map[string]int{Lookup(r.ID): total})
}
`, i)
	}
	return text
}

// bus is the wrapper through which every generated program sends.
const bus = `package bus

import "github.com/IBM/sarama"

type Bus struct{ producer sarama.SyncProducer }

func New() *Bus {
	config := sarama.NewConfig()
	config.Producer.Return.Successes = true
	producer, err := sarama.NewSyncProducer([]string{"localhost:9092"}, config)
	if err != nil {
		panic(err)
	}
	return &Bus{producer}
}

func (b *Bus) Publish(topic, key string) {
	_, _, _ = b.producer.SendMessage(&sarama.ProducerMessage{Topic: topic, Key: sarama.StringEncoder(key)})
}
`

// monorepo is a service for every ten packages: a main, its own producer, and eight layers of other code.
func monorepo(n int) map[string]string {
	files := map[string]string{}
	for service := range max(1, n/10) {
		dir := fmt.Sprint("service", service)
		imports, result := "", "id"
		for layer := range 8 {
			name := fmt.Sprint("layer", layer)
			files[dir+"/"+name+"/layer.go"] = ordinary(name, imports, result)
			imports, result = fmt.Sprintf(`"%s/%s/%s"`, modulePath, dir, name), name+".Lookup(id)"
		}
		files[dir+"/bus/bus.go"] = bus
		files[dir+"/main.go"] = fmt.Sprintf(`package main

import (
	"os"

	"%s/%s/bus"
	%s
)

func main() {
	b := bus.New()
	for _, id := range os.Args {
		b.Publish("orders.%[2]s", %[4]s)
	}
}
`, modulePath, dir, imports, result)
	}
	return files
}

// haystack is one command of n packages, about a hundred lines each, around one producer.
func haystack(n int) map[string]string {
	const depth = 10 // of each stack of packages that import one another
	files := map[string]string{"bus/bus.go": bus}
	var tops, calls strings.Builder
	for stack := range max(1, n/depth) {
		imports, result := "", "id"
		for layer := range depth {
			name := fmt.Sprintf("stack%dlayer%d", stack, layer)
			files[name+"/layer.go"] = ordinary(name, imports, result)
			imports, result = fmt.Sprintf(`"%s/%s"`, modulePath, name), name+".Lookup(id)"
		}
		fmt.Fprintln(&tops, imports)
		fmt.Fprintf(&calls, "println(%s)\n", result)
	}
	files["main.go"] = fmt.Sprintf(`package main

import (
	"os"

	"%s/bus"
	%s
)

func main() {
	id := os.Args[1]
	%s
	bus.New().Publish("orders", id)
}
`, modulePath, &tops, &calls)
	return files
}

// program is a main that calls step0, with a function stepN of the given body for each N up to last.
func program(last int, body func(step int) string) map[string]string {
	var text strings.Builder
	fmt.Fprintf(&text, "package main\n\nimport (\n\"os\"\n\n\"%s/bus\"\n)\n\nfunc main() { step0(bus.New(), \"orders\", os.Args[1]) }\n", modulePath)
	for step := range last + 1 {
		fmt.Fprintf(&text, "\nfunc step%d(b *bus.Bus, topic, key string) {\n%s\n}\n", step, body(step))
	}
	return map[string]string{"bus/bus.go": bus, "main.go": text.String()}
}

const publish = "b.Publish(topic, key)"

func call(step int) string { return fmt.Sprintf("step%d(b, topic, key)", step) }

// chain passes the topic and the key through n wrappers.
func chain(n int) map[string]string {
	return program(n, func(step int) string {
		if step == n {
			return publish
		}
		return call(step + 1)
	})
}

// recursion is a ring of functions, each of which also calls itself.
func recursion(n int) map[string]string {
	return program(n-1, func(step int) string {
		return fmt.Sprintf("if key == \"\" {\nreturn\n}\n%s\nkey = key[1:]\n%s\n%s", publish, call(step), call((step+1)%n))
	})
}

// diamonds has 2^n paths to one send.
func diamonds(n int) map[string]string {
	return program(3*n, func(step int) string {
		switch {
		case step == 3*n:
			return publish
		case step%3 == 0:
			return call(step+1) + "\n" + call(step+2)
		}
		return call(step - step%3 + 3)
	})
}

// sends is one function with n sends, each to a topic of its own.
func sends(n int) map[string]string {
	return program(0, func(int) string {
		var body strings.Builder
		for i := range n {
			fmt.Fprintf(&body, "b.Publish(topic+\".%d\", key)\n", i)
		}
		return body.String()
	})
}
