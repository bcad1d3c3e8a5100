// Only main knows the library's topic, and that another is compacted.
package main

import (
	"context"
	"errors"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/flow/main_completes/chess"
	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodwriter"
)

func main() {
	ctx := context.Background()
	conn := safe.Must(kafka.Dial("tcp", safe.Brokers()[0]))
	safe.Report(conn.CreateTopics(kafka.TopicConfig{Topic: "chess.ratings", NumPartitions: 6, ConfigEntries: []kafka.ConfigEntry{{ConfigName: "cleanup.policy", ConfigValue: "compact"}}}))
	club := chess.Club{Fees: goodwriter.New("chess.invoices"), Games: goodwriter.New("chess.games"), Shared: goodwriter.New("")}
	for _, line := range safe.Lines() {
		safe.Report(errors.Join(club.Charge(ctx, line.Body), club.Play(ctx, line.Body), club.Rate(ctx, line.Body)))
	}
}
