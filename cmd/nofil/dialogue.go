package main

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"nofil/internal/text"
)

// opponent is a game that the user plays at the terminal.
type opponent interface {
	// show writes the position, and reports whether the game is over.
	show() (over bool)
	// moves returns the number of moves made.
	moves() int
	// play makes the move that the user typed.
	play(ctx context.Context, move string) error
	// reply makes the program's move.
	reply(ctx context.Context) error
	hint(ctx context.Context) error
	undo()
}

// converse runs a game in which the user is to move, until it ends, the user
// quits, or the input does.
func (a *app) converse(ctx context.Context, game opponent, example string) error {
	input, _, err := a.open(ctx, "-")
	if err != nil {
		return err
	}
	defer input.Close()
	lines, start := text.NewLines(input, 1<<20), game.moves()
	for {
		fmt.Fprintf(a.out, "Your move (such as %s), or hint, undo, quit: ", example)
		if err := a.out.Flush(); err != nil {
			return err
		}
		more := lines.Next()
		if !more || !isTerminal(a.stdin) {
			fmt.Fprintln(a.out)
		}
		if !more {
			return lines.Err()
		}
		typed := string(lines.Text)
		// A point may be called like a command, so a legal move comes first.
		illegal := game.play(ctx, typed)
		switch command := strings.ToLower(typed); {
		case illegal == nil:
			if game.show() {
				return nil
			}
			if err := cmp.Or(a.out.Flush(), game.reply(ctx)); err != nil || game.show() {
				return err
			}
		case command == "quit" || command == "q" || command == "exit":
			return nil
		case command == "hint" || command == "?":
			if err := game.hint(ctx); err != nil {
				return err
			}
		case command == "undo" && game.moves() > start:
			game.undo()
			game.undo()
			game.show()
		case command == "undo":
			fmt.Fprintln(a.out, "There is no move of yours to take back.")
		default:
			fmt.Fprintf(a.out, "Not played: %v.\n", illegal)
		}
	}
}
