package main

import "log"

var byName = map[string]func(topic, id string){
	"north":  north,
	"south":  south,
	"east":   east,
	"west":   west,
	"up":     up,
	"down":   down,
	"left":   left,
	"right":  right,
	"in":     in,
	"out":    out,
	"over":   over,
	"under":  under,
	"near":   near,
	"far":    far,
	"high":   high,
	"low":    low,
	"fast":   fast,
	"slow":   slow,
	"hot":    hot,
	"cold":   cold,
	"wet":    wet,
	"dry":    dry,
	"open":   open,
	"shut":   shut,
	"order":  order,
	"refund": refund,
}

func steps() []func(id string) {
	return []func(string){
		say("north"), say("south"), say("east"), say("west"), say("up"), say("down"),
		say("left"), say("right"), say("in"), say("out"), say("over"), say("under"),
		say("near"), say("far"), say("high"), say("low"), say("fast"), say("slow"),
		say("hot"), say("cold"), say("wet"), say("dry"), say("open"), say("shut"),
		book, pay,
	}
}

func say(word string) func(string) { return func(id string) { log.Print(id, word) } }

func north(_, id string) { log.Print(id, " goes north") }
func south(_, id string) { log.Print(id, " goes south") }
func east(_, id string)  { log.Print(id, " goes east") }
func west(_, id string)  { log.Print(id, " goes west") }
func up(_, id string)    { log.Print(id, " goes up") }
func down(_, id string)  { log.Print(id, " goes down") }
func left(_, id string)  { log.Print(id, " goes left") }
func right(_, id string) { log.Print(id, " goes right") }
func in(_, id string)    { log.Print(id, " goes in") }
func out(_, id string)   { log.Print(id, " goes out") }
func over(_, id string)  { log.Print(id, " goes over") }
func under(_, id string) { log.Print(id, " goes under") }
func near(_, id string)  { log.Print(id, " goes near") }
func far(_, id string)   { log.Print(id, " goes far") }
func high(_, id string)  { log.Print(id, " goes high") }
func low(_, id string)   { log.Print(id, " goes low") }
func fast(_, id string)  { log.Print(id, " goes fast") }
func slow(_, id string)  { log.Print(id, " goes slow") }
func hot(_, id string)   { log.Print(id, " goes hot") }
func cold(_, id string)  { log.Print(id, " goes cold") }
func wet(_, id string)   { log.Print(id, " goes wet") }
func dry(_, id string)   { log.Print(id, " goes dry") }
func open(_, id string)  { log.Print(id, " goes open") }
func shut(_, id string)  { log.Print(id, " goes shut") }
