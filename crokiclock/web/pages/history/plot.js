// The frame of a chart: its scales, grid and captions. It is drawn in real pixels, and again when resized.

import { svg } from "../kit/elements.js";

const MARGIN_EM = { left: 2.4, right: 1.2, top: 1.1, bottom: 1.9 };
const LETTER_WIDTH_EM = 0.6;
const MAX_GRID_STEPS = 5;
const ROUND_NUMBERS = [1, 2, 5, 10, 20, 50, 100, 200, 500];

// Turns a chart's values into pixels. x runs from 0 to `maxX`, and y from 0 to a grid line at or over `maxY`.
class Plot {
  constructor(size, em, maxX, maxY) {
    this.size = size;
    this.em = em;
    this.maxX = maxX;
    this.gridStep = ROUND_NUMBERS.find((step) => maxY / step <= MAX_GRID_STEPS) ?? Math.ceil(maxY / MAX_GRID_STEPS);
    this.maxY = this.gridStep * Math.max(1, Math.ceil(maxY / this.gridStep));
    this.lastCaptionEnd = 0;
  }

  x(value) {
    const width = this.size.width - (MARGIN_EM.left + MARGIN_EM.right) * this.em;
    return MARGIN_EM.left * this.em + (value / this.maxX) * width;
  }

  y(value) {
    const height = this.size.height - (MARGIN_EM.top + MARGIN_EM.bottom) * this.em;
    return MARGIN_EM.top * this.em + (1 - value / this.maxY) * height;
  }

  lineAcross(value, className) {
    const y = this.y(value);
    return svg("line", { class: className, x1: this.x(0), x2: this.x(this.maxX), y1: y, y2: y });
  }

  divider(value) {
    const x = this.x(value);
    return svg("line", { class: "grid", x1: x, x2: x, y1: this.y(0), y2: this.y(this.maxY) });
  }

  // Asked for from left to right. One that would touch the one before is left out.
  caption(value, text) {
    const x = this.x(value);
    const halfWidth = (LETTER_WIDTH_EM * this.em * text.length) / 2;
    if (x - halfWidth < this.lastCaptionEnd) return null;
    this.lastCaptionEnd = x + halfWidth;
    return svg("text", { x, y: this.y(0) + this.em }, text);
  }

  grid() {
    const marks = [];
    for (let value = 0; value <= this.maxY; value += this.gridStep) {
      marks.push(this.lineAcross(value, "grid"), svg("text", { x: this.x(0) / 2, y: this.y(value) }, value));
    }
    return marks;
  }
}

// `draw` is given a Plot, and returns the marks to put on it.
export function chart({ label, maxX, maxY, draw }) {
  const element = svg("svg", { class: "chart", role: "img", "aria-label": label });
  new ResizeObserver(([{ contentRect }]) => {
    if (!contentRect.width) return;
    const plot = new Plot(contentRect, parseFloat(getComputedStyle(element).fontSize), maxX, maxY);
    element.replaceChildren(svg("g", {}, plot.grid(), draw(plot)));
  }).observe(element);
  return element;
}
