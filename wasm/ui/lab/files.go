//go:build js

package lab

import (
	"slices"
	"strings"

	"github.com/vugu/vugu"

	"github.com/kiln/kiln/core/scenario"
	"github.com/kiln/kiln/core/study"
	"github.com/kiln/kiln/core/text"
	"github.com/kiln/kiln/wasm/browser"
)

func (c *Lab) drop(event vugu.DOMEvent) {
	if c.studying() {
		browser.ReadFiles(event, c.openFile)
	} else if c.tab == trainPage {
		browser.ReadFiles(event, c.training.OpenFile)
	}
}

// openFile opens a saved study. A saved scenario, such as a learned policy, lends its method to the study.
func (c *Lab) openFile(files []browser.File, err error) {
	if err == nil {
		err = c.openDocument(text.Decode(files[0].Data))
	}
	c.fileErr = err
}

func (c *Lab) openDocument(document string) error {
	opened, err := study.Read(document)
	if err == nil {
		browser.Go(opened.Link())
		return nil
	} else if strings.Contains(document, `"scenario"`) || strings.Contains(document, "#"+study.Page) {
		return err
	}
	lender, err := scenario.Read(document)
	if err != nil {
		return err
	}
	s := c.study
	if s.Kind == study.Race {
		s.Methods = append(slices.Clip(s.Methods), lender.Method)
	} else {
		s.Scenario.Method, s.Vary = lender.Method, nil
	}
	if err = s.Check(); err == nil {
		c.edit(s)
	}
	return err
}

func saveTrials(findings study.Findings) {
	var file browser.LongFile
	_ = text.WriteCSV(&file, findings.TrialRows)
	file.Download("kiln-trials.csv")
}
