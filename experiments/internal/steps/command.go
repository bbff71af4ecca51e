package steps

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/option"
	"github.com/termhood/termhood/internal/process"
	"github.com/termhood/termhood/internal/store"
)

// CommandName is the kind of step that runs a program.
const CommandName = "command"

// The kind under this name stands for all commands, in messages and in the reference.
// Each step that uses it gets a kind of its own from [Command].
var _ = Kinds.Define(CommandName, &Kind{Name: CommandName, Fields: option.Fields(reflect.TypeFor[commandArgs]()), function: "runCommand"})

type commandArgs struct {
	// Run is the program and its arguments. In them {NAME} is the path of an input under the key with, and {out} the file to write.
	Run []string `key:"run" required:"true"`
	// Gives says what the program writes.
	Gives string `key:"gives" required:"true" choices:"ranker,predictions,vectors,table"`
	// Code lists the files that the program reads besides its inputs, so that an edit runs it again. Those that run names count too.
	Code []string `key:"code" source:"true"`
}

// InputKey returns the key of a command's input, as a spec's key with names it.
func InputKey(name string) string { return "with." + name }

// Command returns the kind of a step that runs a program in the folder dir, with inputs of these names.
func Command(id, dir, gives string, inputs []string) (*Kind, error) {
	product, err := products.Find(gives)
	if err != nil {
		return nil, err
	}
	for _, name := range product.needs {
		if !slices.Contains(inputs, name) {
			return nil, fault.Inputf("a command that gives %s needs the input %q under with", gives, name)
		}
	}

	// Its arguments are those of every command, and then a field for each input.
	fields := []reflect.StructField{{Name: "Command", Type: reflect.TypeFor[commandArgs]()}}
	for i, name := range inputs {
		tag := reflect.StructTag(fmt.Sprintf("key:%q", InputKey(name)))
		fields = append(fields, reflect.StructField{Name: "Input" + strconv.Itoa(i), Type: reflect.TypeFor[Value](), Tag: tag})
	}
	kind := &Kind{Name: CommandName, Columns: product.columns, Args: reflect.StructOf(fields), Result: product.result, function: "runCommand"}
	for _, f := range option.Fields(reflect.TypeFor[commandArgs]()) {
		f.Index = append([]int{0}, f.Index...)
		kind.Fields = append(kind.Fields, f)
	}
	kind.Fields = append(kind.Fields, option.Fields(kind.Args)...)

	kind.call = func(ctx context.Context, args reflect.Value) (Value, error) {
		c := command{commandArgs: args.Field(0).Interface().(commandArgs), id: id, dir: dir, inputs: map[string]Value{}}
		for i, name := range inputs {
			c.inputs[name] = args.Field(1 + i).Interface().(Value)
		}
		return runCommand(ctx, c)
	}
	return kind, nil
}

// A command is one task of a step that runs a program.
type command struct {
	commandArgs
	id, dir string
	inputs  map[string]Value
}

type taskKey struct{}

// WithTask notes the key of the task that is being run, under which a command stores what its program wrote.
func WithTask(ctx context.Context, key store.Recipe) context.Context {
	return context.WithValue(ctx, taskKey{}, key)
}

// maxOutput is the most bytes that a program may write to its file.
const maxOutput = 2 << 30

// runCommand runs a program of yours, in any language, and reads what it writes.
// It needs --allow-code; own-method.md describes the files.
func runCommand(ctx context.Context, c command) (Value, error) {
	s, err := store.From(ctx)
	if err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp("", "termhood-command-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	// The file has the step's name, which is what messages and figures then call the result.
	out := filepath.Join(scratch, "out", c.id)
	if err := os.Mkdir(filepath.Dir(out), 0o700); err != nil {
		return nil, err
	}

	key := store.NewRecipe("output", ctx.Value(taskKey{}).(store.Recipe).String())
	data, stored := s.Get(key)
	if stored {
		err = os.WriteFile(out, data, 0o600)
	} else if data, err = c.run(ctx, scratch, out); err != nil {
		return nil, fmt.Errorf("%s: %w", strings.Join(c.Run, " "), err)
	}
	if err != nil {
		return nil, err
	}

	value, err := c.read(ctx, out)
	if err != nil || stored {
		return value, err
	}
	return value, s.Put(key, data)
}

// run writes the inputs into the folder scratch, runs the program, and returns what it wrote to out.
func (c command) run(ctx context.Context, scratch, out string) ([]byte, error) {
	paths := []string{"{out}", out}
	for name, value := range c.inputs {
		// An input that the program is not told of serves only to read its output.
		if slices.ContainsFunc(c.Run, func(word string) bool { return strings.Contains(word, "{"+name+"}") }) {
			path, err := c.writeInput(ctx, filepath.Join(scratch, name), name, value)
			if err != nil {
				return nil, err
			}
			paths = append(paths, "{"+name+"}", path)
		}
	}
	words, fill := slices.Clone(c.Run), strings.NewReplacer(paths...)
	for i, word := range words {
		words[i] = fill.Replace(word)
	}

	if err := process.Run(ctx, c.dir, words); err != nil {
		return nil, err
	}
	switch info, err := os.Stat(out); {
	case errors.Is(err, fs.ErrNotExist):
		return nil, errors.New("it ended without writing the file {out}")
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular() || info.Size() > maxOutput:
		return nil, fmt.Errorf("{out} must be a plain file of at most %d GiB", maxOutput>>30)
	}
	return os.ReadFile(out)
}
