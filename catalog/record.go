// Package catalog reads and writes records, one line of JSON a graph, and
// makes, resumes, audits and summarises files of them. docs/records.md
// describes the format.
package catalog

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strconv"
	"sync"

	"github.com/segmentio/encoding/json"

	"nofil/bounds"
	"nofil/graphs"
	"nofil/solve"
	"nofil/sts"
)

// Format is the version of the records that this package writes.
const Format = 1

// AppendRecord appends the record of a result, with its line end. A brief
// record leaves out the witness. Records are written by hand because
// reflection would take longer than finding the embedding.
func AppendRecord(out []byte, r *solve.Result, brief bool) []byte {
	out = appendOpening(out, r.Graph)
	out = append(append(out, r.Status...), '"')
	out = appendOptional(out, `,"order":`, r.Order, 0)
	out = appendField(out, `,"lower_bound":`, r.LowerBound)
	out = appendField(out, `,"lemma7_order":`, r.Lemma7Order)
	out = appendOptional(out, `,"grundy":`, r.Grundy, solve.NoValue)
	out = appendList(out, `,"excluded":`, r.Excluded, appendExclusion)
	if len(r.Open) > 0 {
		out = appendList(out, `,"open":`, r.Open, func(out []byte, s bounds.Split) []byte { return append(appendSplit(out, s), '}') })
	}
	for side, key := range [2]string{`,"graph_colouring":"`, `,"complement_colouring":"`} {
		if proof := r.ColouringProof(bounds.Side(side)); proof != "" {
			out = append(append(append(out, key...), proof...), '"')
		}
	}
	if r.Blocks != nil && !brief {
		out = appendList(out, `,"played":`, r.Played, appendNumber)
		out = appendList(out, `,"available":`, r.Available, appendNumber)
		out = appendBlocks(append(out, `,"blocks":`...), r.Blocks)
	}
	return append(out, "}\n"...)
}

// appendOpening appends the start of a record, which depends on the graph alone.
func appendOpening(out []byte, g *graphs.Graph) []byte {
	out = append(appendField(out, `{"format":`, Format), `,"graph6":"`...)
	start := len(out)
	out = g.AppendGraph6(out)
	// The backslash is the one character of graph6 that JSON escapes.
	if bytes.IndexByte(out[start:], '\\') >= 0 {
		out = append(out[:start], bytes.ReplaceAll(out[start:], []byte(`\`), []byte(`\\`))...)
	}
	out = append(out, '"')
	out = appendField(out, `,"vertices":`, g.Vertices())
	out = appendField(out, `,"edges":`, g.Edges())
	if g.Labels != nil {
		out, _ = json.Append(append(out, `,"labels":`...), g.Labels, 0) // strings always marshal
	}
	return append(out, `,"status":"`...)
}

func appendNumber(out []byte, n int) []byte { return strconv.AppendInt(out, int64(n), 10) }

func appendField(out []byte, key string, n int) []byte { return appendNumber(append(out, key...), n) }

func appendOptional(out []byte, key string, n, absent int) []byte {
	if n == absent {
		return append(append(out, key...), "null"...)
	}
	return appendField(out, key, n)
}

func appendList[T bounds.Split | solve.Exclusion | int](out []byte, key string, items []T, appendItem func([]byte, T) []byte) []byte {
	out = append(append(out, key...), '[')
	for i, item := range items {
		if i > 0 {
			out = append(out, ',')
		}
		out = appendItem(out, item)
	}
	return append(out, ']')
}

func appendSplit(out []byte, s bounds.Split) []byte {
	return appendField(appendField(out, `{"order":`, s.Order), `,"p":`, s.Played)
}

func appendExclusion(out []byte, x solve.Exclusion) []byte {
	out = append(append(appendSplit(out, x.Split), `,"reason":"`...), x.Reason...)
	if x.Proof != "" {
		out = append(append(out, `","proof":"`...), x.Proof...)
	}
	return append(out, `"}`...)
}

// numerals holds for each point its digits and a comma in the low bytes, and
// their number in the top byte, so that a point is written without a branch.
var numerals = sync.OnceValue(func() []uint64 {
	table := make([]uint64, solve.MaxOrder)
	for n := range table {
		var digits [8]byte
		digits[7] = byte(len(append(appendNumber(digits[:0], n), ',')))
		table[n] = binary.LittleEndian.Uint64(digits[:])
	}
	return table
})

func appendBlocks(out []byte, blocks []sts.Block) []byte {
	const longest = len("[5000,5000,5000],")
	table, end := numerals(), len(out)
	out = slices.Grow(out, len(blocks)*longest+16)
	out = out[:cap(out)]
	out[end] = '['
	end++
	for i := range blocks {
		x, y, z := table[blocks[i][0]], table[blocks[i][1]], table[blocks[i][2]]
		out[end] = '['
		end++
		binary.LittleEndian.PutUint64(out[end:], x)
		end += int(x >> 56)
		binary.LittleEndian.PutUint64(out[end:], y)
		end += int(y >> 56)
		binary.LittleEndian.PutUint64(out[end:], z)
		end += int(z>>56) + 1
		out[end-2], out[end-1] = ']', ','
	}
	out[end-1] = ']'
	return out[:end]
}
