// Sizes the names, the scores and the clocks to their side's box, which older televisions can't do in CSS.

const DIGIT_WIDTH_EM = 0.7;

const isOverlay = document.documentElement.classList.contains("overlay");
const clamp = (least, wanted, most) => Math.max(least, Math.min(wanted, most));

// Both sides get the same sizes, so that they line up: for the most `letters` in a name, `lines` of partners,
// and `digits` in a score. A clock takes half of the width, if the sides are `timed`, and `handicaps`
// take a line under the names.
export function sizeSides(main, { letters, lines, digits, timed, handicaps }) {
  const set = (property, value) => main.style.setProperty(property, value);
  set("--lines", lines);
  set("--card-name", `${clamp(0.5, Math.min(1.1 / lines, 16 / letters), 1)}em`);

  const side = main.querySelector(".side");
  const style = getComputedStyle(side);
  const em = parseFloat(style.fontSize);
  const width = side.clientWidth - parseFloat(style.paddingLeft) - parseFloat(style.paddingRight);
  const height = side.clientHeight - parseFloat(style.paddingTop) - parseFloat(style.paddingBottom);
  const name = isOverlay
    ? clamp(0.9 * em, (0.85 * width) / letters, (2.1 - 0.4 * lines) * em)
    : clamp(em, (1.35 * width) / letters, (3.3 - 0.9 * lines) * em);
  const roomForPoints = timed ? width / 2 : width;
  set("--name", `${name}px`);
  set("--handicap", `${Math.min(1.2 * em, width / (isOverlay ? 32 : 17))}px`);
  const heightForPoints = (0.69 - 0.07 * lines) * height - (handicaps ? 1.4 * em : 0);
  set("--points", `${Math.min(heightForPoints, roomForPoints / (digits * DIGIT_WIDTH_EM))}px`);
  set("--time", `${Math.min(0.28 * height, 0.135 * width)}px`);
}
