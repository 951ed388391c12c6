package sts

import (
	"slices"
	"strings"

	"nofil/internal/text"
)

// rowBlock is a block and its line.
type rowBlock struct {
	line   int
	points []string
}

// rowReader reads a block a line, or blocks as words. Its difficulty is the
// blank line, which may part two designs or be an empty row within one.
type rowReader struct {
	*reader
	format string
	// numeric is set if the points are numbers, so that other rows are titles.
	numeric bool
	// paragraph holds the blocks since the last gap.
	paragraph []rowBlock
	// points and blocks are what the last count line says, or 0.
	points, blocks, countLine int
	// covered holds the pairs of the current design, as far as gaps have needed them.
	covered      map[[2]int]bool
	coveredUpTo  int
	anyDesignYet bool
}

func (r *reader) rows(format string) error {
	in := &rowReader{reader: r, format: format}
	numbers, pairs := 0, 0
	for _, row := range r.Head {
		if fields := text.Fields(withoutLabel(row.Text)); text.AllIntegers(fields[:min(len(fields), 3)]) {
			if numbers++; len(fields) <= 2 {
				pairs++
			}
		}
	}
	in.numeric = 2*numbers > len(r.Head) && format != "words"
	// Where most blocks have two points, a row of two numbers is no count line.
	counts := 2*pairs <= numbers || !in.numeric
	skip := 0
	if !in.numeric && !r.named {
		skip = titleRows(r.Head)
	}
	for row := range r.Rows() {
		if skip > 0 {
			skip--
		} else if err := in.take(row, counts); err != nil {
			return err
		}
	}
	if err := in.gap(); err != nil {
		return err
	}
	return in.end()
}

// titleRows counts the first rows whose words never come again, above rows all of
// whose words do.
func titleRows(head []text.Row) (titles int) {
	times := map[string]int{}
	words := func(row text.Row) []string { return text.Fields(withoutLabel(row.Text)) }
	for _, row := range head {
		for _, word := range words(row) {
			times[word]++
		}
	}
	again := func(word string) bool { return times[word] > 1 }
	for titles < min(len(head)-7, 3) && !slices.ContainsFunc(words(head[titles]), again) {
		titles++
	}
	for _, row := range head[titles:min(len(head), titles+7)] {
		if slices.ContainsFunc(words(row), func(word string) bool { return !again(word) }) {
			return 0
		}
	}
	return titles
}

// groups returns the blocks of a row that has two kinds of separator, such as
// "0 1 2, 3 4 5", "0,1,2 3,4,5" or "0-1-2", or nil for any other row.
func groups(fields []string, row string) (blocks [][]string) {
	if len(fields) <= 5 && !strings.ContainsAny(row, "-|") && text.AllIntegers(fields) {
		return nil
	}
	row = strings.ReplaceAll(withoutLabel(row), "\t", " ")
	for _, outer := range []string{"|", ";", ",", " "} {
		blocks = nil
		for part := range strings.SplitSeq(row, outer) {
			if points := strings.FieldsFunc(part, func(c rune) bool { return strings.ContainsRune(" ,-", c) }); len(points) > 0 {
				blocks = append(blocks, points)
			}
		}
		if (len(blocks) > 1 || outer == " " && len(blocks) == 1 && strings.Contains(row, "-")) && !slices.ContainsFunc(blocks, func(points []string) bool {
			return len(points) < 3 || len(points) != len(blocks[0]) || !text.AllIntegers(points) && len(strings.Join(points, "")) > len(points)
		}) {
			return blocks
		}
	}
	return nil
}

func (in *rowReader) take(row text.Row, counts bool) error {
	fields := text.Fields(withoutLabel(row.Text))
	if in.format == "words" {
		fields = strings.Fields(strings.Join(fields, " "))
	}
	if row.AfterGap {
		if err := in.gap(); err != nil {
			return err
		}
	}
	atStart := len(in.paragraph) == 0 && (len(in.current.blocks) == 0 || in.isComplete())
	switch grouped := groups(fields, row.Text); {
	case len(fields) == 0:
		return nil
	case counts && atStart && in.isCountLine(fields):
		return in.count(row, fields)
	case in.format != "words" && grouped != nil:
		for _, block := range grouped {
			in.paragraph = append(in.paragraph, rowBlock{row.Number, block})
		}
	case in.numeric && !text.AllIntegers(fields):
		if _, startsWithNumber := text.Integer(fields[0]); !atStart || startsWithNumber && (len(fields) <= 3 || text.AllIntegers(fields[:2])) {
			return in.Errorf(row.Number, "%s is no block, as the other points are whole numbers", text.Quote(row.Text))
		}
		return nil
	case in.format != "words":
		in.paragraph = append(in.paragraph, rowBlock{row.Number, fields})
	case !isWordRow(fields) && atStart && !in.named:
		return nil
	default:
		for _, word := range fields {
			in.paragraph = append(in.paragraph, rowBlock{row.Number, strings.Split(word, "")})
		}
	}
	// A count line ends its design by itself, and a long paragraph is decided by its start.
	if len(in.current.blocks)+len(in.paragraph) == in.blocks || len(in.paragraph) >= 1<<16 {
		return in.gap()
	}
	return nil
}

