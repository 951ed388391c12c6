package catalog

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/segmentio/encoding/json"

	"nofil/bounds"
	"nofil/graphs"
	"nofil/internal/text"
	"nofil/solve"
	"nofil/sts"
)

// stored is a record as it stands in a file.
type stored struct {
	Format              int               `json:"format"`
	Graph6              string            `json:"graph6"`
	Vertices            int               `json:"vertices"`
	Edges               int               `json:"edges"`
	Labels              []string          `json:"labels"`
	Status              solve.Status      `json:"status"`
	Order               int               `json:"order"`
	LowerBound          int               `json:"lower_bound"`
	Lemma7Order         int               `json:"lemma7_order"`
	Grundy              *uint16           `json:"grundy"`
	Excluded            []solve.Exclusion `json:"excluded"`
	Open                []bounds.Split    `json:"open"`
	GraphColouring      solve.Proof       `json:"graph_colouring"`
	ComplementColouring solve.Proof       `json:"complement_colouring"`
	Played              []int             `json:"played"`
	Available           []int             `json:"available"`
	Blocks              blockList         `json:"blocks"`
}

var colouringClasses = map[solve.Proof]bounds.Class{
	"": bounds.Unasked, solve.Checked: bounds.RefutedChecked, solve.Claimed: bounds.RefutedClaimed, solve.Unfinished: bounds.Undecided,
}

// ParseRecord reads one record. It checks that the record describes its own
// graph rightly, and leaves the claims to an auditor.
func ParseRecord(line []byte) (*solve.Result, error) {
	var s stored
	if err := json.Unmarshal(line, &s); err != nil {
		return nil, fmt.Errorf("%s is not a whole record: %.200w", text.Quote(line), err)
	}
	if s.Format != Format {
		return nil, fmt.Errorf("the record has format %d, and this version reads format %d", s.Format, Format)
	}
	if !slices.Contains(solve.Statuses, s.Status) {
		return nil, fmt.Errorf("%w: the status %s is none of %v", solve.ErrVerification, text.Quote(string(s.Status)), solve.Statuses)
	}
	g, err := graphs.Decode([]byte(s.Graph6))
	if err != nil {
		return nil, err
	}
	if g.Vertices() != s.Vertices || g.Edges() != s.Edges || s.Labels != nil && len(s.Labels) != s.Vertices {
		return nil, fmt.Errorf("%w: the graph has %d vertices and %d edges, which vertices, edges or labels contradict", solve.ErrVerification, g.Vertices(), g.Edges())
	}
	g.Labels = s.Labels
	r := &solve.Result{
		Graph: g, Status: s.Status, Order: s.Order, LowerBound: s.LowerBound, Lemma7Order: s.Lemma7Order,
		Played: s.Played, Available: s.Available, Blocks: s.Blocks, Excluded: s.Excluded, Open: s.Open, Grundy: solve.NoValue,
	}
	if s.Grundy != nil {
		r.Grundy = int(*s.Grundy)
	}
	for side, proof := range [2]solve.Proof{s.GraphColouring, s.ComplementColouring} {
		class, known := colouringClasses[proof]
		if !known {
			return nil, fmt.Errorf("%w: the proof of a colouring cannot be %s", solve.ErrVerification, text.Quote(string(proof)))
		}
		r.Indices[side].Class = class
	}
	return r, nil
}

// blockList has its own reader because JSON libraries fit a list of any length
// into an array of three without a word.
type blockList []sts.Block

// UnmarshalJSON is handed valid JSON, so only the nesting is left to check.
func (b *blockList) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		return nil
	}
	malformed := errors.New("each block must be a list of three points")
	blocks := make([]sts.Block, 0, bytes.Count(data, []byte("[")))
	var block sts.Block
	depth, place := 0, 0
	for _, c := range data {
		switch {
		case c >= '0' && c <= '9' && depth == 2 && block[place] < 1<<20:
			block[place] = 10*block[place] + int(c-'0')
		case c == ',' && depth == 2 && place < 2:
			place++
		case c == '[' && depth < 2:
			depth, place, block = depth+1, 0, sts.Block{}
		case c == ']' && depth == 2 && place == 2:
			depth, blocks = 1, append(blocks, block)
		case c > ' ' && (depth != 1 || c != ',' && c != ']'):
			return malformed
		}
	}
	*b = blocks
	return nil
}
