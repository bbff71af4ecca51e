package wire

// An OrderKind says what the kernel wants of the worker.
type OrderKind int

// The worker ends each order up to OrderRelease with an Outcome. The rest
// concern the order that is running.
const (
	OrderRun      OrderKind = iota // load Plugins and run the last one's entry
	OrderShow                      // show the variable Symbols[0]
	OrderComm                      // deliver Comm
	OrderShell                     // run the command Text
	OrderChdir                     // move to the folder Text
	OrderSetenv                    // set the variable Name to Text
	OrderDescribe                  // return a line for each variable in Symbols
	OrderDigest                    // return a digest of each variable in Symbols
	OrderProfile                   // start a profile or, if one is running, write it to the file Text
	OrderRelease                   // zero the variables in Symbols
	OrderInterrupt
	OrderProceed // the last display or comm message has been passed on
	OrderAnswer  // Text answers the question ID, unless EOF
)

// An Order is a message from the kernel to the worker.
type Order struct {
	Kind OrderKind
	// Name and Text are a cell's name and code, unless Kind says otherwise.
	Name, Text string
	Plugins    []string
	Symbols    []string
	Comm       Comm
	ID         int
	EOF        bool
}

// A Report is a message from the worker to the kernel. One field is set.
type Report struct {
	Display  *Display
	Comm     *Comm
	Question *Question
	Outcome  *Outcome
}

// A Question asks the user for a line.
type Question struct {
	ID       int
	Prompt   string
	Password bool
}

// LoadError names the failure of a plugin that the dynamic loader has refused. None of it has run.
const LoadError = "load error"

// An Outcome ends an order.
type Outcome struct {
	Failure *Failure
	// Loaded tells that all plugins were loaded, and Steps how many of the
	// cell's statements then finished.
	Loaded bool
	Steps  int
	// Lines answers OrderDescribe and OrderDigest.
	Lines []string
	// Dir and Env are the worker's own, for the worker that replaces it.
	Dir string
	Env []string
}
