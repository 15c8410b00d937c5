// The scoreboard, laid out as the table lays it out.

import { html, svg } from "./elements.js";

const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];

export function die(face, x = 0, y = 0, size = 100, style = "") {
  const pips = [...PIPS[face]].map((cell) =>
    svg("circle", { cx: 24 + (cell % 3) * 26, cy: 24 + Math.floor(cell / 3) * 26, r: 9.5 }));
  const place = { x, y, width: size, height: size, viewBox: "0 0 100 100" };
  return svg("svg", { ...place, class: `die ${style}`, "aria-hidden": "true" },
    svg("rect", { width: 100, height: 100, rx: 18 }), pips);
}

function flag(own) {
  return svg("svg", { viewBox: "0 0 100 70", class: "flag", "aria-hidden": "true" },
    svg("rect", { width: 100, height: 70, fill: own.colour }),
    own.parts.map((points) => svg("polygon", { points })));
}

function coloured(element, own) {
  element.style.setProperty("--own", own.colour);
  return element;
}

function ship(turn) {
  const aboard = turn.banked.length;
  const berths = turn.berths.map(([face, name], place) => [
    place < aboard ? die(face, 34 + place * 58, 92, 50) : [
      svg("rect", { x: 34 + place * 58, y: 92, width: 50, height: 50, rx: 9, class: "berth" }),
      svg("text", { x: 59 + place * 58, y: 129, class: place === aboard ? "wanted" : "later" }, face),
    ],
    svg("text", { x: 59 + place * 58, y: 156, class: "label" }, name),
  ].flat());
  const loose = turn.loose.map((face, place) => aboard === 3
    ? die(face, 216 + place * 54, 92, 50, "cargo")
    : die(face, 12 + place * 46, 168, 40));
  return svg("svg", { viewBox: "0 0 360 214", class: `ship aboard-${aboard}`, role: "img", "aria-label": turn.described },
    svg("path", { class: "masts", d: "M196 8V84M276 22V84M340 80L358 62" }),
    svg("path", { class: "sails", d: "M176 14h40q8 10 2 22h-44q8-11 2-22M168 42h56q10 15 2 32h-60q10-16 2-32M260 28h32q6 8 2 17h-36q6-8 2-17M254 50h44q8 12 2 25h-48q8-12 2-25" }),
    svg("path", { class: "hull", d: "M10 72h62l6 10h226l48-8q-12 60-44 96H40Q14 130 10 72" }),
    svg("rect", { x: 212, y: 88, width: 112, height: 58, rx: 11, class: "berth" }),
    svg("text", { x: 268, y: 159, class: "label" }, turn.cargo),
    svg("path", { class: "sea", d: `M0 166${"q15 -8 30 0".repeat(12)}V214H0Z` }),
    berths, loose);
}

function stage({ turn, ending, poster }) {
  if (turn) {
    return coloured(html("div", { class: "deck" }, ship(turn),
      html("p", { class: "plate" }, flag(turn.flag), html("b", {}, turn.name)),
      html("p", { class: "throws" }, turn.throws),
      turn.cheer && html("p", { class: "cheer" }, turn.cheer)), turn.flag);
  }
  if (ending) {
    return coloured(html("div", { class: "ceremony" }, html("p", {}, ending.flags.map(flag)),
      html("h2", {}, ending.who), html("p", {}, ending.how), html("p", { class: "prize" }, ending.note)), ending.flags[0]);
  }
  return html("div", { class: "ceremony" }, html("h2", {}, poster.title), poster.lines.map((line) => html("p", { class: "rule" }, line)));
}

function lane(one) {
  return coloured(html("li", { class: one.status, "aria-current": one.status === "playing" && "true" },
    one.place && html("b", { class: "place" }, one.place), flag(one.flag),
    html("span", { class: "who" }, html("b", {}, one.name), html("small", {}, one.details)),
    html("b", { class: "standing" }, one.standing)), one.flag);
}

export const blocks = {
  stage: (block) => html("section", { class: "stage" }, stage(block)),
  figures: ({ figures }) => html("div", { class: "figures" },
    figures.map(([label, number]) => html("p", {}, html("span", {}, label), " ", html("b", {}, number)))),
  saying: ({ headline, detail, urgent }) => html("div", { class: urgent ? "saying urgent" : "saying" },
    html("b", {}, headline), " ", html("span", {}, detail)),
  lanes: ({ label, lanes }) => html("ol", { class: "lanes", "aria-label": label }, lanes.map(lane)),
};
