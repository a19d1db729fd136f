// Show the open notebook as slides. Moving changes only CSS classes, so nothing of it is saved.

const WIDTH = 1280, HEIGHT = 720, ROOM = 660, SMALLEST = 0.6;
const CLICKER = { PageDown: 1, PageUp: -1 };
const STEPS = {
  ArrowRight: 1, ArrowDown: 1, " ": 1, ArrowLeft: -1, ArrowUp: -1, Home: -Infinity, End: Infinity,
};
const TAKES_TEXT = ":read-write";
const TAKES_ARROWS = "[role=slider], select, input";
const TAKES_SPACE = "button, summary, select, input";
const stoppedAt = new WeakMap();

function slidesOf(notebook) {
  const slides = [];
  for (const cell of notebook.widgets) {
    const kind = cell.model.getMetadata("slideshow")?.slide_type;
    if (kind === "skip" || kind === "notes") continue;
    if (kind === "slide" || kind === "subslide" || !slides.length) slides.push([]);
    slides.at(-1).push(cell);
  }
  return slides;
}

// Stored labs are still pictures until this kernel has run their cells.
async function runIfNeeded(app, panel) {
  await panel.sessionContext.ready;
  const kernel = panel.sessionContext.session?.kernel;
  const reply = await kernel?.requestExecute({ code: "", silent: true }).done;
  const code = panel.content.widgets.filter(
    ({ model }) => model.type === "code" && model.sharedModel.getSource().trim(),
  );
  if (reply?.content.execution_count < code.length && app.shell.currentWidget === panel) {
    await app.commands.execute("notebook:run-all-cells", { activate: false });
  }
}

function stepFor({ key, target, shiftKey, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey || altKey) return 0;
  if (key in CLICKER) return CLICKER[key];
  if (target.matches(`${TAKES_TEXT}, ${key === " " ? TAKES_SPACE : TAKES_ARROWS}`)) return 0;
  return key === " " && shiftKey ? -1 : (STEPS[key] ?? 0);
}

function button(text, title, onclick) {
  const made = Object.assign(document.createElement("button"), { textContent: text, title, onclick });
  made.ariaLabel = title;
  made.onmousedown = (event) => event.preventDefault(); // with the focus, it would keep Space
  return made;
}

export async function present(app, panel, _) {
  await panel.context.ready;
  const notebook = panel.content, config = notebook.notebookConfig;
  // Cells under a collapsed heading, or detached while off screen, would make blank slides.
  notebook.notebookConfig = { ...config, windowingMode: "none" };
  await app.commands.execute("notebook:expand-all-headings");
  await app.commands.execute("notebook:render-all-markdown");

  const stage = notebook.viewportNode, counter = document.createElement("span");
  const bar = Object.assign(document.createElement("nav"), { className: "present-bar" });
  const ended = new AbortController(), signal = ended.signal;
  let number = stoppedAt.get(panel) ?? 0, shrink = 1;

  function fits(scale) {
    const screen = Math.min(innerWidth / WIDTH, innerHeight / HEIGHT);
    notebook.node.style.setProperty("--present-zoom", screen * scale);
    notebook.node.style.setProperty("--present-width", `${WIDTH / scale}px`);
    return stage.offsetHeight * scale <= ROOM;
  }

  // It only shrinks while a slide is up, so a lab does not jump about under the pointer.
  function fit() {
    while (shrink >= SMALLEST && !fits(shrink)) shrink -= 0.02;
    if (shrink < SMALLEST) fits(1); // a quiz is too long for any slide, so it scrolls
  }

  function scrollOrMove(step) {
    const outer = notebook.outerNode, before = outer.scrollTop;
    if (shrink < SMALLEST && Math.abs(step) === 1) outer.scrollTop += step * 0.7 * innerHeight;
    if (outer.scrollTop === before) move(step);
  }

  function move(step) {
    const slides = slidesOf(notebook);
    const wanted = Math.max(0, Math.min(slides.length - 1, number + step));
    if (step && wanted === number) return;
    number = wanted;
    const shown = slides[number] ?? [];
    for (const cell of notebook.widgets) cell.toggleClass("present-shown", shown.includes(cell));
    counter.textContent = `${number + 1} / ${slides.length}`;
    stoppedAt.set(panel, number < slides.length - 1 ? number : 0);
    notebook.mode = "command";
    notebook.activeCellIndex = notebook.widgets.indexOf(shown[0]);
    notebook.deselectAll();
    notebook.node.focus();
    shrink = 1;
    fit();
    notebook.outerNode.scrollTop = 0;
  }

  function onKey(event) {
    if (event.target.closest(".jp-Dialog")) return;
    const step = stepFor(event), typing = event.target.matches(TAKES_TEXT);
    if (step) scrollOrMove(step);
    else if (event.key === "Escape" && !event.target.closest(".cm-editor")) ended.abort();
    // JupyterLab's own Shift+Enter would go on to a hidden cell, or add one.
    else if (event.key === "Enter" && event.shiftKey) app.commands.execute("notebook:run-cell");
    else if (event.key === "f" && !(typing || event.ctrlKey || event.metaKey)) fullScreen();
    else if (event.key !== "F5") return; // a clicker's Start key, which would reload the page
    event.preventDefault();
    event.stopPropagation();
  }

  // JupyterLab listens on the document. There ← collapses a section, b adds a cell and x cuts one.
  function withholdShortcuts(event) {
    const wanted = event.ctrlKey || event.metaKey || event.target.closest(".cm-editor");
    if (!wanted) event.stopPropagation();
  }

  const fullScreen = () =>
    document.fullscreenElement ? document.exitFullscreen() : document.body.requestFullscreen();
  const sizes = new ResizeObserver(() => requestAnimationFrame(() => signal.aborted || fit()));
  const leaveIfCovered = () => panel.isVisible || ended.abort(); // a link opens another notebook
  bar.append(
    button("✕", _("Leave the slides (Esc)"), () => ended.abort()),
    button("↗", _("Fill the screen (F)"), fullScreen),
    button("‹", _("Previous slide"), () => scrollOrMove(-1)),
    counter,
    button("›", _("Next slide"), () => scrollOrMove(1)),
  );
  document.body.append(bar);
  document.body.classList.add("presenting");
  notebook.addClass("present-notebook");
  addEventListener("keydown", onKey, { capture: true, signal });
  panel.node.addEventListener("keydown", withholdShortcuts, { signal });
  addEventListener("resize", () => ((shrink = 1), fit()), { signal });
  sizes.observe(stage);
  app.shell.layoutModified.connect(leaveIfCovered);
  signal.addEventListener("abort", () => {
    app.shell.layoutModified.disconnect(leaveIfCovered);
    sizes.disconnect();
    bar.remove();
    document.body.classList.remove("presenting");
    if (document.fullscreenElement) document.exitFullscreen();
    if (notebook.isDisposed) return;
    notebook.removeClass("present-notebook");
    notebook.notebookConfig = config;
    notebook.activeCell?.node.scrollIntoView();
  });
  move(0);
  await runIfNeeded(app, panel);
  // Running every cell makes the last one active, and Shift+Enter would run that one.
  if (!signal.aborted && !document.activeElement.closest(".present-shown")) move(0);
}
