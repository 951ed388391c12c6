package sts

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"unicode/utf8"

	"nofil/internal/text"
)

// builder collects the blocks of a design by the names of their points.
type builder struct {
	names  text.Names
	blocks [][]int
	// declared is the number of points that the file states, or 0.
	declared int
	// line is where the design starts.
	line, members int
}

func (b *builder) add(line int, points []string) error {
	if len(b.blocks) == 0 {
		b.line = line
	}
	block := make([]int, len(points))
	for i, name := range points {
		if !utf8.ValidString(name) {
			return text.ErrNotUTF8
		}
		if block[i] = b.names.Number(name); len(b.names.List) > MaxPoints {
			return fmt.Errorf("the design has more than %d points, which is the limit", MaxPoints)
		}
	}
	if slices.Sort(block); len(slices.Compact(slices.Clone(block))) != len(block) {
		return fmt.Errorf("the block %.60v names a point twice", fmt.Sprint(points))
	}
	if b.members += len(block); len(b.blocks) == MaxBlocks || b.members > 3*MaxBlocks {
		return fmt.Errorf("the design has more than %d blocks of three, or their like, which is the limit", MaxBlocks)
	}
	if len(block) == 0 {
		return errors.New("a block is empty")
	}
	b.blocks = append(b.blocks, block)
	return nil
}

// design returns what was collected. Points that the file counts and no block
// holds are added, as they change the game.
func (b *builder) design() (*Design, error) {
	if b.declared > MaxPoints {
		return nil, fmt.Errorf("the design has more than %d points, which is the limit", MaxPoints)
	}
	if b.declared > len(b.names.List) && text.AllIntegers(b.names.List) {
		first := 1
		if slices.Contains(b.names.List, "0") {
			first = 0
		}
		for x := range b.declared {
			b.names.Number(strconv.Itoa(first + x))
		}
	}
	if b.declared != 0 && b.declared != len(b.names.List) {
		return nil, fmt.Errorf("the file states %d points, which does not fit the points that its blocks name", b.declared)
	}
	names, place := b.names.Sorted()
	d := &Design{Points: len(names), Blocks: make([][]int, len(b.blocks))}
	if !text.Plain(names) {
		d.Names = names
	}
	members := make([]int, 0, b.members)
	for i, block := range b.blocks {
		for _, x := range block {
			members = append(members, place[x])
		}
		d.Blocks[i], members = slices.Clip(members), members[len(block):]
		slices.Sort(d.Blocks[i])
	}
	return d, nil
}

// pairCounts returns the number of pairs that lie on a block, and of those that
// lie on several. It gives up, with both 0, where no linear space could be meant.
func pairCounts(points int, blocks [][]int) (covered, doubled int) {
	work := 0
	for _, block := range blocks {
		work += len(block) * len(block)
	}
	if work > 8*points*points {
		return 0, 0
	}
	times := make([]uint8, points*points)
	for _, block := range blocks {
		for i, x := range block {
			for _, y := range block[:i] {
				switch cell := &times[min(x, y)*points+max(x, y)]; *cell {
				case 0:
					*cell, covered = 1, covered+1
				case 1:
					*cell, doubled = 2, doubled+1
				}
			}
		}
	}
	return covered, doubled
}

// nearlyLinear reports whether most pairs lie on exactly one block.
func nearlyLinear(points int, blocks [][]int) bool {
	covered, doubled := pairCounts(points, blocks)
	return points >= 3 && 5*(covered-doubled) >= 3*points*(points-1)/2
}

// AlmostSteiner returns why d is no Steiner triple system, if it looks meant to
// be one: most blocks are triples, and they cover most pairs of 7 or more points.
func (d *Design) AlmostSteiner() error {
	triples := 0
	for _, block := range d.Blocks {
		if len(block) == 3 {
			triples++
		}
	}
	if d.Points < 7 || 5*triples < 4*len(d.Blocks) || 5*triples < 3*BlockCount(d.Points) {
		return nil
	}
	return d.Steiner()
}
