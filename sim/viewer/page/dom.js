// Builds elements. Strings only ever become text nodes, so users' names cannot become markup.

/** @typedef {Node | string | false | null | undefined} Child */

/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no element ${id}`);
  return found;
}

/** @param {HTMLElement} parent @param {...(Child | Child[])} children */
export function fill(parent, ...children) {
  parent.replaceChildren();
  for (const child of children.flat()) if (child) parent.append(child);
  return parent;
}

/** @param {string} selector a tag and its classes: "span.faint" @param {...(Child | Child[])} children */
export function element(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const made = document.createElement(tag);
  if (classes.length > 0) made.className = classes.join(" ");
  return fill(made, ...children);
}

/** @param {string} classes @param {() => void} act @param {...Child} children */
export function button(classes, act, ...children) {
  const made = element(`button.${classes}`, ...children);
  made.addEventListener("click", act);
  return made;
}

/** @param {HTMLElement} target @param {Record<string, string>} properties */
export function styled(target, properties) {
  for (const [name, value] of Object.entries(properties)) target.style.setProperty(name, value);
  return target;
}

/** @param {HTMLElement} target @param {string} title */
export const titled = (target, title) => Object.assign(target, { title });

/** @param {string} colour */
export const swatch = (colour) => styled(element("i.swatch"), { background: colour });

/** @param {string} classes @param {string[]} headings @param {(Child | Child[])[][]} rows */
export function table(classes, headings, rows) {
  const head =
    headings.length > 0 &&
    element(
      "tr",
      headings.map((heading) => element("th", heading)),
    );
  return element(
    `table.${classes}`,
    head,
    rows.map((row) =>
      element(
        "tr",
        row.map((cell) => element("td", cell)),
      ),
    ),
  );
}

/**
 * Sizes a canvas for the screen's pixels, and clears it. Drawing is then in CSS pixels.
 * @param {HTMLCanvasElement} canvas @param {number} width @param {number} height
 */
export function freshContext(canvas, width, height) {
  const [across, down] = [width, height].map((length) => Math.round(length * devicePixelRatio));
  if (canvas.width !== across || canvas.height !== down) {
    Object.assign(canvas, { width: across, height: down });
    styled(canvas, { width: `${width}px`, height: `${height}px` });
  }
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, width, height);
  context.textBaseline = "middle";
  return context;
}

/**
 * Follows the main button from a press on `target` until its release.
 * @param {HTMLElement} target
 * @param {(press: PointerEvent) => {move: (event: PointerEvent) => void, click?: () => void}} begin
 */
export function onDrag(target, begin) {
  target.addEventListener("pointerdown", (press) => {
    if (press.button !== 0) return;
    const { move, click } = begin(press);
    const listening = new AbortController();
    const options = { signal: listening.signal };
    let moved = false;
    target.setPointerCapture(press.pointerId);
    target.addEventListener(
      "pointermove",
      (event) => {
        moved ||= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > 3;
        if (moved) move(event);
      },
      options,
    );
    target.addEventListener("pointerup", () => moved || click?.(), options);
    target.addEventListener("lostpointercapture", () => listening.abort(), options);
  });
}
