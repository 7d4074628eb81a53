package numeral

import (
	"fmt"
	"strings"
)

// Plural writes a count with its noun: "1 step", "2 steps".
func Plural[N int | uint64 | float64](count N, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%v %ss", count, noun)
}

// List joins items as a sentence does: "a, b and c".
func List[T any](items []T) string { return joined(items, " and ") }

// Either joins choices as a sentence does: "a, b or c".
func Either[T any](items []T) string { return joined(items, " or ") }

// Names returns each item as it prints.
func Names[T any](items []T) (names []string) {
	for _, item := range items {
		names = append(names, fmt.Sprint(item))
	}
	return names
}

func joined[T any](items []T, beforeLast string) string {
	names, last := Names(items), len(items)-1
	if last < 1 {
		return strings.Join(names, "")
	}
	return strings.Join(names[:last], ", ") + beforeLast + names[last]
}
