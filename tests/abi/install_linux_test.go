package abi

import (
	"debug/elf"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"hragree"
)

func TestOnlyTheHeadersFunctionsArePublic(t *testing.T) {
	library := must(elf.Open(libraryPath))
	defer library.Close()
	var public []string
	for _, symbol := range must(library.DynamicSymbols()) {
		if symbol.Section != elf.SHN_UNDEF {
			public = append(public, symbol.Name)
		}
	}
	slices.Sort(public)
	want := []string{"hragree_agreement", "hragree_call", "hragree_extract_agreement", "hragree_free",
		"hragree_response_buffers", "hragree_version"}
	if !slices.Equal(public, want) {
		t.Errorf("public symbols are %v", public)
	}
	// With a soname, a binding's private copy would stand in for an installed library of another version.
	if soname := must(library.DynString(elf.DT_SONAME)); len(soname) > 0 {
		t.Errorf("a library that is not installed has the soname %v", soname)
	}
}

func TestMissingGoIsExplained(t *testing.T) {
	onlyPlainTools := t.TempDir()
	for _, tool := range []string{"dirname", "sed"} {
		run(t, onlyPlainTools, "ln", "-s", must(exec.LookPath(tool)), tool)
	}
	build := exec.Command(checkout + "/scripts/build-shared.sh")
	build.Env = []string{"PATH=" + onlyPlainTools}
	output, err := build.CombinedOutput()
	if err == nil || !strings.Contains(string(output), "Install Go from") {
		t.Errorf("%v\n%s", err, output)
	}
}

func TestInstalledLibraryServesTheExamples(t *testing.T) {
	// The source, the staged prefix and the final prefix all differ, and all hold a space.
	folder := filepath.Join(t.TempDir(), "away from home")
	run(t, ".", "mkdir", "-p", folder+"/source/bindings/R")
	run(t, checkout, "cp", "-R", "go.mod", "go.sum", "capi", "engine", "include", "packaging", "scripts", folder+"/source")
	run(t, checkout, "cp", "bindings/R/DESCRIPTION", folder+"/source/bindings/R")
	run(t, checkout, "cp", "-R", "examples/c", "examples/cpp", folder)
	run(t, folder, "env", "DESTDIR="+folder+"/stage", "source/scripts/install.sh", "/opt/hragree")
	prefix := folder + "/prefix"
	run(t, folder, "mv", "stage/opt/hragree", prefix)
	run(t, folder, "rm", "-r", "source")
	const strict = "-pedantic -Wall -Wextra -Werror"

	t.Run("C99 through pkg-config", func(t *testing.T) {
		t.Setenv("PKG_CONFIG_PATH", prefix+"/lib/pkgconfig")
		run(t, folder, "pkg-config", "--exact-version", hragree.Version(), "hragree")
		flags := run(t, folder, "pkg-config", "--cflags", "--libs", "hragree")
		run(t, folder+"/c", "sh", "-c", "cc -std=c99 "+strict+" agreement.c -o agreement "+flags)
		t.Setenv("LD_LIBRARY_PATH", prefix+"/lib")
		checkExample(t, folder+"/c/agreement")
	})
	t.Run("C++17 through CMake", func(t *testing.T) {
		run(t, folder+"/cpp", "cmake", "-S", ".", "-B", "build", "-DCMAKE_PREFIX_PATH="+prefix,
			"-DCMAKE_CXX_FLAGS="+strict, "-DCMAKE_CXX_STANDARD=17", "-DCMAKE_NO_SYSTEM_FROM_IMPORTED=ON")
		run(t, folder+"/cpp", "cmake", "--build", "build")
		checkExample(t, folder+"/cpp/build/agreement")
	})
	t.Run("CMake refuses a later version", func(t *testing.T) {
		project := "cmake_minimum_required(VERSION 3.16)\nproject(later NONE)\nfind_package(hragree " + hragree.Version() + ".1)"
		if err := os.WriteFile(folder+"/CMakeLists.txt", []byte(project), 0o600); err != nil {
			t.Fatal(err)
		}
		output := run(t, folder, "cmake", "-S", ".", "-B", "build", "-DCMAKE_PREFIX_PATH="+prefix)
		if !strings.Contains(output, "considered but not accepted") {
			t.Error(output)
		}
	})
}

// checkExample holds an example's output to figures worked by hand. Both examples have two equally
// common labels and agree on 3 items in 4, so kappa is (0.75 - 0.5) / 0.5. Their tables report
// the same cells, and agree on 3 values in 4.
func checkExample(t *testing.T, program string) {
	t.Helper()
	linked := must(elf.Open(program))
	defer linked.Close()
	major, _, _ := strings.Cut(hragree.Version(), ".")
	if needed := must(linked.ImportedLibraries()); !slices.Contains(needed, "libhragree.so."+major) {
		t.Errorf("the program needs %v", needed)
	}

	lines := strings.Split(strings.TrimSpace(run(t, "/", program)), "\n")
	if len(lines) != 3 || lines[0] != "hragree "+hragree.Version() {
		t.Fatalf("the program printed %q", lines)
	}
	labels := decode[struct{ Result struct{ Kappa float64 } }](t, []byte(lines[1]))
	if math.Abs(labels.Result.Kappa-0.5) > 1e-12 {
		t.Errorf("want kappa 0.5 in %s", lines[1])
	}
	if !strings.Contains(lines[2], `"percent_agreement":[1,0.75]`) {
		t.Errorf("want 0.75 agreement in %s", lines[2])
	}
}
