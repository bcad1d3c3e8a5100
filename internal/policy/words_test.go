package policy

import "testing"

func TestWords(t *testing.T) {
	for meaning, examples := range map[Meaning]map[string]string{
		OrderSensitive: {
			"orders": "order", "*.orders": "order", "cfg.OrdersTopic": "order", "KAFKA_PAYMENT_TOPIC": "payment",
			"CDCTopic": "cdc", "inventories": "inventory", "outboxes": "outbox", "profile.updated": "updated",
			"ChangeLogTopic": "changelog", "v2Invoices": "invoice", "orderIDs": "order", "stock-trades": "trade",
			"users": "user", "statuses": "status", "device-state": "device", "prod.users.v1": "user",
			"KafkaUserTopicName": "user", "cfg.UsersTopic": "user", "acme.user.v1.events": "user", "update_product": "product",
			"payments.transaction-log": "payment", "order_event_logs": "order", "user-change-log": "user", "ledger.commit.log": "ledger",
			"user.email.changed": "changed", "notification-outbox": "outbox", "cdc.click_counts": "cdc",
		},
		Lossy: {
			"order-metrics": "metric", "orders.DLQ": "dlq", "deadLetter": "dead-letter", "payments-dead-letters": "dead-letter",
			"DEADLETTER": "dead-letter", "SMSTopic": "sms", "analytics": "analytics", "test.orders": "test", "DLQs": "dlq",
			"log-transactions": "log", "transaction-log-metrics": "metric", "email.updated.dlq": "dlq", "test.outbox": "test", "cdc-dead-letter": "dead-letter",
		},
		Neutral: {
			"": "", "*": "", "events": "", "stock-photos": "", "user-agents": "", "job-status": "", "user-login-events": "",
			"borders": "", "catalog": "", "reorder": "", "cartes": "", "kafka-topic": "", "dead-ends": "", "event-log": "", "заказы": "",
		},
	} {
		for name, word := range examples {
			if gotMeaning, gotWord := Words(name); gotMeaning != meaning || gotWord != word {
				t.Errorf("Words(%q) = %d, %q; want %d, %q", name, gotMeaning, gotWord, meaning, word)
			}
		}
	}
}

func TestNamesRelay(t *testing.T) {
	for name, want := range map[string]bool{
		"OutboxRelay": true, "pgoutbox": true, "runSagas": true, "CDCStreamer": true, "internal/cdc": true,
		"Publisher": false, "sagacity": false, "abcdcba": false, "OrderService": false,
	} {
		if NamesRelay(name) != want {
			t.Errorf("NamesRelay(%q) is not %t", name, want)
		}
	}
}
