//go:build js

package lab

import (
	"context"
	"slices"
	"strings"

	"github.com/vugu/vugu"

	"github.com/kiln/kiln/core/link"
	"github.com/kiln/kiln/core/scenario"
	"github.com/kiln/kiln/core/study"
	"github.com/kiln/kiln/core/text"
	"github.com/kiln/kiln/core/work"
	"github.com/kiln/kiln/wasm/browser"
)

func (c *Lab) drop(event vugu.DOMEvent) {
	if c.studying() {
		browser.ReadFiles(event, c.openFile)
	} else if c.tab == trainPage {
		browser.ReadFiles(event, c.training.OpenFile)
	}
}

// A find is what a file holds: the link to a study, or else the method of a scenario, such as a learned policy.
type find struct {
	link   link.Fragment
	method scenario.Method
}

var readFile = work.Define("lab.file", func(_ context.Context, data []byte) (find, error) {
	document := text.Decode(data)
	opened, err := study.Read(document)
	if err == nil {
		return find{link: opened.Link()}, nil
	} else if strings.Contains(document, `"scenario"`) || strings.Contains(document, "#"+study.Page) {
		return find{}, err
	}
	lender, err := scenario.Read(document)
	return find{method: lender.Method}, err
})

func (c *Lab) openFile(files []browser.File, err error) {
	if c.file.Task, c.file.Err = readFile, err; err != nil {
		return
	}
	c.file.Ask(files[0].Data, func(found find) {
		if found.link.Page != "" {
			browser.Go(found.link)
		} else {
			c.file.Err = c.borrow(found.method)
		}
	})
}

// borrow adds a method to a race, or makes it that of another study.
func (c *Lab) borrow(method scenario.Method) (err error) {
	s := c.study
	if s.Kind == study.Race {
		s.Methods = append(slices.Clip(s.Methods), method)
	} else {
		s.Scenario.Method, s.Vary = method, nil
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
