// Package housekeeper creates the topics that a framework needs for itself.
package housekeeper

import "github.com/segmentio/kafka-go"

func Ensure(conn *kafka.Conn, topic string) error {
	return conn.CreateTopics(kafka.TopicConfig{Topic: topic})
}
