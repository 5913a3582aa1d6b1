// What a keyboard user needs of the page. Each check returns its complaints.
globalThis.keyboard = (() => {
  const name = (e) => `<${e.localName}> ${(e.ariaLabel || e.name || e.labels?.[0]?.textContent || e.textContent).trim().slice(0, 40)}`;
  const shape = (e) => e.closest(".file-button") ?? e;
  const box = (e) => shape(e).getBoundingClientRect();
  const scope = () => [...document.querySelectorAll("dialog:modal")].at(-1) ?? document.body;

  const ringed = (e) => {
    // A picture's canvas would cover an outline of its own.
    const style = getComputedStyle(shape(e), e.matches(".picture") ? "::before" : null);
    return style.outlineStyle != "none";
  };
  const inSight = (e) => {
    const { left, top, width, height } = box(e);
    return [0.25, 0.5, 0.75].filter((down) => shape(e).contains(document.elementFromPoint(left + width / 2, top + height * down))).length >= (e.matches("textarea") || height > 60 ? 1 : 3);
  };
  // Reading goes along a line, down, or up to the next column. A narrow window shows the picture first, whatever the order.
  const backwards = (from, to) => {
    const a = box(from), b = box(to);
    if (innerWidth < 1000 || from.matches(".picture, .skips *, .lab-tabs *, .share-out")) return false;
    return b.bottom <= a.top ? b.left < a.right : b.top < a.bottom && b.right <= a.left;
  };

  const usable = (e) => e.checkVisibility({ visibilityProperty: true }) && !e.disabled;

  let visited = [];
  const focus = () => {
    const e = document.activeElement;
    if (e == document.body || e.disabled) return ["the focus is lost"];
    if (!scope().contains(e)) return [name(e) + " is outside the dialog"];
    if (e.matches("main")) return [];
    return [!ringed(e) && name(e) + " shows no ring", !inSight(e) && name(e) + " is out of sight"].filter(Boolean);
  };
  return {
    focus,
    // visit judges where Tab has gone. It returns null once Tab has been right round.
    visit() {
      const e = document.activeElement, before = visited.at(-1);
      if (e == document.body) return visited.push(null), []; // the browser's own bars
      if (visited.includes(e)) return null;
      visited.push(e);
      const wraps = !before?.isConnected || e == scope().querySelector("a, button");
      return [
        ...focus(),
        !wraps && backwards(before, e) && `${name(e)} comes after ${name(before)}`,
        e.matches(".picture") && !getComputedStyle(e, "::after").content.includes(e.dataset.keys || "?") && name(e) + " does not show its keys",
      ].filter(Boolean);
    },
    // missed lists what a pointer can use and Tab did not reach, and starts afresh.
    missed(among) {
      const reached = (e) => visited.includes(e) || (e.type == "radio" && visited.some((other) => other?.name == e.name));
      const missed = among.filter((e) => usable(e) && !reached(e));
      visited = [];
      return missed.map((e) => name(e) + " is never reached");
    },
    // The charts of a run are dragged to scrub, which the transport bar does too. The curve has a task of its own.
    controls: () => [...scope().querySelectorAll("a[href], button, input, select, textarea, summary, .draggable:not(.charts > *, .curve > *)")].filter(usable),
  };
})();
