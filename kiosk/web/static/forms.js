// Every block but the scoreboard's: words, tables, links, keys and forms.

import { die } from "./board.js";
import { html } from "./elements.js";

let fieldsMade = 0;

function control(field, shared) {
  const { kind, value, choices } = field;
  if (kind === "choice") {
    return html("select", shared, choices.map(([own, words]) =>
      html("option", { value: own, selected: own === value }, words)));
  }
  if (kind === "lines") return html("textarea", { ...shared, rows: 5 }, value);
  if (kind === "tick") return html("input", { ...shared, type: "checkbox", checked: value === "true" });
  if (kind === "file") return html("input", { ...shared, type: "file", multiple: field.many, required: true });
  if (kind === "number") {
    return html("input", { ...shared, type: "number", inputmode: "numeric", min: field.least, max: field.most, value, required: true });
  }
  return html("input", { ...shared, type: "text", maxlength: field.most, autocomplete: "off", value });
}

function labelled(field) {
  const id = `field-${fieldsMade++}`;
  if (field.kind === "ticks") {
    return html("fieldset", {}, html("legend", {}, field.label), field.choices.map(([own, words]) =>
      html("label", {}, html("input", { type: "checkbox", name: field.name, value: own }), words)));
  }
  const hint = field.hint && html("small", { id: `${id}-hint` }, field.hint);
  return html("div", { class: `field ${field.kind}` }, html("label", { for: id }, field.label),
    control(field, { id, name: field.name, "aria-describedby": hint && hint.id }), hint);
}

function valuesOf(form, fields) {
  const data = new FormData(form);
  const read = { ticks: (name) => data.getAll(name).join("\n"), tick: (name) => String(data.has(name)) };
  return Object.fromEntries(fields.map(({ kind, name }) => [name, read[kind]?.(name) ?? data.get(name)]));
}

// `table` has act(key, fields) and upload(key, files, mostBytes), which give whether it worked.
export const blocks = {
  heading: ({ text }) => html("h2", {}, text),
  text: ({ text, style }) => html("p", { class: style }, text),
  table: ({ label, head, rows }) => html("table", { "aria-label": label },
    head.length > 0 && html("thead", {}, html("tr", {}, head.map((words) => html("th", { scope: "col" }, words)))),
    html("tbody", {}, rows.map(([first, ...rest]) =>
      html("tr", {}, html("th", { scope: "row" }, first), rest.map((words) => html("td", {}, words)))))),
  links: ({ links }) => html("ul", { class: "links" }, links.map(({ text, to, note }) =>
    html("li", {}, html("a", { href: to.startsWith("/files/") ? to : `#${to}` }, html("span", {}, text), " ", html("small", {}, note))))),
  keys: ({ label, keys, style }, table) => html("div", { class: `keys ${style}`, role: "group", "aria-label": label },
    label && html("p", { "aria-hidden": "true" }, label),
    keys.map(({ text, key, faces, warning }) => html("button", {
      type: "button", class: text.length > 3 && !faces.length && "wide", "aria-label": faces.length > 0 && text,
      click: () => (!warning || confirm(warning)) && table.act(key, {}),
    }, faces.length ? faces.map((face) => die(face)) : text))),
  form: ({ key, fields, submit, warning }, table) => html("form", {
    async submit(event) {
      event.preventDefault();
      const form = event.target, file = fields.find(({ kind }) => kind === "file");
      if (warning && !confirm(warning)) return;
      const sent = file ? table.upload(key, form.elements[file.name].files, file) : table.act(key, valuesOf(form, fields));
      if (await sent) form.reset();
    },
  }, fields.map(labelled), html("button", {}, submit)),
};
