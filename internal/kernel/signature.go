package kernel

import "github.com/argand/argand/core/fp"

// Signature identifies an operation on scalars.
type Signature struct {
	Op       Op
	Result   Type
	Operands [3]Type // as many as it has
	Rounding fp.Rounding
}

// SignatureOf returns the signature of a specialised operation.
func SignatureOf(n *Node) Signature {
	signature := Signature{Op: n.Op, Result: n.Type, Rounding: n.Rounding}
	for i, arg := range n.Args {
		signature.Operands[i] = arg.Type
	}
	return signature
}

// Signatures returns, type by type, every operation that specialised source can apply, apart from WGSL's built-ins.
func Signatures(types ...Type) (all []Signature) {
	for _, t := range types {
		for i := range operations {
			facts := &operations[i]
			// No form leaves more than one type open beside its own, so trying each in turn finds them all.
			for k, other := range types {
				signature, isOpen, fits := Signature{Op: facts.Op}, false, facts.kind == scalar && facts.over.has(classOf(t))
				for place, pattern := range facts.form {
					if signature.Result = pattern.given(t); pattern == count || pattern == converted {
						signature.Result, isOpen = other, true
						fits = fits && pattern.admits(classOf(t), classOf(other)) && (pattern == count || other != t)
					}
					if place < len(facts.form)-1 {
						signature.Operands[place] = signature.Result
					}
				}
				if fits && (isOpen || k == 0) {
					all = append(all, signature)
				}
			}
		}
	}
	return all
}

// given returns what a type of a form stands for, where the operation's own type decides that.
func (t Type) given(ownType Type) Type {
	switch t {
	case own:
		return ownType
	case ownWord:
		return WordType(ownType.Format())
	}
	return t
}

// admits reports whether count or converted can stand for a type. Floats convert to one another, and to and from int32.
func (t Type) admits(ownClass, other class) bool {
	if t == count {
		return (int32s | uint32s).has(other)
	}
	return other != 0 && (integers.has(ownClass|other) || (floats | int32s).has(ownClass|other))
}

func (c class) has(other class) bool { return other != 0 && other&^c == 0 }

func (c Constraint) class() class { return map[Constraint]class{AnyFloat: floats, AnyWord: words}[c] }

// IsFloat reports whether t is a float type, or one of f's type parameters that ranges over floats.
func (f *Function) IsFloat(t Type) bool { return floats.has(f.classOf(t)) }

// classOf gives a type parameter all the types that it ranges over.
func (f *Function) classOf(t Type) class {
	for i, constraint := range f.TypeParams {
		if t == TypeParameter(i) {
			return constraint.class()
		}
	}
	return classOf(t)
}

// classOf returns the class of a concrete scalar type alone, and the empty class for any other type.
func classOf(t Type) class {
	switch t {
	case Bool:
		return booleans
	case I32:
		return int32s
	case U32, FormatValue:
		return uint32s
	case I64:
		return int64s
	case U64:
		return uint64s
	case F32:
		return float32s
	}
	if t.IsFloat() {
		return otherFloats
	}
	return 0
}
