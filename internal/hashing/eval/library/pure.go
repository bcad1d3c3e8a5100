package library

import (
	"encoding/hex"
	"math"
	"math/big"
	"math/bits"
	"strconv"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// pureFunctions lists the real functions of the packages that need nothing else.
func pureFunctions(path string) map[string]any {
	switch path {
	case "encoding/hex":
		return map[string]any{"EncodeToString": hex.EncodeToString, "DecodeString": hex.DecodeString}
	case "math":
		return map[string]any{
			"Abs": math.Abs, "Ceil": math.Ceil, "Floor": math.Floor, "Trunc": math.Trunc, "Round": math.Round,
			"Max": math.Max, "Min": math.Min, "Mod": math.Mod, "Pow": math.Pow, "Sqrt": math.Sqrt, "Log": math.Log, "Log2": math.Log2,
			"Inf": math.Inf, "Float64bits": math.Float64bits, "Float64frombits": math.Float64frombits,
		}
	case "math/big":
		return map[string]any{
			"NewInt": big.NewInt, "Int.Set": (*big.Int).Set, "Int.SetBytes": (*big.Int).SetBytes, "Int.SetString": (*big.Int).SetString,
			"Int.SetInt64": (*big.Int).SetInt64, "Int.SetUint64": (*big.Int).SetUint64,
			"Int.Abs": (*big.Int).Abs, "Int.Neg": (*big.Int).Neg, "Int.Add": (*big.Int).Add, "Int.Sub": (*big.Int).Sub, "Int.Mul": (*big.Int).Mul,
			"Int.Div": (*big.Int).Div, "Int.Quo": (*big.Int).Quo, "Int.Mod": (*big.Int).Mod, "Int.Rem": (*big.Int).Rem,
			"Int.And": (*big.Int).And, "Int.Or": (*big.Int).Or, "Int.Xor": (*big.Int).Xor, "Int.Rsh": (*big.Int).Rsh,
			"Int.Cmp": (*big.Int).Cmp, "Int.Sign": (*big.Int).Sign, "Int.BitLen": (*big.Int).BitLen,
			"Int.Int64": (*big.Int).Int64, "Int.Uint64": (*big.Int).Uint64, "Int.Bytes": (*big.Int).Bytes, "Int.String": (*big.Int).String,
		}
	case "math/bits":
		return map[string]any{
			"RotateLeft": bits.RotateLeft, "RotateLeft8": bits.RotateLeft8, "RotateLeft16": bits.RotateLeft16,
			"RotateLeft32": bits.RotateLeft32, "RotateLeft64": bits.RotateLeft64,
			"Reverse32": bits.Reverse32, "Reverse64": bits.Reverse64, "ReverseBytes32": bits.ReverseBytes32, "ReverseBytes64": bits.ReverseBytes64,
			"Len": bits.Len, "Len32": bits.Len32, "Len64": bits.Len64,
			"OnesCount": bits.OnesCount, "OnesCount8": bits.OnesCount8, "OnesCount32": bits.OnesCount32, "OnesCount64": bits.OnesCount64,
			"LeadingZeros32": bits.LeadingZeros32, "LeadingZeros64": bits.LeadingZeros64,
			"TrailingZeros": bits.TrailingZeros, "TrailingZeros32": bits.TrailingZeros32, "TrailingZeros64": bits.TrailingZeros64,
			"Mul32": bits.Mul32, "Mul64": bits.Mul64, "Add32": bits.Add32, "Add64": bits.Add64,
		}
	case "strconv":
		return map[string]any{
			"Atoi": strconv.Atoi, "Itoa": strconv.Itoa, "ParseInt": strconv.ParseInt, "ParseUint": strconv.ParseUint,
			"ParseBool": strconv.ParseBool, "ParseFloat": strconv.ParseFloat,
			"FormatInt": strconv.FormatInt, "FormatUint": strconv.FormatUint, "AppendInt": strconv.AppendInt, "AppendUint": strconv.AppendUint,
		}
	case "unicode":
		return map[string]any{
			"IsDigit": unicode.IsDigit, "IsLetter": unicode.IsLetter, "IsSpace": unicode.IsSpace, "IsUpper": unicode.IsUpper,
			"ToLower": unicode.ToLower, "ToUpper": unicode.ToUpper,
		}
	case "unicode/utf16":
		return map[string]any{"Encode": utf16.Encode}
	case "unicode/utf8":
		return map[string]any{
			"Valid": utf8.Valid, "ValidString": utf8.ValidString, "RuneCount": utf8.RuneCount, "RuneCountInString": utf8.RuneCountInString,
			"DecodeRune": utf8.DecodeRune, "DecodeRuneInString": utf8.DecodeRuneInString,
		}
	}
	return nil
}
