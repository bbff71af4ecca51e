// Package pipeline holds the high-level functions of both papers. A notebook, a
// spec and a command all call these, and so give the same numbers.
//
// Each function takes a context, its inputs, and options whose zero value means
// the paper's settings. Each result shows itself in a notebook, and has a Table
// of its records. Costly results are kept in the store under the hash of the
// code, options and inputs that made them, so a second call returns at once.
package pipeline
