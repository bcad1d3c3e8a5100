package model

import "github.com/kafkalint/kafkalint/internal/source"

// Acks is how many replicas must confirm a write.
type Acks string

// The levels of acknowledgement.
const (
	AcksNone   Acks = "none"
	AcksLeader Acks = "leader"
	AcksAll    Acks = "all"
)

// Producer is one construction of a client that produces. A wrapper that is
// built twice gives two producers with the same At.
type Producer struct {
	At      source.Position   // the constructor call or literal
	Callers []source.Position // the calls in the user's code that lead to At, innermost first
	Config  source.Position   // where its configuration object is made, if it has one
	Client  string            // sarama, franz-go, kafka-go or confluent
	Version string            // of the client's module; empty if unknown

	Wrapper *Wrapper // that makes it; nil if the user does

	Partitioner Setting[Partitioner]
	Idempotent  Setting[bool]
	Retries     Setting[bool]
	Acks        Setting[Acks]
	// Lingers means that a send blocks until a batch of the default size has filled, or the default second has passed.
	Lingers Setting[bool]

	Transactional bool
	NoIdempotence bool // the client cannot be made idempotent
	Reorders      bool // retries without idempotence can also reorder, in this version and configuration
	KeepsOrder    bool // they certainly cannot; neither holds if that is not known
	// SharesConnections means that its connections may belong to a pool that outlives it.
	SharesConnections bool

	// Options has an entry for each value of the settings that fixes change or depend on.
	Options []Option

	Rejections []Rejection
	Results    Results

	// PerMessage is the loop or request handler that builds the producer anew for each message, if any.
	PerMessage *Repeat

	// Idle means that nothing is sent with it, and no code outside the program can get at it.
	Idle bool
	// Open means that a caller outside the program could still change what is known here.
	Open bool
	// Dormant means that no entry point of the program leads here.
	Dormant bool
}

// Place returns where the user makes the producer: At, or their call of the dependency that has it.
func (p *Producer) Place() source.Position {
	if p.At.Class == source.Dependency && len(p.Callers) > 0 {
		return p.Callers[0]
	}
	return p.At
}

// DefaultPlace returns where the user can override a default of the client's. That is their call of a
// dependency if they made the configuration that they hand it, and otherwise At.
func (p *Producer) DefaultPlace() source.Position {
	if p.Config.Editable() {
		return p.Place()
	}
	return p.At
}

// Option is one value of a setting, under the client's own name for it.
type Option struct {
	Name  string
	Sound Choice[bool] // whether a fix can leave it as it is
}

// Option returns the values of one of Options.
func (p *Producer) Option(name string) Setting[bool] {
	var choices Setting[bool]
	for _, o := range p.Options {
		if o.Name == name {
			choices = append(choices, o.Sound)
		}
	}
	return choices
}

// Rejection is a combination of settings that the client refuses.
type Rejection struct {
	At      source.Position // the conflicting setting
	Other   source.Position // what it conflicts with, if that is written anywhere
	Problem string          // what is wrong and what the client then does
	Advice  string
	Remedy  Remedy // empty if no edit is safe
}

// Repeat is code that runs once for each item or request.
type Repeat struct {
	At      source.Position
	Handler string // the request handler's name; empty for a loop
}

// Remedy is a change that a rule can ask a client to describe and to make.
type Remedy string

// The remedies.
const (
	EnableIdempotence Remedy = "enable-idempotence"
	RepairIdempotence Remedy = "repair-idempotence" // a client has advice for it only in versions whose idempotence is unsound
	RouteByKey        Remedy = "route-by-key"
	RequireAcks       Remedy = "require-acks"
	AnyPartition      Remedy = "any-partition"
	HonourPartition   Remedy = "honour-partition"
	ReturnSuccesses   Remedy = "return-successes"
	UseMurmur2        Remedy = "use-murmur2"
)