// isCountLine tells "v b" or "v" from a first block that is small.
func (in *rowReader) isCountLine(fields []string) bool {
	if len(fields) > 2 || !text.AllIntegers(fields) || in.format == "hypergraph" || in.format == "words" && isWordRow(fields) {
		return false
	}
	v, _ := text.Integer(fields[0])
	for _, row := range in.Head {
		if others := text.Fields(row.Text); row.Number > in.Head[0].Number+3 && len(others) <= 2 && !row.AfterGap && text.AllIntegers(others) {
			// Other small blocks follow, unless this is the count line of a later design.
			if n, _ := text.Integer(others[0]); n < 7 {
				return false
			}
		}
	}
	return v >= 3
}

func (in *rowReader) count(row text.Row, fields []string) error {
	if err := in.end(); err != nil {
		return err
	}
	in.countLine, in.blocks = row.Number, 0
	if in.points, _ = text.Integer(fields[0]); len(fields) == 2 {
		in.blocks, _ = text.Integer(fields[1])
	}
	return nil
}

func (in *rowReader) isComplete() bool {
	v := len(in.current.names.List)
	return len(in.current.blocks) >= 7 && in.coverPairs() && len(in.covered) == v*(v-1)/2
}

// coverPairs brings covered up to date, and reports false if that is too costly.
func (in *rowReader) coverPairs() bool {
	if in.covered == nil {
		in.covered = map[[2]int]bool{}
	}
	for _, block := range in.current.blocks[in.coveredUpTo:] {
		if len(in.covered)+len(block)*len(block) > 1<<20 {
			return false
		}
		for i, x := range block {
			for _, y := range block[:i] {
				in.covered[[2]int{y, x}] = true
			}
		}
		in.coveredUpTo++
	}
	return true
}

// clashes reports whether the paragraph repeats a pair of the current design.
func (in *rowReader) clashes() bool {
	if len(in.current.blocks) == 0 || !in.coverPairs() {
		return false
	}
	for _, block := range in.paragraph {
		for i, first := range block.points[:min(len(block.points), 8)] {
			for _, second := range block.points[:i] {
				x, y := in.current.names.Find(first), in.current.names.Find(second)
				if in.covered[[2]int{min(x, y), max(x, y)}] {
					return true
				}
			}
		}
	}
	return false
}

// gap adds the paragraph to the current design, or starts the next design with it.
func (in *rowReader) gap() error {
	if len(in.paragraph) == 0 {
		return nil
	}
	if in.format != "hypergraph" && in.blocks == 0 && in.clashes() {
		several := len(in.paragraph) > 1
		switch {
		case in.isComplete(), several && (in.named || len(in.current.blocks) >= 6 && nearlyLinear(len(in.current.names.List), in.current.blocks)):
			if err := in.end(); err != nil {
				return err
			}
		case several:
			return in.Errorf(in.paragraph[0].line, "the gap before this line may part two designs or be an empty row: say --from blocks for several designs, or --from hypergraph for one")
		}
	}
	for _, block := range in.paragraph {
		if err := in.add(block.line, block.points); err != nil {
			return err
		}
	}
	if in.paragraph = in.paragraph[:0]; len(in.current.blocks) == in.blocks {
		return in.end()
	}
	return nil
}

func (in *rowReader) end() error {
	n := len(in.current.blocks)
	switch {
	case n == 0:
		return nil
	case in.blocks != 0 && n != in.blocks:
		return in.Errorf(in.countLine, "this line counts %d blocks, and the design from line %d on has %d", in.blocks, in.current.line, n)
	case in.anyDesignYet && n < 7 && !in.named && in.blocks == 0:
		return in.Errorf(in.current.line, "these few blocks double pairs of the design before them; say --from blocks if they are a design of their own")
	}
	// A lone number counts the points, or else the blocks.
	if in.blocks != 0 || in.points != n {
		in.current.declared = in.points
	}
	in.covered, in.coveredUpTo, in.anyDesignYet = nil, 0, true
	return in.finish()
}
