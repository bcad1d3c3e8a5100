package main

func trim(b bus, bolt string) { b.send("loom.trims", routed(bolt)) }
