// A library's field is named for orders, but the value that main gives it outranks the name.
package main

import (
	"context"

	"example.com/fixtures/src/flow/main_names_topic/gauge"
	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
)

func main() {
	meter := gauge.Meter{OrderTopic: "cafe.order-metrics", Client: goodfranz.New()}
	for _, line := range safe.Lines() {
		safe.Report(meter.Count(context.Background(), line.Body))
	}
}
