// Package safe holds what these fixtures share. It has no finding.
package safe

import (
	"bufio"
	"log"
	"os"
	"strings"
)

// Brokers returns the addresses of the cluster.
func Brokers() []string { return strings.Split(os.Getenv("KAFKA_BROKERS"), ",") }

// Must returns v, or ends the program.
func Must[T any](v T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return v
}

// Report logs a failure.
func Report(err error) {
	if err != nil {
		log.Print(err)
	}
}

// Line is one line of standard input: an entity's ID and its payload.
type Line struct{ ID, Text string }

// Lines reads standard input.
func Lines() []Line {
	var lines []Line
	for in := bufio.NewScanner(os.Stdin); in.Scan(); {
		id, text, _ := strings.Cut(in.Text(), " ")
		lines = append(lines, Line{id, text})
	}
	return lines
}
