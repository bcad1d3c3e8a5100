// Package vet makes a go/analysis command safe to use with the cache of go vet.
package vet

import (
	"encoding/json"
	"fmt"
	"go/build"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/kafkalint/kafkalint/internal/driver"
	"github.com/kafkalint/kafkalint/internal/load/binaryid"
)

// IsCalling reports whether the arguments are those of go vet or go fix.
func IsCalling(args []string) bool {
	return len(args) == 1 && (args[0] == "-V=full" || args[0] == "-flags") || len(args) > 0 && filepath.Base(args[len(args)-1]) == "vet.cfg"
}

// Prepare answers go vet's question for the tool's version and exits, or else adjusts os.Args for the driver that follows.
func Prepare() {
	args := os.Args[1:]
	if !IsCalling(args) || args[0] == "-flags" {
		return
	}
	var err error
	if args[0] == "-V=full" {
		if err = printVersion(); err == nil {
			os.Exit(0)
		}
	} else if !slices.ContainsFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "-fix") }) {
		err = reportDependency(&os.Args[len(os.Args)-1])
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "kafkalint:", err)
		os.Exit(2)
	}
}

// printVersion gives go vet the key for its cache. All that findings depend on
// besides the packages must be in it, and this is also the one step whose
// failure go vet does not forget, so the configuration is validated here.
func printVersion() error {
	executable, err := binaryid.Get()
	if err != nil {
		return err
	}
	dir, err := os.Getwd()
	if err != nil {
		return err
	}
	key, err := driver.CacheKey(dir, executable)
	if err != nil {
		return err
	}
	_, err = fmt.Printf("%s version devel buildID=%s\n", strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe"), key)
	return err
}

// reportDependency has one of the user's packages checked in full even when it is only
// imported. The cache does not tell the two cases apart, so an empty result for an
// import would later pass for that of the package. A package with tests has a separate entry.
func reportDependency(file *string) error {
	data, err := os.ReadFile(*file)
	if err != nil {
		return err
	}
	var unit unitchecker.Config
	if err := json.Unmarshal(data, &unit); err != nil {
		return err
	}
	if !unit.VetxOnly || unit.ModulePath == "" || unit.ModuleVersion != "" || strings.Contains(unit.ID, " [") {
		return nil
	}
	if pkg, err := build.ImportDir(unit.Dir, 0); err == nil && len(pkg.TestGoFiles) > 0 {
		return nil
	}
	unit.VetxOnly = false
	if data, err = json.Marshal(unit); err != nil {
		return err
	}
	*file = filepath.Join(filepath.Dir(*file), "kafkalint.cfg")
	return os.WriteFile(*file, data, 0o666)
}
