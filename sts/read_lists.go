package sts

import (
	"cmp"
	"slices"
	"strings"

	"nofil/internal/text"
)

// lists reads designs in brackets: Python, Sage, GAP and our own records.
func (r *reader) lists() error {
	var failure error
	found := false
	err := r.Lists(func(outer *text.List) bool {
		if block := unwrap(outer).Words(); block != nil && outer.Key == "" && outer.Call == "" && !isRecord(outer) {
			// Blocks side by side, with no bracket around them all.
			failure, found = r.add(outer.Line, block), true
		} else {
			var some bool
			some, failure = r.designsIn(outer)
			found = found || some
		}
		return failure == nil
	})
	if err = cmp.Or(failure, err); err == nil && !found && len(r.Head) > 0 {
		return r.Errorf(r.Head[0].Number, "no list of blocks was found")
	}
	if err != nil {
		return err
	}
	return r.finish()
}

// unwrap looks through frozenset(…), Set(…) and the like.
func unwrap(l *text.List) *text.List {
	for l.Open == '(' && len(l.Items) == 1 && l.Items[0].Open != 0 {
		l = l.Items[0]
	}
	return l
}

func isRecord(l *text.List) bool {
	return slices.ContainsFunc(l.Items, func(item *text.List) bool { return item.Key != "" })
}

func blocksOf(l *text.List) (blocks []rowBlock) {
	for _, item := range unwrap(l).Items {
		words := unwrap(item).Words()
		if words == nil || isRecord(item) {
			return nil
		}
		blocks = append(blocks, rowBlock{item.Line, words})
	}
	return blocks
}

// isThreeRows recognises a system as three strings whose columns are its blocks.
func isThreeRows(l *text.List) bool {
	rows := l.Words()
	return len(rows) == 3 && l.Items[0].Quoted && len(rows[0]) >= 7 && len(rows[1]) == len(rows[0]) &&
		text.Distinct(strings.Split(rows[0]+rows[1]+rows[2], "")) <= len(rows[0]) && BlockCount(text.Distinct(strings.Split(rows[0]+rows[1]+rows[2], ""))) == len(rows[0])
}

func (r *reader) designsIn(outer *text.List) (found bool, err error) {
	threeRows := false
	outer.Walk(func(l *text.List) bool { threeRows = threeRows || isThreeRows(l); return !threeRows })
	outer.Walk(func(l *text.List) bool {
		if err != nil || l.Open == 0 {
			return false
		}
		if rows := l.Words(); threeRows {
			if len(rows) == 3 && l.Items[0].Quoted {
				found, err = true, r.addColumns(l.Line, [][]string{strings.Split(rows[0], ""), strings.Split(rows[1], ""), strings.Split(rows[2], "")})
			}
			return true
		}
		blocks, declared, isDesign := designOf(l)
		if !isDesign {
			return true
		}
		if found = true; blocks == nil {
			err = r.Errorf(l.Line, "this record holds no list of blocks; a brief record has none")
			return false
		}
		r.current = builder{declared: declared} // drops loose brackets of a title
		for _, block := range blocks {
			err = cmp.Or(err, r.add(block.line, block.points))
		}
		if err == nil {
			err = r.finish()
		}
		return false
	})
	return found, err
}

// designOf returns the blocks of a list that is one design, and the number of
// points if it states that.
func designOf(l *text.List) (blocks []rowBlock, points int, isDesign bool) {
	if isRecord(l) && l.Call != "IncidenceStructure" {
		for _, item := range l.Items {
			switch item.Key {
			case "blocks":
				blocks, isDesign = blocksOf(item), true
			case "v":
				points, _ = text.Integer(item.Word)
			case "graph6":
				isDesign = true
			}
		}
		return blocks, points, isDesign
	}
	if l.Call != "" && len(l.Items) >= 2 { // IncidenceStructure(7, […]) or BlockDesign(7, […])
		points, _ = text.Integer(l.Items[0].Word)
		blocks = blocksOf(l.Items[1])
		return blocks, points, blocks != nil
	}
	if blocks = blocksOf(l); blocks != nil {
		return blocks, 0, true
	}
	// A list of parallel classes is one design, and a list of designs is not.
	var whole builder
	for _, item := range unwrap(l).Items {
		class := blocksOf(item)
		if class == nil || slices.ContainsFunc(class, func(b rowBlock) bool { return whole.add(0, b.points) != nil }) {
			return nil, 0, false
		}
		blocks = append(blocks, class...)
	}
	v := len(whole.names.List)
	return blocks, 0, len(blocks) > 0 && whole.members == v*len(unwrap(l).Items) && nearlyLinear(v, whole.blocks)
}
