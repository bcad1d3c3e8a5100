// Each event names its own key, behind an interface or a type parameter.
package main

import "example.com/fixtures/src/safe"

type hour struct{}

func (hour) Key() string { return "hour" }

type curfew struct{}

func (curfew) Key() string { return "curfew" }

type wedding struct{ couple string }

func (w wedding) Key() string { return w.couple }

func main() {
	for _, line := range safe.Lines() {
		chime(hour{}) // want "hotkey: steeple.chimes"
		chime(wedding{line.ID})
		toll(curfew{}) // want "hotkey: steeple.tolls"
		toll(wedding{line.ID})
	}
}
