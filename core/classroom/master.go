package classroom

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/kiln/kiln/core/exact"
	"github.com/kiln/kiln/core/link"
	"github.com/kiln/kiln/core/scenario"
	"github.com/kiln/kiln/core/text"
)

// A Master is the teacher's copy: an assignment and everything about it that students must not see.
type Master struct {
	Assignment Assignment     `json:"assignment"`
	Secret     string         `json:"secret"`         // the source of the grading seeds
	Keys       map[string]Key `json:"keys,omitempty"` // by part
}

// A Key is what the teacher knows about one part.
type Key struct {
	Choice   int       `json:"choice,omitempty"`   // the right option, counted from 1
	Notes    string    `json:"notes,omitempty"`    // what a good written answer says
	Solution *Settings `json:"solution,omitempty"` // settings that meet the goal
}

// Token returns a random name, for an assignment, a part or a secret.
func Token() string { return strconv.FormatUint(rand.Uint64()|1<<63, 36) }

// NewMaster begins an assignment on a scenario.
func NewMaster(s scenario.Scenario) Master {
	a := Assignment{Title: s.Title, Scenario: s, Controls: Controls{}, Seeds: int(Seeds.Default)}
	return Master{Assignment: a, Keys: map[string]Key{}}.Renewed()
}

// Renewed returns the same tasks as a new assignment, with grading seeds of its own.
func (m Master) Renewed() Master {
	m.Assignment.ID, m.Secret = Token(), Token()
	return m
}

// Copy returns a master whose parts, keys and controls can be edited without touching those of m.
func (m Master) Copy() Master {
	keys, controls := map[string]Key{}, Controls{}
	maps.Copy(keys, m.Keys)
	maps.Copy(controls, m.Assignment.Controls)
	m.Keys, m.Assignment.Controls, m.Assignment.Parts = keys, controls, slices.Clone(m.Assignment.Parts)
	for i, part := range m.Assignment.Parts {
		if m.Assignment.Parts[i].Options = slices.Clone(part.Options); part.Goal != nil {
			m.Assignment.Parts[i].Goal = new(*part.Goal)
		}
	}
	return m
}

// privateSeeds are the seeds of grading. They lie far above those that a student's own check uses.
func (m Master) privateSeeds() []int64 {
	random := exact.NewRand(0, m.Secret)
	seeds := make([]int64, m.Assignment.Seeds)
	for i := range seeds {
		seeds[i] = int64(random.Uint64()>>16 | 1<<48)
	}
	return seeds
}

// Check refuses a copy that could not be graded.
func (m Master) Check() error {
	if err := m.Assignment.Check(); err != nil {
		return err
	}
	if len(text.CompactJSON(m.Assignment.file())) > link.MaxDocument {
		return errors.New("the students' part of the assignment is larger than the limit of 1 MB")
	}
	if m.Secret == "" {
		return errors.New("secret: missing; any long random text will do")
	}
	for _, task := range m.Assignment.Tasks() {
		if choice := m.Keys[task.ID].Choice; task.Kind == Choice && (choice < 1 || choice > len(task.Options)) {
			return fmt.Errorf("%s: no option is marked as right", task.Name)
		}
	}
	return nil
}

type masterFile struct {
	header
	Master
}

// JSON returns the teacher's file.
func (m Master) JSON() []byte {
	m.Assignment.Scenario = m.Assignment.Scenario.Saved()
	return text.WriteJSON(masterFile{header{masterKind, Version}, m})
}

// ReadMaster opens a teacher's file.
func ReadMaster(supplied string) (Master, error) {
	m, err := ReadDraft(supplied)
	if err == nil {
		err = m.Check()
	}
	return m, err
}

// IsMaster reports whether a file says that it is a teacher's copy.
func IsMaster(data []byte) bool {
	var found header
	return len(data) < maxMaster && json.Unmarshal([]byte(text.Decode(data)), &found) == nil && found.Kiln == masterKind
}

const maxMaster = 2 * link.MaxDocument

// ReadDraft opens a teacher's file whose questions and goals may be unfinished.
func ReadDraft(supplied string) (Master, error) {
	if !strings.HasPrefix(strings.TrimSpace(supplied), "{") {
		return Master{}, errors.New("this is not a teacher's copy, which is a file saved from the Teach page; the students' link holds no answer key")
	}
	if len(supplied) > maxMaster {
		return Master{}, errors.New("the teacher's copy is larger than the limit of 2 MB")
	}
	var file masterFile
	err := expect(masterKind, []byte(supplied))
	if err == nil {
		err = text.ReadJSON([]byte(supplied), &file)
	}
	if err == nil {
		err = file.Assignment.Scenario.Check()
	}
	return file.Copy(), err // a copy has its maps, even if the file left them out
}
