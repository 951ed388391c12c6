// Package clock applies the time limits that options and flags may leave at 0.
package clock

import (
	"context"
	"time"
)

// Within applies a time limit, unless that is 0.
func Within(ctx context.Context, limit time.Duration) (context.Context, context.CancelFunc) {
	if limit == 0 {
		return ctx, func() {}
	}
	return context.WithTimeout(ctx, limit)
}
