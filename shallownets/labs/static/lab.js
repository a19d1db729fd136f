// A lab's side of the page: it shows and confirms pictures, and says when Python no longer answers.

const TIDY_AFTER_MS = 50;
const PING_AFTER_MS = 500;
const PATIENCE_MS = 2500;
// Shares of a picture's width, which keep its text legible.
const STACK_BELOW = 0.8;
const SCROLL_BELOW = 0.7;
const isApp = () => "voila" in document.body.dataset;

function add(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

function follow(model, name, signal, show) {
  const update = () => show(model.get(name));
  model.on(`change:${name}`, update);
  signal.addEventListener("abort", () => model.off(`change:${name}`, update));
  update();
}

function showStatus(model, el, signal) {
  // A status can quote a file, whose $ signs are not mathematics.
  const box = add(el, "div", { className: "shallownets-status tex2jax_ignore mathjax_ignore" });
  const status = add(box, "div", { role: "status" });
  const [headline, , numbers] = ["b", "br", "span"].map((tag) => add(status, tag));
  follow(model, "status", signal, (text) => {
    const [first, ...rest] = text.split("\n");
    [headline.textContent, numbers.textContent] = [first, rest.join(" ")];
  });
}

// A blob's address loads later, since it is fetched from another of the browser's processes.
function dataAddress({ buffer, byteOffset, byteLength }) {
  const bytes = new Uint8Array(buffer, byteOffset, byteLength);
  let text = "";
  for (let at = 0; at < byteLength; at += 8192) {
    text += String.fromCharCode.apply(null, bytes.subarray(at, at + 8192));
  }
  return `data:image/jpeg;base64,${btoa(text)}`;
}

function showPictures(model, el, signal) {
  const box = add(el, "div", { className: "shallownets-pictures" });
  follow(model, "shows_pictures", signal, (shown) => (box.hidden = !shown));
  for (const pictures of model.get("rows")) {
    const row = add(box, "div");
    for (const [name, width, height] of pictures) {
      const image = add(row, "img", { width, height, alt: "" });
      image.style.flex = `${width} 1 ${STACK_BELOW * width}px`;
      image.style.minWidth = `${SCROLL_BELOW * width}px`;
      image.style.maxWidth = `${width}px`;
      follow(model, name, signal, (jpeg) => jpeg && (image.src = dataAddress(jpeg)));
    }
  }
}

function nameSliders(lab) {
  for (const handle of lab.querySelectorAll(".noUi-handle")) {
    const slider = handle.closest(".widget-slider");
    handle.ariaLabel = slider.querySelector(".widget-label").textContent;
    handle.ariaValueText = slider.querySelector(".widget-readout").textContent || null;
  }
}

// A status that grew and shrank would shake the pictures under it. So it only grows.
function steadyStatus(lab) {
  const box = lab.querySelector(".shallownets-status");
  if (box.dataset.width !== `${lab.clientWidth}`) box.style.minHeight = "";
  box.dataset.width = lab.clientWidth;
  box.style.minHeight = `${box.offsetHeight}px`;
}

function watchPython(model, lab, el, signal) {
  let timer, stopped;
  const tell = (kind) => {
    lab.classList.toggle("shallownets-stale", Boolean(kind));
    el.replaceChildren();
    if (!kind) return;
    const words = model.get("notices")[isApp() ? "app" : "notebook"];
    const notice = add(el, "div", { role: "alert", textContent: `${words[kind]} ` });
    if (words.button) {
      add(notice, "button", { textContent: words.button, onclick: () => location.reload() });
    }
  };
  const ask = () => {
    if (timer || stopped) return;
    // A move usually brings its own answer. A ping sent at once would only delay that.
    timer = setTimeout(() => {
      timer = setTimeout(() => stopped || tell("silent"), PATIENCE_MS);
      model.send({ kind: "ping" });
    }, PING_AFTER_MS);
  };
  model.on("msg:custom change", () => {
    timer = clearTimeout(timer);
    if (!stopped) tell(null);
  });
  for (const event of ["pointerdown", "keydown"]) {
    (isApp() ? document : lab).addEventListener(event, ask, { capture: true, signal });
  }
  // A kernel announces its own end. Front ends that hide the kernel rely on the ping alone.
  const messages = model.widget_manager?.kernel?.iopubMessage;
  const listen = (_, message) => {
    if (message.header.msg_type !== "shutdown_reply") return;
    stopped = true;
    tell("stopped");
  };
  messages?.connect(listen);
  signal.addEventListener("abort", () => messages?.disconnect(listen));
}

function start(model, lab, el, signal) {
  // JupyterLab takes a key pressed on a menu for a shortcut: ↓ leaves the cell, and x cuts it.
  lab.addEventListener("focusin", ({ target }) =>
    target.toggleAttribute("data-lm-suppress-shortcuts", target.matches("select")),
  );
  const tidy = () => {
    nameSliders(lab);
    // ipywidgets lets you type into this readout, and then leaves it blank.
    for (const readout of lab.querySelectorAll(".shallownets-stops .widget-readout")) {
      readout.removeAttribute("contenteditable");
    }
    steadyStatus(lab);
  };
  // Measuring forces a layout, so it waits until the new picture is on its way to the screen.
  let timer;
  const soon = () => {
    timer ??= setTimeout(() => {
      timer = undefined;
      tidy();
    }, TIDY_AFTER_MS);
  };
  const changes = new MutationObserver(soon);
  const sizes = new ResizeObserver(soon);
  changes.observe(lab, { childList: true, subtree: true });
  sizes.observe(lab);
  signal.addEventListener("abort", () => [changes, sizes].forEach((each) => each.disconnect()));
  watchPython(model, lab, el, signal);
}

export default {
  initialize({ model }) {
    model.on("change:number", () => model.send({ kind: "received", number: model.get("number") }));
    model.send({ kind: "opened" });
  },
  render({ model, el }) {
    const removed = new AbortController();
    const whenPlaced = () => {
      const lab = el.closest(".shallownets-lab");
      if (lab) start(model, lab, notice, removed.signal);
      else if (!removed.signal.aborted) setTimeout(whenPlaced, 50);
    };
    el.classList.add("shallownets-page");
    const notice = add(el, "div", { className: "shallownets-notice" });
    showStatus(model, el, removed.signal);
    showPictures(model, el, removed.signal);
    whenPlaced();
    return () => removed.abort();
  },
};
