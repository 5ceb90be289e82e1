// A long form's values, from which the form is drawn. With a name, they outlive a visit to another page.

import { sending } from "./redraw.js";

export class Draft {
  constructor(defaults, onChange, name = "") {
    this.onChange = onChange;
    this.name = name;
    this.changes = stored(name);
    this.defaults = defaults;
  }

  get values() {
    return { ...this.defaults, ...this.changes };
  }

  set(changes) {
    Object.assign(this.changes, changes);
    store(this.name, this.changes);
    this.onChange();
  }

  clear() {
    this.changes = {};
    store(this.name, {});
  }

  // Makes the form's named fields write to the draft.
  bind(form) {
    form.oninput = ({ target }) => {
      if (!target.name) return;
      sending([target])();
      this.set({ [target.name]: target.value });
    };
    return form;
  }
}

// A browser may be set to store nothing. The draft then lasts as long as the page.
function stored(name) {
  try {
    return JSON.parse(sessionStorage.getItem(name)) ?? {};
  } catch {
    return {};
  }
}

function store(name, changes) {
  try {
    if (name) sessionStorage.setItem(name, JSON.stringify(changes));
  } catch {
    // as above
  }
}
