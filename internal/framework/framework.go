// Package framework holds the few facts about messaging frameworks that their source does not give: what they are
// called, and how their own manuals would have a fault put right. The flow follows them like any other wrapper.
package framework

import (
	"slices"
	"strings"

	"github.com/kafkalint/kafkalint/internal/ir"
)

// Framework is a library that sends with a client.
type Framework struct {
	Name  string
	Paths []string // of its drivers, with the packages below them
	// Config is appended to a client's advice, to say where the framework takes the setting.
	Config string
	// Partitioner takes the place of Config in advice about the partitioner, if it is set.
	Partitioner string
	// Key says how to give a message a key, which takes the place of its %s.
	Key string
	// KeyedOnce means that one change to the producer keys all its messages.
	KeyedOnce bool
	// Promises names the methods whose first result is the only way to hear of a failure, and Await says how to.
	Promises []string
	Await    string
	// Attribute, if set, is a second way to a key.
	Attribute *Attribute
}

// Attribute is a named attribute of an event that becomes its message's key. The code that copies it is too general
// to follow, so the flow only asks whether anything in the program can set it.
type Attribute struct {
	Name    string
	Maker   ir.Ref   // returns an event that has none
	Setters []string // the functions and methods that set the one which their first argument names or holds
	Field   ir.Ref   // holds them all
	Owner   string   // the type that has that field
	Copier  string   // the driver's function that takes the event as its second argument, and changes nothing else that matters
}

var all = []*Framework{
	{
		Name: "Watermill", Paths: []string{"github.com/ThreeDotsLabs/watermill-kafka"},
		Config: "in the config given as OverwriteSaramaConfig",
		Key:    "use a Marshaler from kafka.NewWithPartitioningMarshaler that returns %s", KeyedOnce: true,
	},
	{
		Name: "goka", Paths: []string{"github.com/lovoo/goka"},
		Config:      "in the config given to goka.ReplaceGlobalConfig or goka.ProducerBuilderWithConfig",
		Partitioner: "in a ProducerBuilder of your own (goka's builders overwrite it)",
		Key:         "pass %s as the key",
		Promises:    []string{"Emitter.Emit", "Emitter.EmitWithHeaders"}, Await: "handle the error in the promise's Then, or use EmitSync",
	},
	{
		Name: "kq", Paths: []string{"github.com/zeromicro/go-queue/kq"},
		Partitioner: "through kq.WithBalancer",
		Key:         "use PushWithKey with %s",
	},
	{
		Name: "CloudEvents", Paths: []string{"github.com/cloudevents/sdk-go/protocol/kafka_sarama"},
		Key: "set the event's partitionkey extension to %s, or pass it with kafka_sarama.WithMessageKey",
		Attribute: &Attribute{
			Name: "partitionkey", Maker: ir.Ref{Pkg: "github.com/cloudevents/sdk-go/v2/event", Name: "New"},
			Setters: []string{"SetExtension", "AddExtension", "UnmarshalJSON"}, Copier: "WriteProducerMessage",
			Field: ir.Ref{Pkg: "github.com/cloudevents/sdk-go/v2/event", Name: "Context"}, Owner: "Event",
		},
	},
	{
		Name: "CloudEvents", Paths: []string{"github.com/cloudevents/sdk-go/protocol/kafka_confluent"},
		Key: "pass %s with kafka_confluent.WithMessageKey",
	},
	{
		Name: "gocloud", Paths: []string{"gocloud.dev/pubsub/kafkapubsub"},
		Config: "in the config given to kafkapubsub.OpenTopic or to a URLOpener",
		Key:    "put %s in the Metadata entry that the topic's KeyName (key_name in a URL) names",
	},
	{
		Name: "go-micro", Paths: []string{"github.com/go-micro/plugins"},
		Config: "in the config given to kafka.BrokerConfig",
	},
	{
		Name: "kratos-transport", Paths: []string{"github.com/tx7do/kratos-transport"},
		Config: "through kafka.WithWriterConfig, with a short BatchTimeout",
		Key:    "set the message's Key to %s",
	},
}

// Name returns the name of the framework that a package is the driver of, or else the package's import path.
func Name(pkg string) string {
	if f := Of(pkg); f != nil {
		return f.Name
	}
	return pkg
}

// IsCarrier reports whether a package is one that a framework's messages depend on, although nothing in its shape says so.
func IsCarrier(pkg string) bool { return pkg == "gocloud.dev/internal/openurl" } // it picks the driver for a URL

// Of returns the framework that a package is the driver of, or nil.
func Of(pkg string) *Framework {
	for _, f := range all {
		if slices.ContainsFunc(f.Paths, func(path string) bool { return strings.HasPrefix(pkg+"/", path+"/") }) {
			return f
		}
	}
	return nil
}
