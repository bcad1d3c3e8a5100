package main

import "example.com/fixtures/src/safe"

func later(task func() error) error {
	go func() { safe.Report(task()) }()
	return nil
}
