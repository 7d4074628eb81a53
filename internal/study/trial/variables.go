package trial

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/files/literal"
	"github.com/argand/argand/internal/files/numeral"
	"github.com/argand/argand/internal/subject"
)

// Find returns a variable by its name, and the index of its first scalar.
func (t *Trial) Find(name string) (_ subject.Value, scalar int, err error) {
	for _, v := range t.Variables {
		if v.Name == name {
			return v, scalar, nil
		}
		scalar += v.Kind.Scalars()
	}
	return subject.Value{}, 0, fmt.Errorf("there is no variable %s; %s", literal.Quote(name), t.DescribeVariables())
}

// Assign reads some variables' values into their places among the arguments. It has a note for each that the format visibly changes.
func (t *Trial) Assign(args []uint64, values map[string]string) (notes []string, err error) {
	return t.assign(args, values, numeral.ParseNoting)
}

func (t *Trial) assign(args []uint64, values map[string]string, parse func(fp.Format, string, string) ([2]uint64, []string, error)) (notes []string, err error) {
	for _, name := range slices.Sorted(maps.Keys(values)) {
		number, _ := literal.Scan(values[name])
		v, scalar, err := t.Find(name)
		if err != nil {
			return nil, fmt.Errorf("%w%s", err, t.complexHint(number.Complex || name == "z"))
		}
		f, text := t.FormatOf(v), values[name]
		if v.Kind == subject.Integer {
			f = fp.F64
		}
		parts, lost, err := parse(f, "variable "+name, text)
		if err != nil {
			return nil, err
		}
		if number.Complex && v.Kind != subject.Complex {
			return nil, fmt.Errorf("%s is %v, and %s is complex%s", name, v.Kind, literal.Quote(text), t.complexHint(true))
		}
		if x := f.Float64(parts[0]); v.Kind == subject.Integer {
			if parts[0] = uint64(uint32(int32(x))); x != math.Trunc(x) || x < math.MinInt32 || x > math.MaxInt32 {
				return nil, fmt.Errorf("%s is a 32-bit integer, and %s is none", name, literal.Quote(text))
			}
		}
		copy(args[scalar:], parts[:v.Kind.Scalars()])
		for _, note := range lost {
			if v.Kind != subject.Complex {
				note = strings.Replace(note, "'s "+numeral.PartNames[0]+" part", "", 1)
			}
			notes = append(notes, note)
		}
	}
	return notes, nil
}

// complexHint names a real function's complex namesake, if it has one and that seems to be wanted.
func (t *Trial) complexHint(isWanted bool) string {
	if t.Named == nil || !isWanted {
		return ""
	}
	namesake, err := subject.Lookup("c"+strings.Replace(t.Text, "fabs", "abs", 1), subject.Precise)
	if err != nil {
		return ""
	}
	return fmt.Sprintf("; %s takes real numbers, and %s complex ones", t.Text, namesake.Name)
}

// Fix is Assign for values that the format must be able to hold.
func (t *Trial) Fix(args []uint64, values map[string]string) error {
	notes, err := t.assign(args, values, numeral.ParseOperand)
	if len(notes) > 0 {
		return fmt.Errorf("%s Choose a value within the format, or a wider format", notes[0])
	}
	return err
}

// Items splits a list at the commas that are in no brackets, so that it may hold "z=(1,2)".
func Items(list string) (items []string) {
	depth := 0
	isComma := func(r rune) bool {
		depth += strings.Count("({[", string(r)) - strings.Count(")}]", string(r))
		return r == ',' && depth == 0
	}
	for item := range strings.FieldsFuncSeq(list, isComma) {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}

// Assignments reads texts such as "a=1".
func Assignments(items []string) (map[string]string, error) {
	values := map[string]string{}
	for _, item := range items {
		name, value, found := strings.Cut(item, "=")
		if name = strings.TrimSpace(name); !found {
			return nil, fmt.Errorf("%s does not say which variable it is for; write NAME=%s", literal.Quote(item), strings.Trim(literal.Quote(item), `"`))
		}
		if _, taken := values[name]; taken {
			return nil, fmt.Errorf("%s is given twice", literal.Quote(name))
		}
		values[name] = strings.TrimSpace(value)
	}
	return values, nil
}
