package specimens

import "errors"

// Language holds functions that each lean on one part of the language.
var Language = map[string]func(key []byte) uint64{
	"value copies": func(key []byte) uint64 {
		a := outer{inner: inner{n: len(key)}}
		a.grid[1][0] = 5
		b, alias := a, &a.inner.n
		b.n++
		b.grid[1][0]++
		a = outer{inner: inner{n: 40}, grid: a.grid}
		*alias += 2
		for i, row := range b.grid {
			b.grid[1][0] = 100
			a.n += i * row[0]
		}
		return uint64(a.n*1000+b.n*10+a.grid[1][0]) + bit(a == b) + 2*bit(inner{} == inner{n: 0})
	},
	"slices share": func(key []byte) uint64 {
		s := append(make([]byte, 0, 64), key...)
		t := append(s[:1], 'x')
		u := append(s[:1:1], "yz"...)
		copy(s[1:], s)
		s[0], s[1] = s[1]+1, s[0]
		clear(u[:1])
		return fold(s) ^ fold(t) ^ fold(u) ^ uint64([2]byte(s)[1])
	},
	"closures": func(key []byte) uint64 {
		var calls []func() int
		for i := 0; i < 3; i++ {
			calls = append(calls, func() int { i += len(key); return i })
		}
		bound := inner{n: 3}.get
		return uint64(calls[0]() + 10*calls[2]() + calls[0]() + bound() + inner.get(inner{n: 4}) + (*inner).get(&inner{n: 9}))
	},
	"interfaces": func(key []byte) (sum uint64) {
		var none *inner
		o := &outer{inner: inner{n: 2}}
		for _, v := range []any{nil, none, o, *o, boxed{o}, key, string(key), int32(1), 1, errors.New("x"), text("t")} {
			sum *= 11
			switch v := v.(type) {
			case nil:
				sum++
			case *inner:
				sum += 2 + bit(v == nil)
			case bumper:
				v.bump()
				sum += uint64(v.get())
			case interface{ get() int }:
				sum += 100 * uint64(v.get())
			case []byte, string:
				sum += 5
			case int32, error:
				sum += 6 + bit(v == int32(1))
			}
		}
		_, isText := any("t").(text)
		return sum + bit(any(none) == nil) + 2*bit(any([]byte(nil)) != nil) + 4*bit(isText)
	},
	"maps": func(key []byte) (sum uint64) {
		counts, points := map[byte]int{}, map[inner]*inner{{n: 1}: {n: 7}}
		for _, b := range key {
			counts[b%4]++
		}
		delete(counts, 0)
		for b, n := range counts {
			sum += uint64(b) * uint64(n)
		}
		var none map[string][]int
		_, found := points[inner{}]
		return sum + uint64(len(counts)+points[inner{n: 1}].n+len(none["x"])) + bit(found)
	},
	"jumps": func(key []byte) (sum uint64) {
		i := 0
	again:
		if i++; i < 3 {
			goto again
		}
	rows:
		for _, b := range key {
			for j := range 4 {
				switch {
				default:
					sum++
					fallthrough
				case b%5 == 0:
					sum *= 3
					if j == 1 {
						break
					}
					sum++
				case int(b)%7 == j:
					continue rows
				case b%31 == 0:
					break rows
				}
			}
		}
		return sum + uint64(i)
	},
	"defer": func(key []byte) (sum uint64) {
		defer func() {
			if recover() != nil {
				sum += 1000
			}
		}()
		for i := range 3 {
			defer func(n int) { sum = sum*10 + uint64(n) }(i)
		}
		return uint64(key[8])
	},
	"iterators": func(key []byte) (sum uint64) {
		pairs := func(yield func(int, rune) bool) {
			for i, r := range string(key) {
				if !yield(i, r) {
					sum++
					return
				}
			}
		}
		for i, r := range pairs {
			if i > 9 {
				return sum * 2
			}
			sum += uint64(r)
		}
		return sum + uint64(len([]rune(string(key)))) + fold([]byte(string([]rune{'é', rune(len(key))})))
	},
	"package variables": func(key []byte) uint64 { return table[len(key)%len(table)] + derived },
	"jump hash": func(key []byte) uint64 {
		state, bucket := fold(key), int64(-1)
		for next := int64(0); next < 1000; {
			bucket, state = next, state*2862933555777941757+1
			next = int64(float64(bucket+1) * (float64(1<<31) / float64(state>>33+1)))
		}
		return uint64(bucket)
	},
	"generics": func(key []byte) uint64 {
		s := stack[uint8]{}
		s.push(200)
		return uint64(total(key)) + uint64(total(words{1 << 15, 1 << 15, 3})) + uint64(s.items[0]+100)
	},
}

type (
	inner struct{ n int }
	outer struct {
		inner
		grid [2][2]int
	}
	bumper interface {
		get() int
		bump()
	}
	boxed        struct{ bumper }
	text         string
	words        []uint16
	stack[T any] struct{ items []T }
)

func (i inner) get() int        { return i.n }
func (i *inner) bump()          { i.n++ }
func (s *stack[T]) push(item T) { s.items = append(s.items, item) }

func total[S ~[]E, E integer](list S) (sum E) {
	for i := range list {
		sum += list[i]
	}
	return sum
}

var (
	derived = base * 3
	base    = fold([]byte("base"))
	table   [8]uint64
)

func init() { fill() }

func fill() {
	for i := range table {
		table[i] = base >> i
	}
}

func fold(data []byte) (sum uint64) {
	for _, b := range data {
		sum = sum*131 + uint64(b)
	}
	return sum
}
