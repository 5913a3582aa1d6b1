// A user with no plan. The same seed makes the same choices, given the same page.
globalThis.randomUser = (seed) => {
  const random = () => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return seed / 2 ** 32;
  };
  const pick = (list) => list[Math.floor(random() * list.length)];
  const some = (selector) => pick([...(document.querySelector("dialog:modal") ?? document).querySelectorAll(selector)]
    .filter((e) => e.checkVisibility() && !e.disabled));
  const fire = (target, Type, name, details) => target.dispatchEvent(new Type(name, { bubbles: true, cancelable: true, ...details }));

  const words = [
    "", " ", "0", "1", "2", "3", "7", "40", "-1", "0.5", "0,999", "1e-9", "1e9", "1e308", "5e-324", "2,000", "1; 2", "NaN", "many", "<b>x</b>", "π²",
    "x", "x^2 + y^2", "1/x", "sqrt(x) + log(y)", "sum(x_i^2)", "sin(", "x + y <= 1", "x^2 + y^2 = 4", "7", "y = a + b x", "x,y\n1,2\n2,3\n3,7", "x + noise(1)",
    "1 2 0 3\n2 1 3 0", "0 0\n0 0", "1 1\n1", ".begin 1\n.H 0 1 3\n.end", "{}", "#run=eJw", "a".repeat(20000),
  ];
  const keys = [" ", "ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Home", "End", "[", "]", "r", "n", "+", "-", "w", "d", "Enter", "Escape", "Delete"];
  const screens = ["#surface", "#channel", "#tour", "#lab", "#train", "#lessons", "#teach", "#grade", "#gallery", "#nowhere", "#run=", "#study=AAAA", "#lesson=none"];
  const place = (element) => {
    const box = element.getBoundingClientRect();
    return { clientX: box.x + (1.2 * random() - 0.1) * box.width, clientY: box.y + (1.2 * random() - 0.1) * box.height, pointerId: 1 };
  };

  // Each action is listed as often as it should come up. It returns what it touched, if it found anything.
  const click = () => {
    const e = some("main :is(button, summary, a[href^='#'], [type=checkbox], [type=radio]), dialog button");
    return e?.click() ?? e;
  };
  const choose = () => {
    const e = some("select, [type=range]");
    if (e) {
      e.value = e.options ? pick([...e.options])?.value : +e.min + random() * ((e.max || 100) - e.min);
      fire(e, Event, "input"), fire(e, Event, "change");
    }
    return e;
  };
  const type = () => {
    const e = some("textarea:not([readonly]), input:is([type=text], [type=number], [type=url], :not([type])):not([readonly])");
    if (e) e.focus(), (e.value = pick(words)), fire(e, Event, "input"), fire(e, Event, "change");
    return e;
  };
  const press = () => {
    const e = some("body, .picture") ?? document.body;
    fire(e, KeyboardEvent, "keydown", { key: pick(keys), shiftKey: random() < 0.2 });
    return e;
  };
  const gesture = () => {
    const e = some("canvas");
    if (e) {
      const from = place(e), to = random() < 0.4 ? from : place(e);
      fire(e, PointerEvent, "pointermove", from), fire(e, PointerEvent, "pointerdown", from);
      fire(e, PointerEvent, "pointermove", to), fire(e, PointerEvent, "pointerup", to);
      if (random() < 0.3) fire(e, WheelEvent, "wheel", { ...to, ctrlKey: true, deltaY: 400 * random() - 250 });
    }
    return e;
  };
  const drop = () => {
    const e = some("main *"), dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([pick(words)], pick(["a.json", "b.txt", "c.csv", "d.zip"])));
    return e && (fire(e, DragEvent, "drop", { dataTransfer }), e);
  };
  const header = () => {
    const e = some(".masthead :is(a, button)");
    return e?.click() ?? e;
  };
  const travel = () => {
    if (random() < 0.5) location.hash = pick(screens);
    else if (navigation.canGoBack && random() < 0.7) history.back();
    else if (navigation.canGoForward) history.forward();
  };
  const often = (action, times) => Array(times).fill(action);
  const actions = [...often(click, 20), ...often(choose, 12), ...often(type, 10), ...often(press, 7), ...often(gesture, 8), drop, header, travel];

  // As on a busy laptop, some jobs are late, so that workers answer in any order.
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (...job) {
    const late = new Promise((resolve) => setTimeout(resolve, Math.random() < 0.25 ? 300 * Math.random() : 0));
    this.posted = Promise.all([this.posted, late]).then(() => post.apply(this, job));
  };

  window.open = window.print = () => {};
  window.confirm = () => random() < 0.5;
  const recent = [];
  // The result is "" if all went well, and otherwise the last few things done.
  return async (count) => {
    for (let i = 0; i < count; i++) {
      const action = pick(actions), touched = action();
      recent.push(`${action.name} ${touched?.ariaLabel ?? touched?.textContent.slice(0, 30) ?? ""} ${touched?.value?.slice?.(0, 40) ?? ""} at ${location.hash.slice(0, 600)}`);
      if (random() < 0.8) await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
      if (/internal error/i.test(document.body.textContent)) {
        return [document.body.textContent.match(/internal error.{0,200}/i)[0], ...recent.slice(-4)].join("\n");
      }
    }
    return "";
  };
};
