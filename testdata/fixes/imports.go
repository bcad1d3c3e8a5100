//go:build archives

// Package fixes keeps in go.mod what only the archives import.
package fixes

import _ "github.com/spf13/cobra"
