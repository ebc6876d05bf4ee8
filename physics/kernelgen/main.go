// Command kernelgen writes the physics' kernels, in AVX2 assembly and in portable Go, from one description of each.
//
// A kernel is straight-line arithmetic on one lane. Both outputs perform the same IEEE operations in the same order, so
// they give the same bits. It is a module of its own so that the project does not depend on avo.
package main

import (
	"fmt"
	"os"
	"path/filepath"
)

const kernelFolder = "../internal/kernel"

func main() {
	if err := run(kernelFolder); err != nil {
		fmt.Fprintln(os.Stderr, "kernelgen:", err)
		os.Exit(1)
	}
}

func run(out string) error {
	source, err := loadSource("..")
	if err != nil {
		return err
	}
	var kernels []*kernel
	for _, family := range []func(*declarations) []*kernel{bodyKernels, boxKernels, contactKernels, wheelKernels, vehicleKernels} {
		kernels = append(kernels, family(source)...)
	}
	for name, write := range map[string]func([]*kernel) ([]byte, error){
		"avx2_amd64.s":  writeAssembly,
		"avx2_amd64.go": writeVectorEntries,
		"entries.go":    writePortableEntries,
		"portable.go":   writePortable,
	} {
		text, err := write(kernels)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		if err := os.WriteFile(filepath.Join(out, name), text, 0o644); err != nil {
			return err
		}
	}
	return nil
}
