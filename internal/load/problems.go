package load

import (
	"cmp"
	"errors"
	"fmt"
	"go/scanner"
	"go/token"
	"go/version"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/kafkalint/kafkalint/internal/checkout"
	"github.com/kafkalint/kafkalint/internal/load/golist"
)

// maxFaults is how many syntax and type errors are shown for one package.
const maxFaults = 5

// fault is a syntax, type or read error.
type fault struct {
	at      token.Position
	message string
}

func faultsOf(err error) []fault {
	if err == nil {
		return nil
	}
	list, ok := errors.AsType[scanner.ErrorList](err)
	if !ok {
		return []fault{{message: err.Error()}}
	}
	var faults []fault
	for _, e := range list {
		faults = append(faults, fault{e.Pos, e.Msg})
	}
	return faults
}

// describe returns one problem for all the faults of a package, or none.
func (u *unit) describe(pkg *golist.Package, faults []fault) []string {
	if len(faults) == 0 {
		return nil
	}
	var lines []string
	for _, f := range faults[:min(len(faults), maxFaults)] {
		if f.at.IsValid() {
			f.at.Filename = u.relative(f.at.Filename)
			f.message = f.at.String() + ": " + f.message
		}
		lines = append(lines, f.message)
	}
	if more := len(faults) - maxFaults; more > 0 {
		lines = append(lines, fmt.Sprintf("and %d more", more))
	}
	if isTooNew(u.Env.GOVERSION) {
		lines = append(lines, "if it compiles, the cause is that kafkalint was built with an older Go; "+u.rebuildAdvice())
	}
	return []string{doesNotLoad(pkg.Path, strings.Join(lines, "\n\t"))}
}

func doesNotLoad(path, cause string) string { return "package " + path + " does not load: " + cause }

// distinct sorts problems, and drops those that only repeat the first lines of another: the go command stops at a package's first fault.
func distinct(problems []string) []string {
	slices.Sort(problems)
	var out []string
	for i, problem := range problems {
		if i+1 == len(problems) || !strings.HasPrefix(problems[i+1]+"\n", problem+"\n") {
			out = append(out, problem)
		}
	}
	return out
}

// relative shortens a path, which may have a line and column after it, that is below the working directory.
func (l *loader) relative(path string) string {
	if relative, err := filepath.Rel(l.Dir, path); err == nil && filepath.IsLocal(filepath.Dir(relative)) {
		return relative
	}
	return path
}

// listingProblems returns the faults that the go command's listing shows, with one for all the packages of a module that is missing.
func (u *unit) listingProblems() []string {
	var problems []string
	missing := map[string][]*golist.Package{}
	required := sync.OnceValue(u.query.Required)
	packages, _ := closure(u.roots, nil)
	for _, pkg := range packages {
		if lacksCgo(pkg) {
			problems = append(problems, doesNotLoad(pkg.Path, "it needs cgo, which is off; set CGO_ENABLED=1 (kafkalint runs no C compiler)"))
		}
		if pkg.Error == nil {
			continue
		}
		if module := moduleAtFault(pkg, required()); module != "" {
			missing[module] = append(missing[module], pkg)
		} else {
			problems = append(problems, doesNotLoad(u.listingFault(pkg)))
		}
	}
	for module, packages := range missing {
		_, cause := u.listingFault(packages[0])
		if len(packages) > 1 {
			cause = fmt.Sprintf("%d packages are missing; the first: %s", len(packages), cause)
		}
		problems = append(problems, "module "+module+" does not load: "+cause)
	}
	return problems
}

// moduleAtFault returns the required module for want of which pkg was not found, or "".
func moduleAtFault(pkg *golist.Package, required []string) (found string) {
	if pkg.Dir != "" {
		return ""
	}
	for _, module := range required {
		if strings.HasPrefix(pkg.Error.Err, module+"@") { // one bad go.mod keeps the packages of other modules from being found
			return module
		}
		if strings.HasPrefix(pkg.Path+"/", module+"/") && len(module) > len(found) {
			found = module
		}
	}
	return found
}

