package metamorphic

// Each client has a sound program, and seeds that differ from it in a part or two.

func saramaSeeds() []*seed {
	partitioner := func(value string) part {
		return let("partitioner", "@sarama.PartitionerConstructor", "@sarama.PartitionerConstructor("+value+")")
	}
	key := func(value string) part { return let("key", "@sarama.Encoder", "@sarama.Encoder("+value+")") }
	message := func(fields string) part {
		return let("message", "*@sarama.ProducerMessage", "&@sarama.ProducerMessage{Topic: $topic, Value: @sarama.StringEncoder($id), "+fields+"}")
	}
	sound := func() *seed {
		return &seed{
			before: []part{
				orders, partitioner("@sarama.NewMurmur2Partitioner"), let("exactly", "bool", "true"),
				let("config", "*@sarama.Config", "@sarama.NewConfig()"),
				do("routing", "$config.Producer.Partitioner = $partitioner"),
				do("idempotence", "$config.Producer.Idempotent = $exactly"),
				do("prerequisites", "$config.Producer.RequiredAcks = @sarama.WaitForAll\n$config.Net.MaxOpenRequests = 1"),
				do("successes", "$config.Producer.Return.Successes = true"),
				build("producer", "@sarama.SyncProducer", `@sarama.NewSyncProducer([]string{"broker:9092"}, $config)`),
			},
			perMessage: []part{key("@sarama.StringEncoder($id)"), message("Key: $key"), try("send", "_, _, err := $producer.SendMessage($message)")},
			after:      []part{try("close", "err := $producer.Close()")},
		}
	}
	async := func() *seed {
		return sound().with(without("successes"), do("send", "$producer.Input() <- $message"),
			build("producer", "@sarama.AsyncProducer", `@sarama.NewAsyncProducer([]string{"broker:9092"}, $config)`))
	}
	drained := async()
	drained.before = append(drained.before, do("drain", "go func() { for err := range $producer.Errors() { @log.Print(err) } }()"))
	return []*seed{
		sound().named("sarama/sound", ""),
		drained.named("sarama/async", ""),
		async().named("sarama/unread errors", "asyncerr"),
		sound().with(without("key"), message("")).named("sarama/omitted key", "nokey"),
		sound().with(key("nil"), flagTopic).named("sarama/nil key", "nokey"),
		sound().with(key(`@sarama.StringEncoder("")`)).named("sarama/empty key", "hotkey"),
		sound().with(partitioner("@sarama.NewRandomPartitioner"), let("exactly", "bool", "false")).named("sarama/random", "idempotence roundrobin"),
		sound().with(without("prerequisites")).named("sarama/no prerequisites", "badconfig"),
		sound().with(message("Key: $key, Partition: 3")).named("sarama/ignored partition", "partition"),
		sound().with(partitioner("@sarama.NewCustomHashPartitioner(@crc32.NewIEEE)")).named("sarama/custom hash", "customhash"),
		sound().rebuilding().named("sarama/rebuilt", "shortlived"),
		sound().ahead("config",
			build("admin", "@sarama.ClusterAdmin", `@sarama.NewClusterAdmin([]string{"broker:9092"}, nil)`),
			try("grow", "err := $admin.CreatePartitions($topic, 24, nil, false)"),
		).named("sarama/grown", "repartition"),
	}
}

func franzSeeds() []*seed {
	option := func(value string) part { return let("option", "@kgo.Opt", "@kgo.Opt("+value+")") }
	sound := func() *seed {
		return &seed{
			before: []part{
				orders, option(`@kgo.ClientID("shop")`),
				let("basics", "[]@kgo.Opt", `[]@kgo.Opt{@kgo.SeedBrokers("broker:9092"), @kgo.DefaultProduceTopic($topic)}`),
				let("config", "[]@kgo.Opt", "append($basics, $option)"),
				build("producer", "*@kgo.Client", "@kgo.NewClient($config...)"),
			},
			perMessage: []part{
				realKey, let("message", "*@kgo.Record", "&@kgo.Record{Key: $key, Value: []byte($id)}"),
				try("send", "err := $producer.ProduceSync(@context.Background(), $message).FirstErr()"),
			},
			after: []part{try("flush", "err := $producer.Flush(@context.Background())"), do("close", "$producer.Close()")},
		}
	}
	async := do("send", "$producer.Produce(@context.Background(), $message, func(_ *@kgo.Record, err error) { if err != nil { @log.Print(err) } })")
	mixed := sound().ahead("option", let("writer", "*@kafka.Writer", soundWriter("&@kafka.Hash{}")))
	mixed.perMessage = append(mixed.perMessage, try("copy", "err := $writer.WriteMessages(@context.Background(), @kafka.Message{Key: $key})"))
	return []*seed{
		sound().named("franz/sound", ""),
		sound().with(async).named("franz/async", ""),
		sound().with(nilKey, widgets).named("franz/keyless, unordered", ""),
		sound().with(constantKey).sendingOnce().named("franz/one message", ""),
		sound().with(freshKey).named("franz/fresh key", "nokey"),
		sound().with(topicAsKey).named("franz/topic as key", "hotkey"),
		sound().with(async, without("flush")).named("franz/unflushed", "asyncerr"),
		sound().with(option("@kgo.RecordPartitioner(@kgo.RoundRobinPartitioner())")).named("franz/round robin", "roundrobin"),
		sound().with(option("@kgo.DisableIdempotentWrite()"), nilKey, envTopic).named("franz/not idempotent", "idempotence nokey"),
		sound().with(option("@kgo.RequiredAcks(@kgo.LeaderAck())")).named("franz/leader ack", "badconfig"),
		sound().with(option("@kgo.RecordPartitioner(@kgo.StickyKeyPartitioner($hasher))")).
			ahead("option", let("hasher", "@kgo.PartitionerHasher", "@kgo.KafkaHasher(@crc32.ChecksumIEEE)")).named("franz/custom hash", "customhash"),
		mixed.named("franz/beside kafka-go", "mixedhash"),
	}
}

