package e2e

import (
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

// keyedHandler has a balancer that ignores keys, and a place for the statements that make its key.
const keyedHandler = `package main

import (
	"bufio"; "bytes"; "crypto/rand"; "crypto/sha256"; "database/sql"; "encoding/base64"; "encoding/binary"; "encoding/hex"; "encoding/json"
	"flag"; "fmt"; "hash/fnv"; "io"; "io/ioutil"; "path/filepath"; "reflect"; "regexp"; mrand "math/rand"; "net/http"; "net/url"; "os"; "os/user"; "strconv"; "strings"; "sync"; "time"

	"github.com/cespare/xxhash/v2"
	"github.com/google/uuid"
	"github.com/kelseyhightower/envconfig"
	"github.com/segmentio/kafka-go"
	"github.com/spf13/viper"
	"github.com/subosito/gotenv"
	"go.yaml.in/yaml/v3"
)

var _ = []any{bufio.NewReader, bytes.Join, rand.Int, sha256.New, base64.StdEncoding, binary.BigEndian, hex.Dump, flag.Arg, fmt.Sprint, fnv.New64, io.EOF, mrand.Int, os.Exit, strconv.Itoa, strings.Cut, time.Now,
	ioutil.ReadFile, filepath.Glob, reflect.TypeOf, xxhash.New, envconfig.Process, viper.New, yaml.Marshal, url.Parse, user.Current, gotenv.Read, regexp.Compile}

type crate struct {
	ID   string
	Full bool
	Seal uuid.UUID
	Tag  [8]byte
}

var (
	db       *sql.DB
	w        = &kafka.Writer{Addr: kafka.TCP("localhost:9092"), Topic: "TOPIC", RequiredAcks: kafka.RequireAll}
	alphabet = []rune("abcdef")
	scratch  [8]byte
	pool     sync.Pool
)

func (c *crate) Name() string { return c.ID }

type labeller struct{}

func (labeller) Next() string { return uuid.NewString() }

var (
	label labeller
	mint  interface{ Next() string } = label
)

func load[T any]() (v T) {
	text, _ := os.ReadFile("depot.yml")
	yaml.Unmarshal(text, &v)
	return v
}

func grade(c crate) string {
	if c.Full {
		return "full"
	}
	return "part"
}

func handle(_ http.ResponseWriter, r *http.Request) {
	var c crate
	var key []byte
	json.NewDecoder(r.Body).Decode(&c)
	KEY
	w.WriteMessages(r.Context(), kafka.Message{Key: key})
}

func main() { http.HandleFunc("/", handle) }
`

func TestOnlyAKeyThatHoldsInputIsHashed(t *testing.T) {
	// Each pair makes a key that is constant or made up, and then a like one from input.
	cases := map[string][2]string{
		"encoded":  {`key, _ = json.Marshal(uuid.NewString())`, `key, _ = json.Marshal(c.ID)`},
		"salted":   {`key, _ = json.Marshal([]string{c.ID, uuid.NewString()})`, `for i := 0; i < 99; i++ { key, _ = json.Marshal([]any{c.ID, i}) }`},
		"counted":  {`for i := 0; ; i++ { key, _ = json.Marshal(i); if c.Full { break } }`, `key, _ = bufio.NewReader(os.Stdin).ReadBytes(0)`},
		"made":     {`b := make([]byte, 8); binary.BigEndian.PutUint64(b, 7); key = []byte(string(b))`, `key = append(make([]byte, 0, 8), c.ID...)`},
		"literal":  {`e := crate{}; key = []byte(e.Seal.String())`, `e := crate{}; db.QueryRow("").Scan(&e.Seal); key = []byte(e.Seal.String())`},
		"stored":   {`var id uuid.UUID; rand.Read(id[:]); db.Exec("", &id); key = []byte(id.String())`, `db.Exec("", &c.Seal); key = []byte(c.Seal.String())`},
		"getter":   {`key, _ = json.Marshal(c.ID + label.Next())`, `id, _ := uuid.Parse(c.Name()); key = []byte(id.String())`},
		"minted":   {`key = []byte(mint.Next())`, `key = []byte(c.Name())`},
		"tagged":   {`var s struct{ Depot string ` + "`env:\"DEPOT\"`" + ` }; json.NewDecoder(r.Body).Decode(&s); key = []byte(s.Depot)`, `var s struct{ ID string ` + "`yaml:\"id\"`" + ` }; json.NewDecoder(r.Body).Decode(&s); key = []byte(s.ID)`},
		"loaded":   {`var s struct{ Depot string }; envconfig.Process("", &s); key = []byte(s.Depot)`, `names, _ := filepath.Glob("*"); for _, name := range names { key = []byte(name) }`},
		"viper":    {`var s struct{ Depot string }; viper.Unmarshal(&s); key = []byte(s.Depot)`, `key, _ = ioutil.ReadAll(r.Body)`},
		"file":     {`key, _ = ioutil.ReadFile(os.Args[1])`, `key = []byte(r.PathValue("crate"))`},
		"read":     {`var e crate; b, _ := os.ReadFile("depot.json"); json.Unmarshal(b, &e); key = []byte(e.ID)`, `var e crate; b, _ := io.ReadAll(r.Body); json.Unmarshal(b, &e); key = []byte(e.ID)`},
		"opened":   {`var e crate; f, _ := os.Open("depot.yml"); yaml.NewDecoder(f).Decode(&e); key = []byte(e.ID)`, `f, _ := os.Open("crates"); for s := bufio.NewScanner(f); s.Scan(); { key = []byte(s.Text()) }`},
		"buffered": {`var e crate; f, _ := os.Open("depot.json"); json.NewDecoder(bufio.NewReader(f)).Decode(&e); key = []byte(e.ID)`, `var e crate; json.NewDecoder(bufio.NewReader(r.Body)).Decode(&e); key = []byte(e.ID)`},
		"inlined":  {`var e crate; json.Unmarshal([]byte("{}"), &e); key = []byte(e.ID)`, `var e crate; r.Context().Value(0).(*json.Decoder).Decode(&e); key = []byte(e.ID)`},
		"generic":  {`key = []byte(load[crate]().ID)`, `key = []byte(load[crate]().ID + c.ID)`},
		"address":  {`u, _ := url.Parse(os.Getenv("DEPOT")); key = []byte(u.Host)`, `u, _ := url.Parse(c.ID); key = []byte(u.Host)`},
		"account":  {`u, _ := user.Current(); key = []byte(u.Name)`, `name, _, _ := r.BasicAuth(); key = []byte(name)`},
		"dotenv":   {`env, _ := gotenv.Read(".env"); key = []byte(env["DEPOT"])`, `key = []byte(r.Form["crate"][0])`},
		"program":  {`key = []byte(filepath.Base(os.Args[0]))`, `key = []byte(filepath.Base(c.ID))`},
		"matched":  {`key = []byte(regexp.MustCompile(".").FindString(os.Getenv("DEPOT")))`, `key = []byte(regexp.MustCompile(".").FindString(c.ID))`},
		"operand":  {`key = []byte(flag.Arg(0))`, `key = []byte(flag.Arg(0) + c.ID)`},
		"either": {
			`day := time.Unix(1, 0); if c.Full { day = time.Unix(2, 0) }; key = []byte(day.Format("0102"))`,
			`day := time.Unix(1, 0); if c.Full { day, _ = time.Parse(time.DateOnly, c.ID) }; key = []byte(day.Format("0102") + c.ID)`,
		},
		"pooled": {
			`b, ok := pool.Get().(*bytes.Buffer); if !ok { b = new(bytes.Buffer) }; b.Reset(); b.WriteString("crate"); key = []byte(b.String())`,
			`key = []byte("crate" + c.ID)`,
		},
		"recycled": {`b := pool.Get().([]byte); key = append(b[:0], "crate"...)`, `b := make([]byte, 8); key = append(b[:0], c.ID...)`},
		"emptied":  {`b := bytes.NewBufferString(c.ID); b.Reset(); b.WriteString("crate"); key = []byte(b.String())`, `key = bytes.ToUpper([]byte(c.ID))`},
		"stamped":  {`var b bytes.Buffer; b.WriteString(time.Now().String()); key = []byte(b.String() + c.ID)`, `key = []byte(time.Unix(1, 0).String() + c.ID)`},
		"printed":  {`key = []byte(fmt.Sprintf("%T", c))`, `key = []byte(fmt.Sprintf("%v", c))`},
		"typed":    {`key = []byte(reflect.TypeOf(c).Name())`, `key = []byte(reflect.ValueOf(c).Field(0).String())`},
		"xxhash":   {`h := xxhash.New(); h.WriteString("crate"); key = h.Sum(nil)`, `key = fmt.Append(nil, xxhash.Sum64String(c.ID))`},
		"shuffled": {`key = []byte(strconv.Itoa(mrand.Perm(99)[0]))`, `key = []byte(strconv.Itoa(len(c.ID)) + c.ID)`},
		"flag":     {`key = []byte(*flag.String("depot", "", ""))`, `key = []byte(*flag.String("depot", "", "") + c.ID)`},
		"struct":   {`key, _ = json.Marshal(&struct{ ID string }{"crate"})`, `key, _ = json.Marshal(&struct{ ID string }{c.ID})`},
		"decoded":  {`key, _ = json.Marshal(crate{})`, `key, _ = json.Marshal(c)`},
		"map":      {`key, _ = json.Marshal(map[string]string{"id": "crate"})`, `key, _ = json.Marshal(map[string]string{"id": c.ID})`},
		"boolean":  {`key, _ = json.Marshal(c.Full)`, `key, _ = json.Marshal([]any{c.Full, c.ID})`},
		"unsought": {`key, _ = json.Marshal(grade(c))`, `key, _ = json.Marshal([]string{grade(c), c.ID})`},
		"date":     {`key = []byte(time.Now().Format(time.DateOnly))`, `day, _ := time.Parse(time.DateOnly, c.ID); key = []byte(day.Format("0102"))`},
		"big":      {`n, _ := rand.Int(rand.Reader, nil); key = []byte(n.String())`, `key = []byte(r.Header.Get("Crate"))`},
		"digest":   {`key = fmt.Appendf(nil, "%x", sha256.Sum256([]byte("crate")))`, `sum := sha256.Sum256([]byte(c.ID)); key = []byte(hex.EncodeToString(sum[:]))`},
		"summed":   {`h := fnv.New64(); h.Write([]byte("crate")); key = h.Sum(nil)`, `sum := sha256.Sum256([]byte("crate")); key = append(sum[:], c.ID...)`},
		"process":  {`key = []byte(strconv.Itoa(os.Getpid()))`, `for i := 0; i < flag.NArg(); i++ { key = []byte(flag.Arg(i)) }`},
		"host":     {`host, _ := os.Hostname(); key = []byte(host)`, `key = []byte(r.URL.Path)`},
		"setting":  {`key = []byte(os.Getenv("DEPOT"))`, `key = []byte(os.Getenv("DEPOT") + c.ID)`},
		"variable": {`key = []byte(base64.StdEncoding.EncodeToString([]byte("crate")))`, `for _, arg := range os.Args { key = []byte(arg) }`},
		"second":   {`_, key, _ = bytes.Cut([]byte("a:b"), []byte(":"))`, `_, key, _ = bytes.Cut([]byte(c.ID), []byte(":"))`},
		"element":  {`key = []byte(strings.Split(uuid.NewString(), "-")[0])`, `key = []byte(strings.Split(c.ID, "-")[0])`},
		"letters":  {`s := make([]rune, 4); for i := range s { s[i] = alphabet[mrand.Intn(6)] }; key = []byte(string(s))`, `key = []byte(string([]rune(c.ID)))`},
		"scratch":  {`scratch[0] = 7; key = scratch[:]`, `key = append(scratch[:0], c.ID...)`},
		"refilled": {`binary.BigEndian.PutUint64(c.Tag[:], 7); key = c.Tag[:]`, `key = c.Tag[:]`},
		"scanned":  {`var e crate; key = []byte(e.Seal.String())`, `var e crate; db.QueryRow("").Scan(&e.Seal); key = []byte(e.Seal.String())`},
		"parsed":   {`var id uuid.UUID; key = []byte(id.String())`, `var id uuid.UUID; id.UnmarshalText([]byte(c.ID)); key = []byte(id.String())`},
	}
	checkHashedTwins(t, keyedHandler, cases)
}

// keyedDaemon has a balancer that ignores keys, and a place for the statements that call send.
const keyedDaemon = `package main

import (
	"context"; "database/sql"; "encoding/json"; "io"; "net/http"; "net/url"; "os"; "time"

	"github.com/segmentio/kafka-go"
)

var (
	_  = []any{json.Valid, io.EOF, http.Get, url.Parse, os.Exit, time.Now}
	db *sql.DB
	w  = &kafka.Writer{Addr: kafka.TCP("localhost:9092"), Topic: "TOPIC", RequiredAcks: kafka.RequireAll}
)

func send(key string) error { return w.WriteMessages(context.Background(), kafka.Message{Key: []byte(key)}) }

func main() {
	var plan struct{ Depot string; Crates []string; Bays map[string]string; Feed chan string }
	json.NewDecoder(os.Stdin).Decode(&plan)
	KEY
}
`

func TestAKeyThatIsReadOnceIsNotHashedForManyMessages(t *testing.T) {
	checkHashedTwins(t, keyedDaemon, map[string][2]string{
		"ticking":  {`for range time.Tick(time.Hour) { send(plan.Depot) }`, `send(plan.Depot)`},
		"retried":  {`for { send(plan.Depot) }`, `for { if err := send(plan.Depot); err == nil { break } }`},
		"ranged":   {`for range plan.Crates { send(plan.Depot) }`, `for _, crate := range plan.Crates { send(crate) }`},
		"mapped":   {`for range plan.Bays { send(plan.Bays["north"]) }`, `for _, bay := range plan.Bays { send(bay) }`},
		"indexed":  {`for range plan.Crates { send(plan.Crates[0]) }`, `for i := 0; i < len(plan.Crates); i++ { send(plan.Crates[i]) }`},
		"joined":   {`for range append([]string{}, plan.Crates...) { send(plan.Depot) }`, `for _, crate := range append([]string{}, plan.Crates...) { send(crate) }`},
		"piped":    {`for { send(os.Args[1]) }`, `id, _ := io.ReadAll(os.Stdin); send(string(id))`},
		"filled":   {`for bay := plan.Bays["south"]; ; { send(bay) }`, `bays := map[string]string{}; json.NewDecoder(os.Stdin).Decode(&bays); for _, bay := range bays { send(bay) }`},
		"streamed": {`for range plan.Feed { send(plan.Depot) }`, `for crate := range plan.Feed { send(crate) }`},
		"last":     {`for id := os.Args[len(os.Args)-1]; ; { send(id) }`, `for i := range os.Args { send(os.Args[i]) }`},
		"awaited":  {`id := <-plan.Feed; for { send(id) }`, `for { send(<-plan.Feed) }`},
		"patient": {
			`var id string; for { if err := db.QueryRow("").Scan(&id); err == nil { break } }; for { send(id) }`,
			`for { var id string; for { if err := db.QueryRow("").Scan(&id); err == nil { break } }; send(id) }`,
		},
		"parsed":  {`u, _ := url.Parse(plan.Depot); for { send(u.Hostname()) }`, `u, _ := url.Parse(plan.Depot); for _, crate := range plan.Crates { send(u.Hostname() + crate) }`},
		"fetched": {`var id string; db.QueryRow("").Scan(&id); for { send(id) }`, `for { var id string; db.QueryRow("").Scan(&id); send(id) }`},
		"served": {
			`http.HandleFunc("/", func(http.ResponseWriter, *http.Request) { send(plan.Depot) })`,
			`http.HandleFunc("/", func(_ http.ResponseWriter, r *http.Request) { send(plan.Depot + r.FormValue("crate")) })`,
		},
	})
}

// checkHashedTwins puts each of a pair of statements in a program, and requires -fix to hash the key of the second alone.
func checkHashedTwins(t *testing.T, program string, cases map[string][2]string) {
	t.Helper()
	twins := [2]string{"-unfit", "-fit"}
	var files []txtar.File
	for name, pair := range cases {
		for i, twin := range twins {
			text := strings.NewReplacer("KEY", pair[i], "TOPIC", name+twin).Replace(program)
			files = append(files, txtar.File{Name: name + twin + "/main.go", Data: []byte(text)})
		}
	}
	dir := fixtureModule(t, files)
	applyFixes(t, dir)
	for name, pair := range cases {
		for i, twin := range twins {
			if hashed := strings.Contains(readFile(t, dir, name+twin, "main.go"), "Balancer"); hashed != (twin == "-fit") {
				t.Errorf("%s%s: hashed is %t for %s", name, twin, hashed, pair[i])
			}
		}
	}
}

func TestPartitionAnyFollowsAKeyIntoHelpers(t *testing.T) {
	const helpers = "func same(id string) string { return id }\nfunc novel(string) string { return uuid.NewString() }"
	for helper, want := range map[string]bool{"same": true, "novel": false} {
		text := strings.NewReplacer(`"os";`, `"os"; "encoding/json"; "github.com/google/uuid";`, "DECL", helpers, "STMT", "",
			"p.Produce", "key, _ = json.Marshal("+helper+"(os.Args[1]))\n\tp.Produce").Replace(confluentHarm)
		dir := fixtureModule(t, []txtar.File{{Name: "main.go", Data: []byte(text)}})
		applyFixes(t, dir)
		if got := strings.Contains(readFile(t, dir, "main.go"), "PartitionAny"); got != want {
			t.Errorf("%s: has PartitionAny: %t", helper, got)
		}
	}
}
