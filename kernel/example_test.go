package kernel_test

import (
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/termhood/termhood/kernel"
)

// Install puts a kernelspec where a Jupyter in the same environment looks for one.
func ExampleInstall() {
	environment, err := os.MkdirTemp("", "environment")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(environment) }()

	dir, err := kernel.Install(environment)
	if err != nil {
		fmt.Println(err)
	}
	fmt.Println(filepath.Rel(environment, dir))
	// Output: share/jupyter/kernels/termhood <nil>
}
