package text

import (
	"cmp"
	"encoding/csv"
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Fields splits a row at spaces, commas and semicolons. A field in double
// quotes may hold those, and "" for a quote, as in CSV. Where a row has tabs,
// commas or semicolons between words that are not numbers, spaces belong to the
// words.
func Fields(row string) []string {
	fields := split(row, func(c rune) bool { return c == ',' || c == ';' || unicode.IsSpace(c) })
	if !strings.ContainsAny(strings.Trim(row, ",;\t"), ",;\t") || AllIntegers(fields) {
		return fields
	}
	return split(row, func(c rune) bool { return c == ',' || c == ';' || c == '\t' })
}

func split(row string, separates func(rune) bool) (fields []string) {
	for {
		if row = strings.TrimLeftFunc(row, func(c rune) bool { return separates(c) || unicode.IsSpace(c) }); row == "" {
			return fields
		}
		var field string
		if row[0] == '"' {
			field, row, _ = strings.Cut(row[1:], `"`)
			for strings.HasPrefix(row, `"`) {
				var more string
				more, row, _ = strings.Cut(row[1:], `"`)
				field += `"` + more
			}
		} else if end := strings.IndexFunc(row, separates); end >= 0 {
			field, row = strings.TrimSpace(row[:end]), row[end:]
		} else {
			field, row = strings.TrimSpace(row), ""
		}
		if field != "" {
			fields = append(fields, field)
		}
	}
}

// Columns splits a row of a table at its separator, and keeps empty cells.
func Columns(row string, separator rune) ([]string, error) {
	if separator == ' ' {
		return split(row, unicode.IsSpace), nil
	}
	cells := strings.Split(row, string(separator))
	var err error
	if strings.Contains(row, `"`) {
		reader := csv.NewReader(strings.NewReader(row))
		reader.Comma, reader.TrimLeadingSpace = separator, separator != '\t'
		if cells, err = reader.Read(); err != nil {
			return nil, errors.New("a quotation mark is out of place, or a name runs over the end of the line")
		}
	}
	for i := range cells {
		cells[i] = strings.TrimSpace(cells[i])
	}
	return cells, nil
}

// AsField writes a name so that Fields reads it back as one.
func AsField(name string) string {
	if strings.ContainsFunc(name, func(c rune) bool { return unicode.IsSpace(c) || strings.ContainsRune(`,;"#:()[]{}`, c) }) {
		return `"` + strings.ReplaceAll(name, `"`, `""`) + `"`
	}
	return name
}

// Integer reads a whole number that is not negative, also as a spreadsheet or
// numpy writes it: 7, 07, 7.0 or 7.000e+00.
func Integer(field string) (int, bool) {
	if field == "" || field[0] < '0' || field[0] > '9' {
		return 0, false
	}
	if n, err := strconv.Atoi(field); err == nil {
		return n, true
	}
	// Without a point or a sign, 1e3 is a word like any other.
	value, err := strconv.ParseFloat(field, 64)
	return int(value), err == nil && strings.ContainsAny(field, ".+") && value < 1e15 && value == float64(int(value))
}

// AllIntegers reports whether every field is an Integer.
func AllIntegers(fields []string) bool {
	return !slices.ContainsFunc(fields, func(field string) bool { _, ok := Integer(field); return !ok })
}

// Distinct returns the number of different fields.
func Distinct(fields []string) int { return len(slices.Compact(slices.Sorted(slices.Values(fields)))) }

// ErrNotUTF8 refuses a name that could not be written out again.
var ErrNotUTF8 = errors.New("a name is not UTF-8 text: save the file as UTF-8")

// Names numbers the names of points or vertices as they occur.
type Names struct {
	List  []string
	index map[string]int
}

// Number returns the number of a name. An Integer has one name however it is spelt.
func (n *Names) Number(name string) int {
	i, known := n.index[name]
	if known {
		return i
	}
	if n.index == nil {
		n.index = map[string]int{}
	}
	if value, ok := Integer(name); ok && strconv.Itoa(value) != name {
		i = n.Number(strconv.Itoa(value))
	} else {
		i, n.List = len(n.List), append(n.List, strings.Clone(name))
	}
	n.index[strings.Clone(name)] = i
	return i
}

// Find returns the number of a name that has occurred, or −1.
func (n *Names) Find(name string) int {
	if i, known := n.index[name]; known {
		return i
	}
	return -1
}

// Sorted returns the names with numbers first and ascending, and the place of
// each old number in that order.
func (n *Names) Sorted() (sorted []string, place []int) {
	sorted, place = slices.Clone(n.List), make([]int, len(n.List))
	slices.SortFunc(sorted, func(s, t string) int {
		x, sIsNumber := Integer(s)
		y, tIsNumber := Integer(t)
		switch {
		case sIsNumber && tIsNumber:
			return cmp.Compare(x, y)
		case sIsNumber:
			return -1
		case tIsNumber:
			return 1
		}
		return strings.Compare(s, t)
	})
	for i, name := range sorted {
		place[n.index[name]] = i
	}
	return sorted, place
}

// Plain reports whether the names are just 0, 1, 2, … in order.
func Plain(names []string) bool {
	for i, name := range names {
		if name != strconv.Itoa(i) {
			return false
		}
	}
	return true
}
