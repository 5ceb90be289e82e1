// The box's Wi-Fi networks. The box answers before it changes network, since that may cut this phone off.

import { faint, html, problem } from "../kit/elements.js";
import { button, buttons, field, form, input, row, section, select, submit } from "../kit/forms.js";
import { liveSheet } from "../kit/live.js";
import { hush } from "../kit/messages.js";
import { send } from "../kit/requests.js";
import { ask, sheet } from "../kit/sheets.js";

const ROUTE = "/api/phone/wifi";
// A phone's keyboard must not correct these. The password is shown, since it is often long and copied from a label.
const AS_TYPED = { autocapitalize: "none", autocorrect: "off", spellcheck: "false" };
const WHAT_NEXT =
  "This phone may lose the box meanwhile, so watch its panel. If the box can't join, it goes back to where it was.";

export async function showWifi() {
  await send(`${ROUTE}/look`);
  await liveSheet("Wi-Fi", ROUTE, draw);
}

const networkName = (name) => html("bdi", {}, name);

function draw(wifi, view) {
  const { attempt } = wifi;
  if (attempt && !attempt.is_over) {
    return [html("p", {}, "The box is trying ", networkName(attempt.name), "…"), faint(WHAT_NEXT)];
  }

  const savedRow = (name) => row(networkName(name), name === wifi.current && "In use", () => showSaved(name, view));
  const nearbyRow = (network) => row(networkName(network.name), aboutNearby(network), () => showJoin(network, view));
  const others = wifi.nearby.filter((network) => !wifi.saved.includes(network.name));
  const look = () => view.change(`${ROUTE}/look`, {}, { notice: null });
  return [
    wifi.problem ? problem(wifi.problem) : html("p", {}, whereItIs(wifi)),
    attempt?.problem && problem("It did not join ", networkName(attempt.name), `. ${attempt.problem}`),
    section("Saved", wifi.saved.map(savedRow)),
    section("Nearby", others.map(nearbyRow)),
    buttons(
      button("Type a name", () => showJoin(null, view)),
      button("Look again", look),
    ),
  ];
}

function whereItIs({ is_busy, current }) {
  if (is_busy) return "Looking for networks…";
  if (current) return ["The box is on ", networkName(current), "."];
  return "The box has joined no Wi-Fi network. While it is a hotspot, it lists those that it saw before.";
}

// While the box is looking, the list does not say where it is.
const whereItWas = ({ is_busy, current }) => (is_busy ? {} : { network: current });

function aboutNearby({ signal, is_open }) {
  const strength = signal < 40 ? "Weak signal" : "Good signal";
  return is_open ? `${strength}, no password` : strength;
}

// The list that is behind the sheet then shows how it goes.
async function changeFrom(dialog, view, verb, fields) {
  await view.change(`${ROUTE}/${verb}`, fields, { notice: null });
  hush();
  dialog.close();
}

// With no `network`, its name is typed.
function showJoin(network, view) {
  const seen = whereItWas(view.answer);
  const join = (typed) => changeFrom(dialog, view, "join", { seen, name: network?.name, ...typed });
  const dialog = sheet(
    network ? networkName(network.name) : "Another network",
    form(
      join,
      !network && field("Its name, with the same capitals", input("name", "", { ...AS_TYPED, required: "" })),
      !network && field("Password, if it has one", input("password", "", AS_TYPED)),
      network && !network.is_open && field("Password", input("password", "", { ...AS_TYPED, required: "" })),
      countryField(view.answer.countries),
      faint(WHAT_NEXT),
      buttons(submit("Join")),
    ),
  );
}

// Only a box that has no country yet offers any.
function countryField(countries) {
  const byName = Object.entries(countries).sort(([, one], [, other]) => one.localeCompare(other));
  return byName.length > 0 && field("The country that the box is in", select("country", [["", ""], ...byName], ""));
}

function showSaved(name, view) {
  const { current, countries } = view.answer;
  const seen = whereItWas(view.answer);

  async function forget() {
    const text =
      name === current
        ? "The box will leave it now, and this phone may lose the box. To reach it again, choose “Set up from a phone” on it."
        : "To join it again, you will need its password.";
    await ask({ title: "Forget this network?", text, yes: "Yes, forget it" });
    await changeFrom(dialog, view, "forget", { seen, name });
  }

  const dialog = sheet(
    networkName(name),
    form(
      (typed) => changeFrom(dialog, view, "join", { seen, name, ...typed }),
      field("A new password, only if it has changed", input("password", "", AS_TYPED)),
      countryField(countries),
      faint(WHAT_NEXT),
      buttons(submit("Join"), button("Forget", forget, "danger")),
    ),
  );
}