// listingFault explains the error of a package, and says in which package it lies.
func (u *unit) listingFault(pkg *golist.Package) (path, cause string) {
	e := pkg.Error
	path, cause = pkg.Path, e.Err
	if e.Pos != "" {
		cause = u.relative(checkout.Absolute(u.query.Dir, e.Pos)) + ": " + cause
	}
	if strings.Contains(e.Err, "import cycle") {
		cause += ": " + strings.Join(e.ImportStack, " imports ")
	} else if n := len(e.ImportStack); n > 0 && e.Pos != "" && e.ImportStack[n-1] != pkg.ImportPath {
		path, _, _ = strings.Cut(e.ImportStack[n-1], " ") // the position is the importer's
		if !strings.Contains(cause, pkg.Path) {
			cause += " (importing " + pkg.Path + ")"
		}
	}
	if len(pkg.Match) > 0 && strings.Contains(cause, " is not in std") {
		return path, "there is no such import path; for a directory, write ./" + pkg.Path
	}
	return path, golist.Advise(cause)
}

// patternProblems reports each pattern that matches only the standard library, as internal/... and cmd/... do,
// or Kafka code only in dependencies. No finding is placed there, so it would always seem clean.
func (u *unit) patternProblems() (problems []string) {
	for _, pattern := range u.query.Patterns {
		matched := slices.DeleteFunc(slices.Clone(u.roots), func(pkg *golist.Package) bool { return !slices.Contains(pkg.Match, pattern.Text) })
		switch {
		case slices.ContainsFunc(matched, (*golist.Package).Own):
		case slices.ContainsFunc(matched, func(pkg *golist.Package) bool { return pkg.Standard }):
			problems = append(problems, "pattern "+pattern.Origin+" matches Go's own packages and none of yours; for a directory, write ./"+pattern.Origin)
		case slices.ContainsFunc(matched, u.reachesClient):
			problems = append(problems, "pattern "+pattern.Origin+" matches only dependencies, in which nothing is reported; run kafkalint in a checkout of their module")
		}
	}
	return problems
}

// lacksCgo reports whether pkg is confluent's client with its cgo files, and so its whole API, left out.
func lacksCgo(pkg *golist.Package) bool {
	return isClient(pkg) && strings.Contains(pkg.Path, "/confluent-kafka-go") && strings.HasSuffix(pkg.Path, "/kafka") &&
		pkg.Dir != "" && len(pkg.CgoFiles) == 0
}

// isTooNew reports whether a version of Go has a language that this build cannot be sure to understand.
func isTooNew(goVersion string) bool {
	goVersion, _, _ = strings.Cut(goVersion, " ") // experiments follow
	own, _, _ := strings.Cut(runtime.Version(), " ")
	return version.IsValid(own) && version.Compare(version.Lang(goVersion), version.Lang(own)) > 0
}

// languageProblems reports code that is written in a newer Go than this build knows. A newer toolchain
// alone does no harm: a declaration of its library that cannot be read gives a type error where it is used.
func (u *unit) languageProblems() []string {
	for _, pkg := range u.members(u.tops...) {
		written := u.Env.GOVERSION // a list of files has no go line
		if pkg.Module != nil {
			written = "go" + pkg.Module.GoVersion
		}
		if isTooNew(written) {
			return []string{fmt.Sprintf("%s is written in %s, which kafkalint, built with %s, may misread; %s",
				cmp.Or(u.moduleOf(pkg).Path, "this code"), version.Lang(written), runtime.Version(), u.rebuildAdvice())}
		}
	}
	return nil
}

func (u *unit) rebuildAdvice() string {
	return "rebuild it with `GOTOOLCHAIN=" + u.Env.GOVERSION + " go install github.com/kafkalint/kafkalint/cmd/kafkalint@latest`"
}

// languageOf returns the version of Go by which to check a module, or "" for the latest known.
func languageOf(module golist.Module) string {
	if v := "go" + module.GoVersion; version.IsValid(v) && !isTooNew(v) {
		return v
	}
	return ""
}

// contain, when deferred, turns a panic into a problem, so that the rest of the run goes on.
func contain(subject string, problems *[]string) {
	if value := recover(); value != nil {
		*problems = append(*problems, fmt.Sprintf("kafkalint crashed on %s: %v%s; please report this at https://github.com/kafkalint/kafkalint/issues",
			subject, value, panicSite()))
	}
}

// panicSite names the innermost function of this module on the stack of a panicking goroutine.
func panicSite() string {
	const depth, skip = 32, 3 // past Callers, this function and contain
	callers := make([]uintptr, depth)
	frames := runtime.CallersFrames(callers[:runtime.Callers(skip, callers)])
	for {
		frame, more := frames.Next()
		if strings.HasPrefix(frame.Function, "github.com/kafkalint/") {
			return fmt.Sprintf(" (in %s, %s:%d)", filepath.Base(frame.Function), filepath.Base(frame.File), frame.Line)
		}
		if !more {
			return ""
		}
	}
}
