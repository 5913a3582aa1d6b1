package e2e_test

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/systeminfo"
	"github.com/chromedp/chromedp"
	"github.com/google/go-cmp/cmp"

	"github.com/kiln/kiln/core/classroom"
	"github.com/kiln/kiln/core/link"
	"github.com/kiln/kiln/core/param"
	"github.com/kiln/kiln/web/e2e"
	"github.com/kiln/kiln/web/lessons"
)

func classSet(p *e2e.Page, field, value string) {
	p.Type("input[name="+field+"]", value)
	p.Press("Enter")
}

// classCheck presses the goal's button and waits for a verdict with the given words.
func classCheck(p *e2e.Page, words string) {
	p.Click("text=Check my settings")
	p.WaitText(".said .callout", words)
}

func classMaster(t testing.TB) classroom.Master {
	data, err := os.ReadFile(filepath.Join(e2e.Root(), "core/classroom/testdata/teacher-v1.json"))
	if err != nil {
		t.Fatal(err)
	}
	master, err := classroom.ReadMaster(string(data))
	if err != nil {
		t.Fatal(err)
	}
	return master
}

func classRows(t *testing.T, gradebook []byte) [][]string {
	rows, err := csv.NewReader(bytes.NewReader(gradebook)).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return rows[1:]
}

// classFixSeeds replaces the random id and secret of the open draft, so that its verdicts are the same every time.
func classFixSeeds(p *e2e.Page) {
	p.WaitFor(`location.hash.startsWith("#teach=")`)
	p.Run(`const drafts = "kiln:class/1/draft/", key = drafts + location.hash.slice("#teach=".length), draft = JSON.parse(localStorage[key]);
		draft.assignment.id = "week3", draft.secret = "seedsofweek3";
		delete localStorage[key];
		localStorage[drafts + "week3"] = JSON.stringify(draft)`)
	p.Go("#teach=week3")
}

