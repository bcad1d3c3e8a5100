package cli

import (
	"context"
	"flag"
	"fmt"
	"runtime"
	"runtime/debug"
)

// release is set by the linker in a release build.
var release string

// version is that of a release build, or else the module's as the go command recorded it.
func version() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

func (a *app) versionCommand(*flag.FlagSet) action {
	return func(_ context.Context, args []string) (status, error) {
		if len(args) > 0 {
			return failed, usagef("unexpected argument %q", args[0])
		}
		return clean, a.printVersion()
	}
}

// printVersion includes Go's version, which bounds the Go that can be checked.
func (a *app) printVersion() error {
	return a.print(fmt.Sprintf("kafkalint %s (%s %s/%s)\n", version(), runtime.Version(), runtime.GOOS, runtime.GOARCH))
}
