// Spans of time in order, so that drawing and picking cost by the pixel and not by the instruction.

/** The first index below `count` that passes, where all later ones pass too; else `count`.
 * @param {number} count @param {(index: number) => boolean} passes @param {number} low @returns {number} */
export function firstIndex(count, passes, low = 0) {
  let high = count;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (passes(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Spans that are narrower than this many pixels are drawn together. */
const COLUMN = 2;

/** @template Item */
export class Track {
  /** @type {Item[]} */ items = [];
  /** @type {number[]} */ from = [];
  /** @type {number[]} */ to = [];
  /** The length of all earlier spans. @type {number[]} */ before = [];

  /** Where the last span ends. */
  get end() {
    return this.to.at(-1) ?? -1;
  }

  /** In order of `from`. It covers whatever is left of the last span, like a shingle.
   * @param {Item} item @param {number} from @param {number} to */
  add(item, from, to) {
    const last = this.items.length - 1;
    if (last >= 0) this.to[last] = Math.max(this.from[last], Math.min(this.to[last], from));
    this.before.push(last < 0 ? 0 : this.before[last] + this.to[last] - this.from[last]);
    this.items.push(item);
    this.from.push(from);
    this.to.push(to);
  }

  /** @param {(item: Item) => boolean} keeps */
  filter(keeps) {
    /** @type {Track<Item>} */
    const kept = new Track();
    this.items.forEach((item, index) => keeps(item) && kept.add(item, this.from[index], this.to[index]));
    return kept;
  }

  /** The item whose span holds `time`, its end excluded. @param {number} time */
  at(time) {
    const index = firstIndex(this.items.length, (i) => this.to[i] > time);
    return this.from[index] <= time ? this.items[index] : undefined;
  }

  /** The nearest item within `slack` of `time`. @param {number} time @param {number} slack */
  near(time, slack) {
    const next = firstIndex(this.items.length, (i) => this.to[i] >= time);
    const ahead = next < this.items.length ? this.from[next] - time : Infinity;
    const behind = next > 0 ? time - this.to[next - 1] : Infinity;
    return Math.min(ahead, behind) <= slack ? this.items[ahead <= behind ? next : next - 1] : undefined;
  }

  /** How many spans touch [from, to]. @param {number} from @param {number} to */
  count(from, to) {
    const { length } = this.items;
    return firstIndex(length, (i) => this.from[i] > to) - firstIndex(length, (i) => this.to[i] >= from);
  }

  /**
   * Calls `draw` for each span that touches [from, to], or once for those that share a column of pixels:
   * then with the first of them, and with the share of the column that they fill.
   * @param {number} from @param {number} to @param {number} cyclesPerPixel
   * @param {(item: Item, from: number, to: number, density: number) => void} draw
   */
  visit(from, to, cyclesPerPixel, draw) {
    const { length } = this.items;
    const column = COLUMN * cyclesPerPixel;
    /** @param {number} index */
    const isNarrow = (index) => this.to[index] - this.from[index] < column;
    let index = firstIndex(length, (i) => this.to[i] >= from);
    while (index < length && this.from[index] <= to) {
      let last = index;
      if (
        isNarrow(index) &&
        (this.from[index + 1] - this.to[index] < column || this.from[index] - this.to[index - 1] < column)
      ) {
        // Columns lie on a grid, or the gaps between them would look like a pattern in the kernel.
        const start = Math.floor(this.from[index] / column) * column;
        last = firstIndex(length, (i) => this.from[i] >= start + column, index + 1) - 1;
        if (!isNarrow(last)) --last;
        const filled = this.before[last] + this.to[last] - this.from[last] - this.before[index];
        draw(this.items[index], start, start + column, filled / column);
      } else {
        draw(this.items[index], this.from[index], this.to[index], 1);
      }
      index = last + 1;
    }
  }
}
