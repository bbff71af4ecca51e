package output

// The kernel's names in a kernelspec and in a notebook's metadata.
const (
	KernelName  = "termhood"
	DisplayName = "Go (termhood)"
)

// LanguageInfo tells a front end how to edit and highlight cells.
type LanguageInfo struct {
	CodeMirrorMode string `json:"codemirror_mode"`
	FileExtension  string `json:"file_extension"`
	MIMEType       string `json:"mimetype"`
	Name           string `json:"name"`
	PygmentsLexer  string `json:"pygments_lexer"`
	Version        string `json:"version,omitempty"`
}

// Go has no version, so that a saved notebook does not change with the toolchain.
var Go = LanguageInfo{CodeMirrorMode: "go", FileExtension: ".go", MIMEType: "text/x-go", Name: "go", PygmentsLexer: "go"}
