package core

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/files/literal"
)

// MarshalJSON returns {"re":1.5,"im":-2}. JSON has no number for a part that is not finite, so that is the string
// "inf", "-inf" or "nan".
func (z Complex[T]) MarshalJSON() ([]byte, error) { return marshalJSON(z), nil }

// MarshalJSON returns what [Complex.MarshalJSON] does.
func (z Narrow[E]) MarshalJSON() ([]byte, error) { return marshalJSON(z), nil }

// UnmarshalJSON reads {"re":1.5,"im":-2}, [1.5,-2], a real number, or a string that [Parse] takes. A part may be a string
// too. On an error, or for null, z is unchanged.
func (z *Complex[T]) UnmarshalJSON(data []byte) error { return unmarshalJSON(z, data) }

// UnmarshalJSON reads what [Complex.UnmarshalJSON] does.
func (z *Narrow[E]) UnmarshalJSON(data []byte) error { return unmarshalJSON(z, data) }

func marshalJSON[Z Number[Z]](z Z) []byte {
	re, im := z.encodings()
	return fmt.Appendf(nil, `{"re":%s,"im":%s}`, partJSON(z.format(), re), partJSON(z.format(), im))
}

func partJSON(f fp.Format, x uint64) string {
	if f.IsFinite(x) {
		return f.Text(x)
	}
	return strconv.Quote(f.Text(x))
}

func unmarshalJSON[Z Number[Z]](z *Z, data []byte) error {
	// A number is kept as its digits, so that it is rounded once, to z's format.
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	var value any
	if err := decoder.Decode(&value); err != nil || value == nil {
		return err
	}
	if text, ok := scalarText(value); ok {
		return parseInto(z, text)
	}

	var parts [2]literal.Part
	for i, member := range membersOf(value) {
		text, ok := scalarText(member)
		if !ok {
			return errors.New(literal.Quote(string(data)) + ` is not a complex number; write {"re":1.5,"im":-2}, [1.5,-2] or "1.5-2i"`)
		}
		var err error
		if parts[i], err = literal.ScanReal(text); err != nil {
			return err
		}
	}
	return roundInto(z, literal.Number{Re: parts[0], Im: parts[1]}, string(data))
}

// membersOf returns the real and the imaginary member of an array or an object, or nil for one that it lacks.
func membersOf(value any) (members [2]any) {
	if array, ok := value.([]any); ok && len(array) == 2 {
		return [2]any(array)
	}
	if object, ok := value.(map[string]any); ok && len(object) == 2 {
		for key, member := range object { // in any letter case, as encoding/json matches a struct's fields
			if i := slices.Index([]string{"re", "im"}, strings.ToLower(key)); i >= 0 {
				members[i] = member
			}
		}
	}
	return members
}

func scalarText(value any) (string, bool) {
	if number, ok := value.(json.Number); ok {
		return number.String(), true
	}
	text, ok := value.(string)
	return text, ok
}
