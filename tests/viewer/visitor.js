/** A user at the page. Each action waits until the page has drawn its effect. */
export class Visitor {
  /** @param {object} page Playwright's or Puppeteer's */
  constructor(page) {
    this.page = page;
  }

  drawn() {
    return this.page.evaluate(
      () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))),
    );
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
    await this.drawn();
  }

  async click(selector) {
    await this.page.click(selector);
    await this.drawn();
  }

  text(selector) {
    return this.page.$eval(selector, (found) => found.innerText);
  }

  /** The tag and id of what has the focus. */
  focused() {
    return this.page.evaluate(() => `${document.activeElement.localName}#${document.activeElement.id}`);
  }

  /** The part of the page's state that is plain data. */
  state() {
    return this.page.evaluate(async () => {
      const { view, cursor, core, ruler, playing } = (await import("aivsim/state.js")).state;
      return { ...view, cursor, core: core.id, ruler, playing };
    });
  }

  /** The middle of the first bar or stall of the shown core that comes from a call to `api`, and its colour. */
  find(api) {
    return this.page.evaluate(async (wanted) => {
      const { state } = await import("aivsim/state.js");
      const layout = (await import("aivsim/timeline.js")).currentLayout();
      const one = state.core.instructions.find(({ shape }) => shape.api === wanted);
      const band = layout.bandOf(one);
      const [x, y] = [layout.x((one.start + 3 * one.end) / 4), band.y + band.height - 4];
      const canvas = document.getElementById("lanes");
      const copy = new OffscreenCanvas(1, 1).getContext("2d");
      copy.drawImage(canvas, -Math.round(x), -Math.round(y));
      const box = canvas.getBoundingClientRect();
      return {
        x: box.x + x,
        y: box.y + y,
        start: one.start,
        end: one.end,
        rgba: [...copy.getImageData(0, 0, 1, 1).data],
      };
    }, api);
  }

  async clickOn(api) {
    const { x, y } = await this.find(api);
    await this.page.mouse.click(x, y);
    await this.drawn();
  }
}
