package known

// libraries is the table. A path that ends in "/..." covers the packages below it.
var libraries = []struct {
	paths string // separated by spaces
	facts []fact
}{
	// The standard library.
	{"os", []fact{{names: "Exit", traits: Exits}, {names: "Getenv LookupEnv", traits: Environment}, {names: "Args Stdin", traits: Inputs}}},
	{"os io/fs io/ioutil embed github.com/spf13/afero", []fact{{names: "Open OpenFile ReadFile", traits: Files}}},
	{"os os/user net runtime/debug", []fact{{names: "Environ Current Interfaces InterfaceAddrs Interface.Addrs ReadBuildInfo", traits: Describes}}},
	{"runtime", []fact{{names: "Goexit", traits: Exits}}},
	{"errors github.com/pkg/errors", []fact{{traits: Pure}, {names: "As", except: Pure}, {names: "New Errorf", traits: NonNil}}},
	{"fmt", []fact{
		{traits: Pure}, {names: "Scan* Sscan* Fscan*", except: Pure},
		{names: "Print* Fprint*", traits: Observes}, {names: "Errorf", traits: Observes | NonNil}, {names: "Append*", traits: Reshapes | Aliases},
	}},
	{"math math/bits unicode unicode/utf8 path path/filepath net/url", []fact{{traits: Pure}}},
	{"path/filepath", []fact{{names: "Glob", traits: Inputs}}},
	{"regexp", []fact{{names: "Compile MustCompile Find* ReplaceAll ReplaceAllString Split", traits: Pure}}},
	{"strconv", []fact{{traits: Pure}, {names: "Append*", traits: Reshapes | Aliases}}},
	{"strings bytes", []fact{{traits: Pure}, {names: "Builder.String Buffer.String Buffer.Bytes", traits: Gathers}}},
	{"bytes", []fact{
		{names: "Buffer NewBuffer*", traits: Buffers}, {names: "Buffer.Bytes", traits: Views}, {names: "Buffer.Reset", traits: Empties}, {names: "Trim* Cut*", traits: Aliases},
	}},
	{"hash", []fact{{names: "Sum*", traits: Gathers}}},
	{"bufio", []fact{
		{names: "Scanner Reader NewScanner NewReader*", traits: Buffers}, {names: "Scanner.Scan Reader.ReadString Reader.ReadBytes", traits: Streams},
		{names: "Scanner.Scan", traits: Advances}, {names: "Scanner.Bytes", traits: Views},
		{names: "Reader.ReadLine Reader.ReadSlice", traits: Streams | Advances | Views},
	}},
	{"io os net bufio", []fact{{names: "Read ReadFull UDPConn.ReadFrom* PacketConn.ReadFrom", traits: Loads}}},
	{"slices", []fact{{names: "Contains* Index* Equal* Max* Min* BinarySearch*", traits: Pure}, {names: "Sort SortFunc SortStableFunc Reverse", traits: Sorts}}},
	{"sort", []fact{{names: "Slice SliceStable Strings Ints", traits: Sorts}}},
	{"time", []fact{
		{traits: Pure}, {names: "AfterFunc", except: Pure}, {names: "Sleep", traits: Blocks | Sleeps},
		{names: "Now", traits: Clock}, {names: "Time.String Time.Unix* Time.UTC Time.Local Time.Marshal* Time.Nanosecond", traits: Reshapes},
	}},
	{"math/rand crypto/rand golang.org/x/exp/rand", []fact{{names: "Int* Uint* Float* Text N Perm Read", traits: Random}}},
	{"sync", []fact{
		{traits: Keeps}, {names: "Wait WaitGroup Cond", traits: Blocks}, {names: "Done Signal Broadcast", traits: Wakes},
		{names: "WaitGroup.Go", traits: Spawns}, {names: "Lock", traits: Locks}, {names: "Unlock", traits: Unlocks},
		{names: "Map.LoadOrStore", traits: Marks}, {names: "Pool.Get", traits: Buffers | Gathers}, {names: "Pool.Put", traits: Releases},
	}},
	{"sync/atomic go.uber.org/atomic", []fact{{names: "Add* Inc", traits: Counts}, {names: "Load*", traits: Pure}}},
	{"context container/list container/ring", []fact{{traits: Keeps}}},
	{"reflect", []fact{{traits: Decodes}, {names: "DeepEqual TypeOf", traits: Pure, except: Decodes}, {names: "Type.Name Type.String", traits: Describes}}},
	{"encoding/hex encoding/base32 encoding/base64", []fact{{names: "EncodeToString AppendEncode", traits: Pure | Reshapes}, {names: "Encode Decode", traits: Fills}}},
	{"encoding/binary", []fact{{names: "Append*", traits: Pure | Reshapes | Aliases}, {names: "Put*", traits: Fills}}},
	{"net/http", []fact{{names: "ListenAndServe* Serve ServeTLS", traits: Blocks}, {names: "Request ResponseWriter", traits: Request}}},
	{"flag github.com/spf13/pflag", []fact{{traits: Flags}, {names: "Arg", traits: Inputs}}},

	// Logs and metrics.
	{"log github.com/sirupsen/logrus go.uber.org/zap k8s.io/klog github.com/golang/glog", []fact{
		{traits: Observes}, {names: "Fatal* Panic Panicf Panicln Panicw", traits: Exits},
	}},
	{"log/slog expvar golang.org/x/exp/slog github.com/rs/zerolog/... github.com/go-logr/logr github.com/hashicorp/go-hclog " +
		"github.com/go-kit/log/... github.com/go-kit/kit/log/... github.com/prometheus/client_golang/... github.com/rcrowley/go-metrics " +
		"github.com/armon/go-metrics github.com/hashicorp/go-metrics github.com/DataDog/datadog-go/... " +
		"go.opentelemetry.io/otel/metric go.opentelemetry.io/otel/attribute", []fact{{traits: Observes}}},
	{"go.opentelemetry.io/otel", []fact{{names: "Meter", traits: Observes}}},

	// Encodings and configuration.
	{"encoding/json encoding/xml encoding/gob gopkg.in/yaml go.yaml.in/yaml sigs.k8s.io/yaml github.com/ghodss/yaml github.com/goccy/go-yaml " +
		"github.com/goccy/go-json github.com/json-iterator/go github.com/bytedance/sonic github.com/mailru/easyjson " +
		"github.com/BurntSushi/toml github.com/pelletier/go-toml github.com/vmihailenco/msgpack github.com/hamba/avro " +
		"google.golang.org/protobuf/proto google.golang.org/protobuf/encoding/protojson github.com/golang/protobuf/proto github.com/gogo/protobuf/proto",
		[]fact{{names: "Marshal* Encode Size", traits: Pure}, {names: "Unmarshal* Decode*", traits: Decodes}}},
	{"encoding/json encoding/xml encoding/gob", []fact{{names: "Decoder NewDecoder", traits: Buffers}, {names: "Decoder.Decode", traits: Streams}}},
	{"encoding/csv", []fact{{names: "Reader NewReader", traits: Buffers}, {names: "Reader.Read", traits: Streams}}},
	{"github.com/mitchellh/mapstructure github.com/go-viper/mapstructure dario.cat/mergo github.com/imdario/mergo github.com/jinzhu/copier",
		[]fact{{traits: Decodes}}},
	{"github.com/kelseyhightower/envconfig github.com/caarlos0/env github.com/sethvargo/go-envconfig github.com/ilyakaznacheev/cleanenv",
		[]fact{{traits: Decodes | Configures}}},
	{"github.com/joho/godotenv github.com/subosito/gotenv gopkg.in/ini github.com/go-ini/ini", []fact{{traits: Configures}}},
	{"github.com/spf13/viper github.com/knadh/koanf github.com/urfave/cli", []fact{{traits: Settings}, {names: "Unmarshal*", traits: Decodes}}},
	{"github.com/urfave/cli", []fact{{names: "StringFlag BoolFlag IntFlag UintFlag Int64Flag FlagBase", traits: Flags}}},
	{"github.com/spf13/cobra", []fact{{traits: Commands}}},
	{"github.com/spf13/pflag", []fact{{names: "Get*", traits: Settings}}},
	{"k8s.io/utils/env", []fact{{names: "Get*", traits: Environment}}},
	{"github.com/go-playground/validator", []fact{{names: "Struct* Var*", traits: Pure}}},

	// IDs. UUIDs of versions 3 and 5 are hashes of a name.
	{"github.com/google/uuid github.com/gofrs/uuid github.com/satori/go.uuid github.com/pborman/uuid github.com/hashicorp/go-uuid " +
		"github.com/rs/xid github.com/segmentio/ksuid github.com/oklog/ulid github.com/matoous/go-nanoid github.com/lithammer/shortuuid " +
		"github.com/lucsky/cuid github.com/bwmarrin/snowflake", []fact{
		{traits: Pure}, {names: "Scan Unmarshal*", except: Pure},
		{names: "New* MustNew Make Generate*", traits: NewID | NonNil},
		{names: "NewV3 NewV5 NewMD5 NewSHA1 NewHash NewNode", except: NewID},
		{names: "String Bytes Must Marshal*", traits: Reshapes},
	}},
	{"github.com/ThreeDotsLabs/watermill", []fact{{names: "NewUUID NewULID NewShortUUID", traits: NewID | NonNil}}},
	{"go.mongodb.org/mongo-driver/...", []fact{{names: "NewObjectID", traits: NewID | NonNil}, {names: "ObjectID.Hex ObjectID.String", traits: Reshapes}}},

	// Hashes.
	{"crypto/sha3 golang.org/x/crypto/sha3 golang.org/x/crypto/blake2b golang.org/x/crypto/blake2s github.com/zeebo/blake3 lukechampine.com/blake3 " +
		"github.com/cespare/xxhash github.com/OneOfOne/xxhash github.com/pierrec/xxHash/... github.com/zeebo/xxh3 " +
		"github.com/spaolacci/murmur3 github.com/twmb/murmur3 github.com/reusee/mmh3 github.com/dchest/siphash github.com/aead/siphash " +
		"github.com/minio/highwayhash github.com/go-faster/city github.com/zentures/cityhash github.com/dgryski/go-farm github.com/dgryski/go-metro " +
		"github.com/zeebo/wyhash github.com/dgryski/go-wyhash github.com/sigurn/crc16 github.com/howeyc/crc16", []fact{{traits: Hashes}}},

	// Tracing and metadata.
	{"go.opentelemetry.io/otel/trace", []fact{{names: "Tracer.Start ContextWith*", traits: Extends}}},
	{"github.com/opentracing/opentracing-go gopkg.in/DataDog/dd-trace-go.v1/ddtrace/tracer github.com/DataDog/dd-trace-go/v2/ddtrace/tracer",
		[]fact{{names: "StartSpanFromContext* ContextWithSpan", traits: Extends}}},
	{"google.golang.org/grpc/metadata", []fact{{names: "NewIncomingContext NewOutgoingContext AppendToOutgoingContext", traits: Extends}}},

	// Change data capture.
	{"github.com/jackc/pglogrepl github.com/go-mysql-org/go-mysql/canal github.com/go-mysql-org/go-mysql/replication " +
		"github.com/siddontang/go-mysql/canal github.com/siddontang/go-mysql/replication", []fact{{traits: Replicates}}},
	{"github.com/jackc/pgx", []fact{{names: "ReplicationConn*", traits: Replicates}}},

	// Control flow.
	{"golang.org/x/sync/errgroup github.com/sourcegraph/conc/...", []fact{{names: "Wait*", traits: Blocks}}},
	{"golang.org/x/sync/errgroup", []fact{{names: "Go TryGo", traits: Spawns}, {names: "SetLimit", traits: Limits}}},
	{"github.com/panjf2000/ants github.com/alitto/pond github.com/gammazero/workerpool", []fact{
		{traits: Pools}, {names: "Submit SubmitErr TrySubmit Pool.Go", traits: Spawns},
		{names: "Wait StopWait StopAndWait ReleaseTimeout ReleaseContext", traits: Blocks},
	}},
	{"github.com/zeromicro/go-zero/core/threading", []fact{{names: "GoSafe* RoutineGroup.Run*", traits: Spawns}, {names: "Wait", traits: Blocks}}},
	{"golang.org/x/sync/semaphore", []fact{{names: "Acquire", traits: Blocks}, {names: "Release", traits: Wakes}}},
	{"github.com/zeromicro/go-zero/core/executors github.com/tal-tech/go-zero/core/executors", []fact{
		{names: "NewChunkExecutor NewBulkExecutor ChunkExecutor.Add BulkExecutor.Add", traits: Batches},
	}},
	{"gocloud.dev/pubsub/batcher gocloud.dev/internal/batcher", []fact{{names: "New Batcher.Add*", traits: Batches}}},
	{"go.uber.org/fx", []fact{{names: "Supply Replace", traits: Supplies}}},
	{"github.com/samber/lo", []fact{
		{names: "Map", traits: Maps}, {names: "ForEach", traits: Visits}, {names: "Filter Reject Uniq UniqBy Compact", traits: Selects},
	}},

	// Sequences of items.
	{"database/sql github.com/jackc/pgx github.com/jmoiron/sqlx", []fact{{names: "Rows.Next", traits: Queries}}},
	{"github.com/jackc/pgx", []fact{{names: "CollectRows", traits: Queries}}},
	{"github.com/jmoiron/sqlx", []fact{{names: "Select SelectContext", traits: Queries}}},
	{"gorm.io/gorm", []fact{{names: "DB.Find", traits: Queries}}},
	{"go.mongodb.org/mongo-driver/...", []fact{{names: "Cursor.Next Cursor.All", traits: Queries}, {names: "ChangeStream.Next", traits: Streams}}},
	{"github.com/gorilla/websocket", []fact{{names: "Conn.ReadMessage Conn.ReadJSON", traits: Streams}}},
	{"google.golang.org/grpc", []fact{{names: "Recv RecvMsg", traits: Streams}}},

	// What the body of a transaction is given.
	{"database/sql github.com/jackc/pgx github.com/jmoiron/sqlx", []fact{{names: "Tx", traits: Transaction}}},
	{"gorm.io/gorm", []fact{{names: "DB", traits: Transaction}}},

	// What request handlers are given.
	{"github.com/gin-gonic/gin github.com/labstack/echo", []fact{{names: "Context", traits: Request}, {names: "JSON", traits: Pure}}},
	{"github.com/gofiber/fiber", []fact{{names: "Ctx", traits: Request}, {names: "JSON", traits: Pure}}},
	{"github.com/gin-gonic/gin", []fact{{names: "Context.Next", traits: Proceeds}}},
	{"github.com/valyala/fasthttp", []fact{{names: "RequestCtx", traits: Request}}},
	{"github.com/emicklei/go-restful connectrpc.com/connect github.com/bufbuild/connect-go", []fact{{names: "Request", traits: Request}}},
	{"github.com/nats-io/nats.go/...", []fact{{names: "Msg", traits: Request}}},
	{"github.com/streadway/amqp github.com/rabbitmq/amqp091-go", []fact{{names: "Delivery", traits: Request}}},
	{"github.com/ThreeDotsLabs/watermill/message cloud.google.com/go/pubsub github.com/nsqio/go-nsq", []fact{{names: "Message", traits: Request}}},
	{"github.com/hibiken/asynq", []fact{{names: "Task", traits: Request}}},
}
