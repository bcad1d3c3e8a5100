//go:build !unix

package main

import "os"

// peakBytes is zero where the system does not tell.
func peakBytes(*os.ProcessState) int64 { return 0 }
