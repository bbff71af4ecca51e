package kernel

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/termhood/termhood/kernel/internal/engine"
	"github.com/termhood/termhood/kernel/internal/ipynb"
)

// A Finding is the state of one thing that notebooks need.
type Finding struct {
	Subject string
	// Detail says what was found, or what is wrong and how to mend it.
	Detail string
	OK     bool
	// Optional marks what only Jupyter needs, and a headless run does not.
	Optional bool
}

func finding(subject, detail string, err error) Finding {
	if err != nil {
		detail = err.Error()
	}
	return Finding{Subject: subject, Detail: detail, OK: err == nil}
}

// Doctor checks the toolchain, the home folder and Jupyter, and tries two cells.
func Doctor(ctx context.Context, config Config) []Finding {
	tools, err := engine.FindToolchain(ctx)
	findings := []Finding{
		finding("toolchain", fmt.Sprintf("%s at %s, with %s", tools.Version, tools.Go, tools.CC), err),
		finding("home", config.Home, writable(config.Home)),
	}
	if findings[0].OK && findings[1].OK {
		findings = append(findings, finding("cells", "they compile, run and keep their values", tryCells(ctx, config)))
	}
	jupyter, err := exec.LookPath("jupyter")
	if err != nil {
		err = errors.New(`not on PATH; install it with "pip install jupyterlab ipywidgets"`)
	}
	program, specErr := installedProgram(jupyter)
	for _, f := range []Finding{finding("jupyter", jupyter, err), finding("kernelspec", program, specErr)} {
		f.Optional = true
		findings = append(findings, f)
	}
	return findings
}

func writable(dir string) error {
	var probe string
	err := os.MkdirAll(dir, 0o777)
	if err == nil {
		probe, err = os.MkdirTemp(dir, "doctor")
	}
	if err != nil {
		return fmt.Errorf("%w; set TERMHOOD_HOME to a folder that you can write", err)
	}
	return os.Remove(probe)
}

const trial = `{"nbformat": 4, "cells": [
	{"cell_type": "code", "source": "kept := []int{6, 7}"},
	{"cell_type": "code", "source": "if kept[0]*kept[1] != 42 { panic(kept) }"}]}`

func tryCells(ctx context.Context, config Config) error {
	n, err := ipynb.Parse("trial", []byte(trial))
	if err != nil {
		return err
	}
	return runIn(ctx, config, n, config.Home, 0)
}

// installedProgram describes the first kernelspec in the folders that Jupyter searches.
func installedProgram(jupyter string) (string, error) {
	for _, dir := range specDirs(jupyter) {
		content, err := os.ReadFile(filepath.Join(dir, "kernel.json"))
		if err != nil {
			continue
		}
		var s spec
		if err := json.Unmarshal(content, &s); err != nil || len(s.Argv) == 0 {
			return "", fmt.Errorf(`%s is damaged; run "termhood install"`, dir)
		}
		if _, err := exec.LookPath(s.Argv[0]); err != nil {
			return "", fmt.Errorf(`%s starts %s, which is gone; run "termhood install"`, dir, s.Argv[0])
		}
		return fmt.Sprintf("%s starts %s", dir, s.Argv[0]), nil
	}
	return "", errors.New(`not installed; run "termhood install"`)
}

func specDirs(jupyter string) []string {
	var dirs []string
	for _, data := range filepath.SplitList(os.Getenv("JUPYTER_PATH")) {
		dirs = append(dirs, specIn(data))
	}
	for _, prefix := range []string{"", filepath.Dir(filepath.Dir(jupyter)), "/usr/local", "/usr"} {
		if dir, err := specDir(prefix); err == nil && prefix != "." {
			dirs = append(dirs, dir)
		}
	}
	return dirs
}