func soundWriter(balancer string) string {
	return `&@kafka.Writer{Addr: @kafka.TCP("broker:9092"), Topic: $topic, RequiredAcks: @kafka.RequireAll, MaxAttempts: 1, BatchSize: 1, Balancer: ` + balancer + "}"
}

func kafkaGoSeeds() []*seed {
	balancer := func(value string) part { return let("balancer", "@kafka.Balancer", "@kafka.Balancer("+value+")") }
	writer := func(value string) part { return let("producer", "*@kafka.Writer", value) }
	message := func(fields string) part {
		return let("message", "@kafka.Message", "@kafka.Message{Key: $key, Value: []byte($id), "+fields+"}")
	}
	sound := func() *seed {
		return &seed{
			before:     []part{orders, balancer("@kafka.Murmur2Balancer{}"), writer(soundWriter("$balancer"))},
			perMessage: []part{realKey, message(""), try("send", "err := $producer.WriteMessages(@context.Background(), $message)")},
			after:      []part{try("close", "err := $producer.Close()")},
		}
	}
	adjusted := func(setting string) *seed {
		s := sound()
		s.before = append(s.before, do("setting", setting))
		return s
	}
	bySum := `type BySum struct{}
func (BySum) Balance(m @kafka.Message, partitions ...int) int {
	sum := 0
	for _, b := range m.Key { sum += int(b) }
	return partitions[sum%len(partitions)]
}`
	return []*seed{
		sound().named("kafka-go/sound", ""),
		adjusted("$producer.Balancer = &@kafka.Hash{}").with(balancer("&@kafka.LeastBytes{}")).named("kafka-go/overwritten", ""),
		sound().with(without("balancer"), writer(`&@kafka.Writer{Addr: @kafka.TCP("broker:9092"), Topic: $topic, BatchSize: 1}`)).named("kafka-go/defaults", "acks roundrobin"),
		sound().with(nilKey).named("kafka-go/nil key", "nokey"),
		sound().with(constantKey, widgets).named("kafka-go/constant key", "hotkey"),
		sound().with(message("Topic: $topic")).named("kafka-go/two topics", "badconfig"),
		sound().with(balancer("@base.BySum{}")).declaring(bySum).named("kafka-go/custom hash", "customhash"),
		adjusted("$producer.Async = true").named("kafka-go/async", "asyncerr"),
		sound().rebuilding().named("kafka-go/rebuilt", "shortlived"),
		sound().with(writer("@kafka.NewWriter($config)")).
			ahead("producer", let("config", "@kafka.WriterConfig", `@kafka.WriterConfig{Brokers: []string{"broker:9092"}, Topic: $topic, Balancer: $balancer, MaxAttempts: 5, BatchSize: 1}`)).
			named("kafka-go/retries", "idempotence"),
	}
}

func confluentSeeds() []*seed {
	setting := func(name, value string) part {
		return try("setting", `err := $config.SetKey("`+name+`", `+value+")")
	}
	address := func(fields string) part {
		return let("address", "@confluent.TopicPartition", "@confluent.TopicPartition{Topic: &$topic, "+fields+"}")
	}
	sound := func() *seed {
		return &seed{
			before: []part{
				orders, let("partitioner", "string", `"murmur2_random"`),
				let("config", "*@confluent.ConfigMap", `&@confluent.ConfigMap{"bootstrap.servers": "broker:9092", "partitioner": $partitioner}`),
				setting("enable.idempotence", "true"),
				build("producer", "*@confluent.Producer", "@confluent.NewProducer($config)"),
				do("drain", `go func() {
					for event := range $producer.Events() {
						if m, ok := event.(*@confluent.Message); ok && m.TopicPartition.Error != nil { @log.Print(m.TopicPartition.Error) }
					}
				}()`),
			},
			perMessage: []part{
				realKey, address("Partition: @confluent.PartitionAny"),
				let("message", "*@confluent.Message", "&@confluent.Message{TopicPartition: $address, Key: $key, Value: []byte($id)}"),
				try("send", "err := $producer.Produce($message, nil)"),
			},
			after: []part{do("flush", "$producer.Flush(5000)"), do("close", "$producer.Close()")},
		}
	}
	return []*seed{
		sound().named("confluent/sound", ""),
		sound().with(without("setting"), topic("metrics"), nilKey).named("confluent/lossy", ""),
		sound().with(without("setting"), nilKey).named("confluent/defaults", "idempotence nokey"),
		sound().with(setting("acks", `"0"`)).named("confluent/no acks", "acks idempotence"),
		sound().with(let("partitioner", "string", `"random"`)).named("confluent/random", "roundrobin"),
		sound().with(let("partitioner", "string", `"roundrobin"`)).named("confluent/unknown partitioner", "badconfig"),
		sound().with(address("")).named("confluent/partition zero", "partition"),
		sound().with(without("drain")).named("confluent/unread reports", "asyncerr"),
		sound().with(constantKey).named("confluent/constant key", "hotkey"),
	}
}
