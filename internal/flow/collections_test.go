package flow_test

import "testing"

func TestElementsAndEntries(t *testing.T) {
	const gathered = `var names []string; for flip() { names = append(names, "old") }; `
	check(t, ofSends(topicOf), []example{
		{"written back in a range", gathered + `for i := range names { names[i] = "new" }; for _, name := range names { to(name) }`, "new"},
		{"written back in a counting loop", gathered + `for i := 0; i < len(names); i++ { names[i] = "new" }; for _, name := range names { to(name) }`, "new"},
		{"written anywhere", gathered + `names[number()] = "new"; for _, name := range names { to(name) }`, "new, old"},
		{"counted through in order", `name, parts := "", []string{"a", "b"}; for i := 0; i < len(parts); i++ { name = name + parts[i] }; to(name)`, "ab"},
		{"skipped indexes", `names := [...]string{2: "b", 1: "a"}; to(names[2])`, "b"},
		{"constant bounds", `for _, name := range []string{"a", "b", "c"}[1:2] { to(name) }`, "b"},
		{"copy of an array", `a := [1]string{"a"}; b := a; b[0] = "b"; to(a[0])`, "a"},
		{"struct as a key", `type key struct{ x, y int }; to(map[key]string{{1, 0}: "a", {0, 1}: "b"}[key{y: 1}])`, "b"},
		{"store under a run-time key", `names := map[string]string{"k": "a"}; names[input()] = input(); to(names["k"])`, "?, a"},
		{"cleared map", `names := map[string]string{"k": "a"}; clear(names); to("x" + names["k"])`, "x"},
		{"map that may be cleared", `a := map[string]string{"k": "a"}; b := a; if flip() { b = map[string]string{} }; clear(b); to("x" + a["k"])`, "x, xa"},
		{"skipped element", `to("x" + []string{1: "a"}[0])`, "x"},
		{"keys of two types", `type x struct{}; type y struct{}; to(map[any]string{x{}: "a", y{}: "b"}[x{}])`, "a"},
		{"swapped entry", `var names sync.Map; names.Store("k", "a"); names.Swap("k", input()); name, _ := names.Load("k"); to(name.(string))`, "?"},
		{"swap that must fail", `var name atomic.Value; name.Store("a"); name.CompareAndSwap(nil, "b"); to(name.Load().(string))`, "a"},
		{"text that may be there already", `var names sync.Map; name, _ := names.LoadOrStore(input(), "a"); to(name.(string))`, "?"},
	})
}

func TestWhoseDefault(t *testing.T) {
	const declared = `viper.SetDefault("k", "a"); `
	check(t, ofSends(topicOf), []example{
		{"the shared registry's", declared + `to(viper.GetViper().GetString("k"))`, "a by default"},
		{"not a new one's", declared + `to(viper.New().GetString("k"))`, "?"},
		{"not a part's", declared + `to(viper.Sub("s").GetString("k"))`, "?"},
	})
}

func TestAfterAnError(t *testing.T) {
	check(t, ofSends(topicOf), []example{
		{"what only success changes", `func try(name *string) error { if err := os.Remove("x"); err != nil { return err }; *name = "b"; return nil }
			func main() { name := "a"; if try(&name) != nil { to(name) } }`, "a"},
		{"what is deferred runs last", `func try() error { if err := os.Remove("x"); err != nil { name := "a"; defer func() { to(name) }(); name = "b"; return err }; return nil }
			func main() { try() }`, "b"},
	})
}

func TestTypesAndNumbers(t *testing.T) {
	check(t, ofSends(topicOf), []example{
		{"elements of a slice type", `switch any([]int{}).(type) { case []string: to("a"); case []int: to("b") }`, "b"},
		{"keys of a map type", `switch any(map[int]int{}).(type) { case map[string]int: to("a"); case map[int]int: to("b") }`, "b"},
		{"type arguments", `type box[T any] struct{}
			func main() { switch any(box[int]{}).(type) { case box[string]: to("a"); case box[int]: to("b") } }`, "b"},
		{"name of a type", `to(fmt.Sprintf("%T", 1))`, "?"},
		{"another base", `n, _ := strconv.ParseInt("10", 16, 64); to(fmt.Sprint("s", n))`, "s*"},
		{"bits", `set := 1; if (set|2)&4 != 0 { to("a") } else { to("b") }`, "b"},
	})
	check(t, ofSends(keyOf), []example{
		{"buffer that a library fills", `key := []byte("0000"); binary.BigEndian.PutUint32(key, uint32(number())); keyed(key)`, "real"},
		{"copy that a library is given", `key := "k"; os.Stdout.Write([]byte(key)); keyed([]byte(key))`, "constant k"},
	})
}
