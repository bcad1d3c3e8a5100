package ir

import (
	"bytes"
	"compress/flate"
	"io"
)

// compressor keeps its tables from one call to the next, since they outweigh most inputs.
type compressor struct{ writer *flate.Writer }

func (c *compressor) compress(data []byte) []byte {
	var out bytes.Buffer
	if c.writer == nil {
		c.writer, _ = flate.NewWriter(&out, flate.BestSpeed) // the level is valid
	}
	c.writer.Reset(&out)
	_, _ = c.writer.Write(data) // a buffer takes everything
	_ = c.writer.Close()
	return out.Bytes()
}

func decompress(data []byte) []byte {
	out, err := io.ReadAll(flate.NewReader(bytes.NewReader(data)))
	if err != nil {
		panic(err) // this executable wrote it
	}
	return out
}
