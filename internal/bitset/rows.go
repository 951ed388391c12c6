package bitset

import "math/bits"

// Rows is a bit matrix in one allocation. Rows of one word, which serve
// every search on up to 64 points, take a path without loops.
type Rows struct {
	bits  []uint64
	words int
}

// Reset makes the matrix empty, with the given shape.
func (r *Rows) Reset(rows, columns int) {
	r.words = Words(columns)
	r.bits = Resize(r.bits, rows*r.words)
	clear(r.bits)
}

// CopyFrom makes r equal to other.
func (r *Rows) CopyFrom(other *Rows) {
	r.words = other.words
	r.bits = append(r.bits[:0], other.bits...)
}

// Row returns row x, sharing its memory.
func (r *Rows) Row(x int) Set { return r.bits[x*r.words : (x+1)*r.words] }

// Has reports whether row x holds i.
func (r *Rows) Has(x, i int) bool { return r.bits[x*r.words+i>>6]>>(i&63)&1 != 0 }

// Flip puts i into row x, or takes it out if it was there.
func (r *Rows) Flip(x, i int) { r.bits[x*r.words+i>>6] ^= 1 << (i & 63) }

// Pick returns a member of both row x of r and row y of other, or −1 if there is
// none. Which one depends on start, a column that the caller draws at random.
func (r *Rows) Pick(x int, other *Rows, y, start int) int {
	if r.words != 1 {
		return pickWide(r.Row(x), other.Row(y), start)
	}
	common := r.bits[x] & other.bits[y]
	if common == 0 {
		return -1
	}
	return (bits.TrailingZeros64(bits.RotateLeft64(common, -start)) + start) & 63
}

// pickWide does not always take the first member of the word it finds. That
// rule shields runs of members, as in linear probing, and all the rows of a
// large search would end up with the same few left.
func pickWide(s, t Set, start int) int {
	t = t[:len(s)]
	w := start >> 6
	for left := len(s); s[w]&t[w] == 0; {
		if left--; left == 0 {
			return -1
		}
		if w++; w == len(s) {
			w = 0
		}
	}
	common := bits.RotateLeft64(s[w]&t[w], -start)
	for skip := uint32(start) * 0x9e3779b1 >> 29 * uint32(min(bits.OnesCount64(common), 8)) >> 3; skip > 0; skip-- {
		common &= common - 1
	}
	return w<<6 + (bits.TrailingZeros64(common)+start)&63
}
