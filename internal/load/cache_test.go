package load

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

func TestChangesInvalidateTheCache(t *testing.T) {
	const variants = `
-- app/topics/plain.go --
//go:build !special && !plan9

package topics

func variant() {}
-- app/topics/special.go --
//go:build special || plan9

package topics

func variant() string { return "special" }
`
	const sender = "package more\nimport `github.com/IBM/sarama`\nfunc f() { sarama.Send(`more`) }"
	for name, test := range map[string]struct{ base, edit, remove, tags, goos, want string }{
		"imported package":  {edit: "-- app/topics/topics.go --\npackage topics\nconst Name = `ledger`", want: "app ledger"},
		"new file":          {edit: "-- app/more.go --\npackage main\nfunc f() string { return `more` }", want: "app orders more"},
		"new package":       {edit: "-- app/a/b/more.go --\n" + sender, want: "app orders; app/a/b more"},
		"new import":        {base: "-- app/more/more.go --\npackage more", edit: "-- app/more/more.go --\n" + sender, want: "app orders; app/more more"},
		"new module":        {edit: "-- app/topics/go.mod --\nmodule other", want: "main.go:4:2: "},
		"removed file":      {base: "-- app/more.go --\npackage main\nfunc f() string { return `more` }", remove: "app/more.go", want: "app orders"},
		"build constraint":  {base: variants, edit: "-- app/topics/special.go --\npackage topics\nfunc f() string { return `special` }", want: "app special orders"},
		"tags":              {base: variants, tags: "special", want: "app special orders"},
		"GOOS":              {base: variants, goos: "plan9", want: "app special orders"},
		"replaced module":   {edit: "-- sarama/sarama.go --\npackage sarama", want: "undefined: sarama.Send"},
		"vendored module":   {base: vendored, edit: "-- app/vendor/github.com/IBM/sarama/sarama.go --\npackage sarama", want: "undefined: sarama.Send"},
		"go.mod":            {edit: "-- app/go.mod --\nmodule example.com/app\ngo 1.24", want: "main.go:5:2: "},
		"indirect constant": {base: withDependency, edit: "-- dep/kafka/kafka.go --\npackage kafka\ntype Settings struct{}", want: "Topic undefined"},
	} {
		t.Run(name, func(t *testing.T) {
			root := unpack(t, clientModule, appModule, test.base)
			opts := Options{Dir: filepath.Join(root, "app")}
			before := run(t, opts).String()

			write(t, root, test.edit)
			if test.remove != "" {
				must(t, os.Remove(filepath.Join(root, test.remove)))
			}
			opts.Tags = test.tags
			t.Setenv("GOOS", test.goos)
			after := run(t, opts)
			if got := after.String(); got == before || !strings.Contains(got, test.want) {
				t.Errorf("got %s, want %s; before the change, %s", got, test.want, before)
			}
			t.Setenv("KAFKALINT_CACHE", "off")
			run(t, opts).expect(t, after.String())
		})
	}
}

func TestOnlyChangedProgramsAreAnalysed(t *testing.T) {
	const tool = "-- app/tool/main.go --\npackage main\nimport `github.com/IBM/sarama`\nfunc main() { sarama.Send(`logs`) }"
	root := unpack(t, clientModule, appModule, tool)
	for _, step := range []struct {
		edit, want string
		analysed   int
	}{
		{"", "app orders; app/tool logs", 2},
		{"", "app orders; app/tool logs", 0},
		{strings.Replace(tool, "logs", "news", 1), "app orders; app/tool news", 1},
		{tool, "app orders; app/tool logs", 0},
	} {
		write(t, root, step.edit)
		o := run(t, Options{Dir: filepath.Join(root, "app")})
		if o.expect(t, step.want); len(o.analyzed) != step.analysed {
			t.Errorf("%s: analysed %d programs, want %d", step.want, len(o.analyzed), step.analysed)
		}
	}
}

func TestAnEditDuringARunIsNotCachedAsTheOldText(t *testing.T) {
	root := unpack(t, clientModule, appModule)
	dir := filepath.Join(root, "app")
	edit := sync.OnceFunc(func() { write(t, root, strings.Replace(appModule, "orders", "ledger", 1)) })
	run(t, Options{Dir: dir, Progress: func(stage string, _, _ int) {
		if stage == stageNames[checking] {
			edit()
		}
	}}).expect(t, "app ledger")
	write(t, root, appModule)
	run(t, Options{Dir: dir}).expect(t, "app orders")
}

func TestABadCacheCostsOnlyTime(t *testing.T) {
	opts := Options{Dir: filepath.Join(unpack(t, clientModule, appModule), "app")}
	for _, suffix := range []string{"-d", "-a"} { // the values, then the index
		run(t, opts)
		must(t, filepath.WalkDir(os.Getenv("KAFKALINT_CACHE"), func(name string, _ fs.DirEntry, err error) error {
			if err == nil && strings.HasSuffix(name, suffix) {
				err = os.Truncate(name, 20)
			}
			return err
		}))
		for _, analysed := range []int{1, 0} {
			o := run(t, opts)
			if o.expect(t, "app orders"); len(o.analyzed) != analysed {
				t.Errorf("with the %s files cut short, analysed %d programs, want %d", suffix, len(o.analyzed), analysed)
			}
		}
	}
	for _, unusable := range []string{"main.go", "main.go/cache"} {
		t.Setenv("KAFKALINT_CACHE", filepath.Join(opts.Dir, unusable))
		run(t, opts).expect(t, "app orders")
	}
}

func TestConcurrentRunsShareACache(t *testing.T) {
	opts := Options{Dir: filepath.Join(unpack(t, clientModule, appModule), "app")}
	var runs sync.WaitGroup
	for range 6 {
		runs.Go(func() { run(t, opts).expect(t, "app orders") })
	}
	runs.Wait()
	if o := run(t, opts); len(o.analyzed) > 0 {
		t.Error("the runs left no usable entry")
	}
}