func TestClassWholeStory(t *testing.T) {
	// The teacher adapts a lesson, adds a question, previews it and hands it out.
	teacher := e2e.Open(t, "#teach")
	teacher.Wait("button.tile")
	teacher.Select("select", "Quench or anneal")
	classFixSeeds(teacher)
	teacher.Type(".editor .title", "Week 3 <b>")
	teacher.Click(`.lock[data-key="method.t1"] button:nth-child(1)`)
	teacher.Click("text=Next: Tasks")
	classSet(teacher, "rate", "65")
	classSet(teacher, "t0", "8") // trying the goal must not change where students start
	classSet(teacher, "t1", "2")
	classCheck(teacher, "Goal met")
	teacher.Click("text=+ Written")
	teacher.Click("text=Preview")
	teacher.WaitText(".editor [role=alert]", "Question 2: the question has no text")
	teacher.Click("text=Tasks")
	teacher.Type("text=Wording of Question 2", "Why did it fail at first?")
	teacher.Type("text=Notes for marking Question 2", "It wastes its steps.")
	teacher.Reload()
	teacher.Click("text=Preview")
	teacher.WaitText(".editor", "Solvable")
	teacher.WaitText(".editor", "Not trivial")
	teacher.Click("text=Next: Hand out")
	master := teacher.Download("text=Save the teacher's copy")
	handout := link.Parse(teacher.Text(".students input[readonly]"))
	teacher.CheckAccessible()
	if document, err := handout.Document(); err != nil || bytes.Contains(document, []byte("wastes its steps")) || bytes.Contains(document, []byte("secret")) {
		t.Fatalf("the students' link holds %s (%v)", document, err)
	}

	student := func(name string, choice int, t0, t1, verdict string) *e2e.Page {
		p := e2e.Open(t, handout.String())
		p.WaitText(".assignment h2", "Week 3 <b>")
		p.Click(fmt.Sprintf(".option:nth-child(%d)", choice))
		classSet(p, "t0", t0)
		classSet(p, "t1", t1)
		classCheck(p, verdict)
		p.Type(".assignment textarea", name+" thinks it was too cold.")
		p.Click("text=Hand in…")
		p.Type(".receipt input", name)
		return p
	}
	ana := student("Ana Núñez", 2, "8", "2", "Goal met")
	ana.WaitText(".receipt", "met, by a safe margin")
	good := ana.Download("text=Save the file")

	bo := student("Bo", 1, "0.5", "0.01", "Not yet")
	bo.Click("text=Copy the code")
	form := e2e.File{Name: "form.csv", Data: []byte("Email;Code\r\nbo@example.edu;" + bo.Text(".receipt .code") + "\r\ndi@example.edu;sorry\r\n")}

	// Cy claims a pass, and moves the locked start on to the minimum.
	edited := student("Cy", 2, "0.4", "0.01", "Not yet").Download("text=Save the file")
	edited.Data = []byte(strings.NewReplacer(`"passed": false`, `"passed": true`, `"values": {`, `"values": {"problem.start": [0, 0],`).Replace(string(edited.Data)))

	// Grading needs only the teacher's copy, on any computer.
	grader := e2e.Open(t, "#grade")
	grader.Drop(".intake", good, master, form, edited)
	grader.WaitText(".broken", "form.csv: di@example.edu: the response holds no code")
	grader.CheckAccessible()
	fromPage := grader.Download("text=Save the gradebook").Data
	var marks []string
	for _, row := range classRows(t, fromPage) {
		marks = append(marks, strings.Join(row[:9], "|"))
	}
	if diff := cmp.Diff([]string{
		"Ana Núñez||5|6|1|4||written answers to mark|",
		"Bo||0|6|0|0||written answers to mark|",
		"Cy||1|6|1|0||written answers to mark|Edited: the checksum does not match. Goal 1: changes to locked settings were ignored (problem.start)",
		"|||||||not graded|the response holds no code",
	}, marks); diff != "" {
		t.Error(diff)
	}

	// The command line writes the same gradebook, to the byte.
	folder := t.TempDir()
	for _, file := range []e2e.File{master, good, form, edited} {
		if err := os.WriteFile(filepath.Join(folder, file.Name), file.Data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	program := filepath.Join(folder, "anneal")
	if out, err := exec.Command("go", "build", "-C", e2e.Root(), "-o", program, "./core/cmd/anneal").CombinedOutput(); err != nil {
		t.Fatalf("%s", out)
	}
	command := exec.Command(program, "grade", "--csv", "--base", e2e.URL(t), master.Name, good.Name, form.Name, edited.Name)
	command.Dir = folder
	if fromCommand, err := command.Output(); err != nil || !bytes.Equal(fromCommand, fromPage) {
		t.Errorf("%v\n%s", err, cmp.Diff(string(fromPage), string(fromCommand)))
	}

	// A written mark counts, and outlasts both a replay and a reload.
	grader.Click("text=Answers to Question 2")
	grader.Type(".answers input", "0,5")
	grader.Press("Tab")
	grader.CheckAccessible()
	grader.Click("text=Marks")
	grader.Click("text=Replay Goal 1 of Ana Núñez")
	grader.WaitFor(`find("input[name=t0]")?.value == "8"`)
	grader.Run("history.back()")
	grader.WaitText(".marks .total", "5.5")
	grader.Reload()
	grader.Drop(".intake", master, good)
	grader.WaitText(".marks .total", "5.5")
}

func TestClassWorkSurvives(t *testing.T) {
	p := e2e.Open(t, classMaster(t).Assignment.Link().String())
	p.WaitFor(`find("input[name=step]").disabled && !document.querySelector("input[name=target]")`)
	p.Run(`globalThis.other = open(location.href, "", "popup")`)
	p.WaitFor(`other.document.querySelector(".option input")`)
	p.Type(".assignment textarea", "From the first tab.")
	p.Run(`other.document.querySelectorAll(".option input")[1].click()`)
	p.WaitFor(`other.document.querySelector("textarea").value == "From the first tab." && find(".option:nth-child(2) input").checked`)
	p.Run(`other.close()`)

	classSet(p, "t0", "8")
	classSet(p, "t1", "2")
	classCheck(p, "Goal met")
	classSet(p, "t0", "2.5")
	classCheck(p, "Not yet")
	p.Reload()
	p.WaitFor(`find("input[name=t0]")?.value == "2.5" && find(".assignment textarea").value == "From the first tab." && find(".option:nth-child(2) input").checked`)
	p.Click("text=Load it") // the better attempt was kept
	p.WaitFor(`find("input[name=t0]").value == "8"`)

	p.Run(`confirm = () => true`)
	p.Click("text=Clear this computer")
	p.WaitFor(`find(".assignment textarea").value == "" && !find(".option :checked") && localStorage.length == 0`)
}

func TestClassTwoTabsKeepEachOthersSettings(t *testing.T) {
	for _, fragment := range []string{classMaster(t).Assignment.Link().String(), "#lesson=cooling&part=challenge"} {
		p := e2e.Open(t, fragment)
		p.Run(`globalThis.other = open(location.href, "", "popup")`)
		p.WaitFor(`other.document.querySelector("input[name=t1]")`)
		classSet(p, "t0", "8")
		p.WaitFor(`other.document.querySelector("input[name=t0]").value == "8"`)
		p.Run(`Object.assign(other.document.querySelector("input[name=t1]"), {value: "2"}).dispatchEvent(new Event("change", {bubbles: true}))`)
		const both = `find("input[name=t0]")?.value == "8" && find("input[name=t1]").value == "2"`
		p.WaitFor(both)
		p.Run(`other.close()`)
		p.Reload()
		p.WaitFor(both)
	}
}

func TestClassPredictionComesBeforeTheCharts(t *testing.T) {
	p := e2e.Open(t, "#lesson=greedy")
	p.Wait(".option")
	p.WaitFor(`document.querySelector(".charts .picture").ariaLabel.includes("Charts over") && !find(".charts .picture")`)
	p.Click("text=Next: Run")
	p.Wait(".charts .picture")
}

func TestClassChartsAndSettingsAreWithinReach(t *testing.T) {
	const inSight = `(e => (box => e.contains(document.elementFromPoint(box.left + 5, box.bottom - 5)))(e.getBoundingClientRect()))`
	p := e2e.Open(t, "#lesson=cooling&part=challenge", e2e.Still)
	p.Click("text=Projector")
	for _, size := range []e2e.Option{e2e.Size(1024, 768), e2e.Size(1280, 720)} {
		p.Set(size, e2e.Still)
		p.WaitFor(inSight + `(find(".charts"))`)
	}
	p.Set(e2e.Phone, e2e.Still)
	p.Click("text=Change them")
	p.WaitFor(`document.activeElement == find("text=Start temperature slider") && ` + inSight + `(document.activeElement)`)
}

// What the first release left in a browser's storage must still be found.
func TestClassFirstStorageStillOpens(t *testing.T) {
	p := e2e.Open(t, "#lessons")
	p.Run(`Object.entries({name: "Zoë", origin: "1x7c", "answer/why": '{"text":"Too cold.","edition":"0"}', settings: '{"values":{"method.t0":8}}'})
		.forEach(([key, value]) => localStorage.setItem("kiln:class/1/work/2kq0d8w1m4xzt/" + key, value))`)
	p.Go(classMaster(t).Assignment.Link().String())
	p.WaitText(".owner", "Zoë")
	p.WaitFor(`find("input[name=t0]").value == "8" && find(".assignment textarea").value == "Too cold."`)
}

func TestClassGoesOnWithoutStorage(t *testing.T) {
	p := e2e.NewPage(t, e2e.Phone, e2e.Dark)
	e2e.Call(p, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{
		Source: `Object.defineProperty(globalThis, "localStorage", {get() { throw new DOMException("refused", "SecurityError") }})`,
	})
	p.Visit(e2e.URL(t) + classMaster(t).Assignment.Link().String())
	p.WaitText(".assignment", "does not let the page save anything")
	p.Click(".option:nth-child(2)")
	p.CheckAccessible()
	p.Click("text=Hand in…")
	p.Type(".receipt input", "Ana")
	handIns := classroom.Collect("", p.Download("text=Save the file").Data)
	if answers := handIns[0].Answers; answers["rule"].Choice != 2 || answers["valley"].Settings == nil || handIns[0].Edited {
		t.Errorf("the hand-in is %+v", handIns[0])
	}
}

// Every lesson's buttons must run, and its solution must be within reach of the controls that it leaves open.
func TestClassIgnoresAButtonOfTheTextThatIsBeingReplaced(t *testing.T) {
	p := e2e.Open(t, "#lessons", e2e.Still)
	for _, target := range []string{".tiles a", ".option", "text=Next: Run"} {
		p.Click(target)
	}
	p.Wait(".try")
	p.Run(`const button = find(".try"); find(".steps").lastElementChild.click(); button.click()`)
	p.Wait("text=Check my settings")
	if p.Has(".toast") {
		t.Error("the page shows an error")
	}
}

func TestClassIgnoresTypingInAQuestionThatIsBeingRemoved(t *testing.T) {
	p := e2e.Open(t, "#teach", e2e.Still)
	p.Drop("h1", e2e.File{Name: "teacher.json", Data: classMaster(t).JSON()})
	p.Click(".steps > :nth-child(2)")
	p.Wait(`[aria-label="Option 3"]`)
	p.Run(`window.confirm = () => true;
		const field = find('[aria-label="Option 3"]');
		find('[aria-label="Remove Question 1"]').click();
		field.value = "late", field.dispatchEvent(new Event("input"))`)
	p.WaitGone(`[aria-label="Option 3"]`)
	if p.Has(".toast") {
		t.Error("the page shows an error")
	}
}

func TestClassLessons(t *testing.T) {
	course, err := lessons.Course()
	if err != nil {
		t.Fatal(err)
	}
	p := e2e.Open(t, "#lessons", e2e.Still)
	for i, lesson := range course.Lessons {
		p.Click(fmt.Sprintf(".tiles li:nth-child(%d) a", i+1))
		p.Click(".option")
		p.Click("text=Next: Run")
		p.Click(".try")
		p.Click("text=Was your prediction right?")
		p.Click("text=Next: Explain")
		p.Click("text=Next: Challenge")
		classCheck(p, "Not yet")
		p.Run(`document.querySelectorAll(".controls details").forEach(more => more.open = true)`)
		a, solution := lesson.Master.Assignment, lesson.Master.Keys["challenge"].Solution
		if solution.Method != "" {
			p.Select(".schedule select", solution.Method)
		}
		if solution.Model != "" {
			p.Select(".which-model select:enabled", string(solution.Model))
		}
		for path, value := range solution.Values {
			if _, field, _ := strings.Cut(path, "."); path == classroom.WeightsPath {
				p.Type("text=Weight of constraint 1", fmt.Sprint(value[0]))
				p.Press("Enter")
			} else if !slices.Equal(value, a.Choices(a.Scenario).Values[path]) {
				classSet(p, field, fmt.Sprint(value[0]))
			}
		}
		classCheck(p, "Goal met")
		p.Go("#lessons")
		p.Wait(fmt.Sprintf(".tiles li:nth-child(%d) .done", i+1))
	}
	p.Click("text=Projector")
	p.Reload()
	p.WaitFor(`parseFloat(getComputedStyle(document.documentElement).fontSize) >= 20`)
}

// Leaving a field by a click on the button leaves a slow computer's workers no time in between.
func TestClassChecksTheWeightJustTyped(t *testing.T) {
	course, err := lessons.Course()
	if err != nil {
		t.Fatal(err)
	}
	lesson := course.Lessons[slices.IndexFunc(course.Lessons, func(l classroom.Lesson) bool { return l.Name == "penalties" })]
	p := e2e.Open(t, "#lesson=penalties&part=challenge", e2e.Still)
	p.Type("text=Weight of constraint 1", fmt.Sprint(lesson.Master.Keys["challenge"].Solution.Values[classroom.WeightsPath][0]))
	p.Run(`document.activeElement.blur(); find("text=Check my settings").click()`)
	if verdict := p.Text(".said .callout"); !strings.Contains(verdict, "Goal met") {
		t.Errorf("the verdict is %q", verdict)
	}
}

// classRendererCPU is the seconds that pages and their workers have used. Other programs hardly disturb it.
func classRendererCPU(b *testing.B, p *e2e.Page) (seconds float64) {
	info, err := chromedp.CallBrowser(p.Ctx, systeminfo.GetProcessInfo, struct{}{})
	if err != nil {
		b.Fatal(err)
	}
	for _, process := range info.ProcessInfo {
		if process.Type == "renderer" {
			seconds += process.CPUTime
		}
	}
	return seconds
}

// BenchmarkClassGrading times the page from the drop of a zip to the table of marks. All students have
// different settings, and each gets 100 seeds of 6,000 steps.
func BenchmarkClassGrading(b *testing.B) {
	master := classMaster(b)
	for _, students := range []int{60, 600} {
		var packed bytes.Buffer
		archive := zip.NewWriter(&packed)
		for i := range students {
			w := master.Assignment.Begin(fmt.Sprint(i))
			w.Name = fmt.Sprint("Student ", i)
			w.Answers["valley"] = classroom.Answer{Settings: &classroom.Settings{Values: param.Values{"method.t0": {5 + float64(i)/10}, "method.t1": {1}}}}
			file, _ := archive.Create(w.Name + "/hand-in.json") // a buffer cannot fail
			_, _ = file.Write(w.JSON())
		}
		_ = archive.Close()
		b.Run(fmt.Sprint(students), func(b *testing.B) {
			p := e2e.Open(b, "#grade")
			p.Patience = 10 * time.Minute
			p.Run(`globalThis.longest = 0; new PerformanceObserver(tasks => tasks.getEntries().forEach(task => longest = Math.max(longest, task.duration))).observe({type: "longtask"})`)
			before := classRendererCPU(b, p)
			for b.Loop() {
				p.Drop(".intake", e2e.File{Name: "teacher.json", Data: master.JSON()}, e2e.File{Name: "class.zip", Data: packed.Bytes()})
				p.WaitText(".totals b", fmt.Sprint(students))
				p.Click("text=Start again")
			}
			b.ReportMetric((classRendererCPU(b, p)-before)/float64(b.N), "cpu-s/op")
			b.ReportMetric(e2e.Eval[float64](p, "longest"), "ms-longest-task")
		})
	}
}
