// Package sts holds Steiner triple systems and other block designs.
package sts

import (
	"iter"

	"nofil/internal/triangles"
)

// Block is a triple of points.
type Block = [3]int

// Admissible reports whether a Steiner triple system of order v exists and is
// not trivial: v ≥ 7, and v ≡ 1 or 3 (mod 6).
func Admissible(v int) bool { return v >= 7 && (v%6 == 1 || v%6 == 3) }

// NextOrder returns the smallest admissible order above v.
func NextOrder(v int) int {
	for v = max(v+1, 7); !Admissible(v); {
		v++
	}
	return v
}

// Orders yields the admissible orders from first to last.
func Orders(first, last int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for v := NextOrder(first - 1); v <= last && yield(v); {
			v = NextOrder(v)
		}
	}
}

// BlockCount returns the number of blocks of an STS(v).
func BlockCount(v int) int { return v * (v - 1) / 6 }

// Sorted returns the block of three points, in ascending order.
func Sorted(x, y, z int) Block { return triangles.Sorted(x, y, z) }
