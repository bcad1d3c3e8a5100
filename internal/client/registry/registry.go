// Package registry lists the clients that kafkalint knows.
package registry

import "strings"

// Owns reports whether the package belongs to a client library. Such a package
// is never summarised: its meaning is built in.
func Owns(path string) bool {
	for _, m := range []string{"github.com/IBM/sarama", "github.com/Shopify/sarama", "github.com/twmb/franz-go", "github.com/segmentio/kafka-go", "github.com/confluentinc/confluent-kafka-go", "gopkg.in/confluentinc/confluent-kafka-go.v1"} {
		if rest, ok := strings.CutPrefix(path, m); ok && (rest == "" || rest[0] == '/') && !strings.Contains(rest, "/example") {
			return true
		}
	}
	return false
}

// CConstant returns the value of a C constant that a client exports to Go, for loaders that do not run cgo.
func CConstant(name string) (int, bool) {
	return -1, name == "RD_KAFKA_PARTITION_UA"
}
