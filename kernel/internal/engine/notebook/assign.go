package notebook

import (
	"context"
	"errors"
	"fmt"
	"go/token"
	"go/types"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/termhood/termhood/kernel/internal/engine/cell"
)

// Assignment returns code that gives a variable or constant a value, which is
// read as its type, as a command line would give it.
func (n *Notebook) Assignment(ctx context.Context, name, value string) (string, error) {
	defer n.forgetParsed()
	var object types.Object
	var main *types.Package
	if token.IsIdentifier(name) {
		if p := n.probe(ctx, name, cell.Span{End: len(name)}, name); p != nil && p.object() != nil && p.object().Pkg() == p.pkg {
			object, main = p.object(), p.pkg
		}
	}
	pattern := name + " = %s"
	switch object.(type) {
	case *types.Var:
	case *types.Const:
		pattern = "const " + name + " " + types.TypeString(object.Type(), qualifier(main)) + " = %s"
		if t := object.Type(); t != types.Default(t) {
			pattern = "const " + name + " = %s"
		}
	default:
		return "", fmt.Errorf("%s is not a variable or constant", name)
	}
	t := types.Default(object.Type())
	literal, err := literalOf(value, t, main)
	if err != nil {
		return "", fmt.Errorf("%s has the type %s, and %s is no such value", name, types.TypeString(t, qualifier(main)), value)
	}
	return fmt.Sprintf(pattern, literal), nil
}

// literalOf writes text as a Go value of type t. Only text for a type that has
// no plainer spelling, such as a struct, is taken as Go code.
func literalOf(text string, t types.Type, main *types.Package) (string, error) {
	if types.TypeString(t, nil) == "time.Duration" {
		d, err := time.ParseDuration(text)
		return fmt.Sprint(int64(d)), err
	}
	switch underlying := t.Underlying().(type) {
	case *types.Basic:
		return basicLiteral(text, underlying)
	case *types.Slice:
		if _, basic := underlying.Elem().Underlying().(*types.Basic); !basic || strings.HasSuffix(text, "}") || text == "nil" {
			break
		}
		if strings.HasPrefix(text, "[") && strings.HasSuffix(text, "]") {
			text = text[1 : len(text)-1]
		}
		var elements []string
		for element := range strings.SplitSeq(text, ",") {
			if text == "" || text == `""` {
				break
			}
			literal, err := literalOf(strings.TrimSpace(element), underlying.Elem(), main)
			if err != nil {
				return "", err
			}
			elements = append(elements, literal)
		}
		return types.TypeString(t, qualifier(main)) + "{" + strings.Join(elements, ", ") + "}", nil
	}
	return text, nil
}

func basicLiteral(text string, t *types.Basic) (string, error) {
	bits := int(8 * types.SizesFor("gc", "amd64").Sizeof(t))
	switch info := t.Info(); {
	case info&types.IsString != 0:
		if quoted, err := strconv.Unquote(text); err == nil && text[0] != '\'' {
			text = quoted
		}
		return strconv.Quote(text), nil
	case info&types.IsBoolean != 0:
		b, err := strconv.ParseBool(text)
		return fmt.Sprint(b), err
	case info&types.IsUnsigned != 0:
		n, err := strconv.ParseUint(text, base(text), bits)
		return fmt.Sprint(n), err
	case info&types.IsInteger != 0:
		n, err := strconv.ParseInt(text, base(text), bits)
		return fmt.Sprint(n), err
	case info&types.IsFloat != 0:
		f, err := strconv.ParseFloat(text, bits)
		if math.IsNaN(f) || math.IsInf(f, 0) {
			err = errors.New("not a finite number")
		}
		literal := strconv.FormatFloat(f, 'g', -1, bits)
		if !strings.ContainsAny(literal, ".e") {
			literal += ".0" // an untyped constant stays a float
		}
		return literal, err
	}
	c, err := strconv.ParseComplex(text, bits)
	return fmt.Sprint(c), err
}

// base reads 010 as ten, and 0x10 and 1_000 as Go does.
func base(text string) int {
	if strings.Trim(text, "+-0123456789") == "" {
		return 10
	}
	return 0
}
