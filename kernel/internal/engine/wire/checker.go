package wire

// A RequestKind says what the kernel wants of the checker.
type RequestKind int

// The checker answers each request but RequestCancel with one final Reply.
const (
	RequestStart    RequestKind = iota // take Setup
	RequestBuild                       // check and link the cell Name, whose code is Code
	RequestRelink                      // link the built cell whole, as the worker has refused its thin plugin
	RequestCommit                      // keep the built cell, of which Steps statements ran
	RequestAbandon                     // drop the built cell, since a package's initialization panicked
	RequestPrefetch                    // read the bundle's types ahead of the first question about them
	RequestComplete                    // complete Code at Offset
	RequestInspect                     // document Code at Offset
	RequestList                        // list what is declared
	RequestForget                      // forget the names in Args
	RequestAssign                      // return code that gives Name the value Code
	RequestExport                      // return the cells that Args names as a program
	RequestSave                        // return the definitions among the cells that Args names as a Go file
	RequestGet                         // add the modules in Args
	RequestRestart                     // forget the variables, as the worker has died
	RequestCancel                      // stop the request that is running
)

// A Request is a message from the kernel to the checker.
type Request struct {
	Kind       RequestKind
	Setup      *Setup
	Name, Code string
	Args       []string
	Offset     int
	Steps      int
	// Hidden leaves a cell out of the exported program.
	Hidden bool
}

// A Linking is a way to link cells. Each is slower than the one before, and leans less on the linker's internals.
type Linking int

// The ways to link, in the order in which the self-test tries them.
const (
	LinkThin  Linking = iota // a plugin holds only the cell's own code
	LinkWhole                // it also holds the library code that the cell reaches
	LinkPlain                // it also holds that code's initializers, and no file is edited
)

// A Setup tells the checker how to build.
type Setup struct {
	// Go is the go command, and ToolDir holds its compiler and linker.
	Go, GoRoot, ToolDir, CC string
	// Linker is a script that calls CC and declines the Go linker's trial links.
	Linker  string
	Linking Linking
	// Kept is a folder for the plugins that all kernels share.
	Kept string
	// Bundle lists packages that are loaded together, from one such plugin.
	Bundle []string
	// Dir is the session's module. The checker removes it if the kernel dies.
	Dir string
	// Source is the folder of termhood's own module.
	Source string
	// Packages need no import line. The first of a name is preferred.
	Packages []string
}

// A Reply is a message from the checker to the kernel.
type Reply struct {
	// Status, if set, names slow work that has begun, and more replies follow.
	Status  string
	Failure *Failure
	// Notices tell the user what a request fetched, and Losses what a cell takes from earlier ones.
	Notices, Losses []string
	// Plugins are to be loaded in order. A cell that only declares has none.
	Plugins []string
	// Thin tells that the last holds only the cell's own code. If it was meant to and does not, NotThin says why.
	Thin    bool
	NotThin string
	// Show is the symbol of the variable that is all that the cell asks for.
	Show string
	// Release lists the symbols of variables that nothing can reach any more.
	Release []string
	// Effects says what a committed cell read and wrote.
	Effects Effects
	// Names lists what is declared or, after a restart, what was lost.
	Names      []Name
	Completion Completion
	// Text is documentation, or Go code.
	Text string
	// NeedsModule tells that an exported program imports more than the standard library.
	NeedsModule bool
}

// A Name is something that a notebook has declared.
type Name struct {
	// Kind is "var", "const", "func" or "type".
	Name, Kind string
	// Type is a variable's type, or a declaration's first line.
	Type string
	// Symbol is a variable's name in the worker.
	Symbol string
	// Output is the comment in which an Example states what it prints, from "Output:" on.
	Output string
}

// Effects are what a cell took from earlier ones, and left for later ones. A method counts under its type's name.
type Effects struct {
	// Name is the cell's, as in Request.
	Name  string
	Reads []string
	// Declares holds the text of each declaration, without its comments and layout.
	Declares map[string]string
	// Assigns holds the symbol of each variable that was declared or changed.
	Assigns map[string]string
}
