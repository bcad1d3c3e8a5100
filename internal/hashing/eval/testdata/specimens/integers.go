// Package specimens is code that the tests both run and evaluate.
package specimens

// Integers holds, for each integer type, a function that applies one operation to two operands.
var Integers = map[string]func(op int, x, y uint64) uint64{
	"int": operate[int], "int8": operate[int8], "int16": operate[int16], "int32": operate[int32], "int64": operate[int64],
	"uint": operate[uint], "uint8": operate[uint8], "uint16": operate[uint16], "uint32": operate[uint32], "uint64": operate[uint64],
	"uintptr": operate[uintptr],
}

// Operations is the number of operations.
const Operations = 32

type integer interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr
}

func operate[T integer](op int, x, y uint64) uint64 {
	a, b := T(x), T(y)
	switch op {
	case 0:
		a += b
	case 1:
		a = a - b
	case 2:
		a *= b
	case 3:
		a = a / b
	case 4:
		a %= b
	case 5:
		a = a & b
	case 6:
		a |= b
	case 7:
		a = a ^ b
	case 8:
		a &^= b
	case 9:
		a = a << b
	case 10:
		a >>= b
	case 11:
		a = a << (y % 70)
	case 12:
		a = a >> (y % 70)
	case 13:
		a = -a
	case 14:
		a = ^a
	case 15:
		a++
	case 16:
		a--
	case 17:
		a = min(a, b)
	case 18:
		a = max(a, b, 7)
	case 19:
		return bit(a < b) | bit(a <= b)<<1 | bit(a == b)<<2 | bit(a != b)<<3 | bit(a > b)<<4 | bit(a >= b)<<5
	case 20:
		return uint64(int8(a))
	case 21:
		return uint64(uint8(a))
	case 22:
		return uint64(int16(a))
	case 23:
		return uint64(uint16(a))
	case 24:
		return uint64(int32(a))
	case 25:
		return uint64(uint32(a))
	case 26:
		return uint64(int64(float64(a) / 4))
	case 27:
		return uint64(int64(float32(a) / 4))
	case 28:
		a = (a*31 + b) / 3
	case 29:
		a = 1 << (y % 70) >> 1
	case 30:
		return uint64(len(string(rune(a))))
	case 31:
		for i := range int8(a) % 8 {
			b += T(i)
		}
		a = b
	}
	return uint64(a)
}

func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}
