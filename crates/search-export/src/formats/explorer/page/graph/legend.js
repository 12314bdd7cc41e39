// Says what the graph's colours mean, and lists its goals, hardest states and dead ends.

import { button, connectCopy, create, element } from "explorer/base/dom.js";
import { TONE } from "explorer/graph/palette.js";
import { costText, counted, numeral } from "explorer/model/messages.js";
/** @import { Renderer } from "explorer/graph/renderer.js" */
/** @import { Puzzle } from "explorer/model/puzzle.js" */

/** A longer list has buttons for only its first states. Its text has them all. */
const MAX_BUTTONS = 500;

/** @param {Renderer} renderer @param {(node: number) => void} jump */
export function showLegend({ puzzle, tones, farthest }, jump) {
  const { isCut, hasGoal, hasCosts, goals } = puzzle.data;
  const deadEnds = puzzle.nodes.filter((node) => tones[node] === TONE.dead);
  const [hardest, moves] = puzzle.data.hardest ?? [[], 0];
  const isKnown = hasGoal && !isCut;
  const lists = [
    { id: "goals", nodes: goals, isKnown, name: counted(goals.length, "goal"), detail: "" },
    { id: "hardest", nodes: hardest, isKnown: false, name: `${numeral(hardest.length)} hardest`, detail: `: ${counted(moves, "move")} from a goal${hasCosts ? ", whatever the cost" : ""}` },
    { id: "dead-ends", nodes: deadEnds, isKnown, name: counted(deadEnds.length, "dead end"), detail: "" },
  ];
  for (const { id, nodes, isKnown, name, detail } of lists) {
    const opener = button(id);
    opener.append(name);
    opener.hidden = !nodes.length && !isKnown;
    opener.disabled = !nodes.length;
    opener.onclick = () => openList(puzzle, `${name}${detail}${isCut ? " in this part" : ""}`, nodes, jump);
  }
  // Colours follow costs, so the hardest states then have no colour of their own.
  element("key-hardest").hidden = hasCosts;
  element("key-unknown").hidden = !tones.includes(TONE.unknown);
  element("key-route").hidden = !goals.length;
  element("key-ramp").hidden = !farthest;
  // The states left out of a part may lie farther still.
  element("farthest").textContent = isCut ? "farther from a goal" : `up to ${costText(puzzle, farthest)} from a goal`;
}

/** @param {Puzzle} puzzle @param {string} heading @param {number[]} nodes @param {(node: number) => void} jump */
function openList(puzzle, heading, nodes, jump) {
  const dialog = /** @type {HTMLDialogElement} */ (element("list"));
  const labels = nodes.map((node) => puzzle.label(puzzle.stateAt(node)));
  const buttons = nodes.slice(0, MAX_BUTTONS).map((node, n) => {
    const onclick = () => {
      dialog.close();
      jump(node);
    };
    return Object.assign(create("button", labels[n]), { onclick });
  });
  const unlisted = nodes.length - buttons.length;
  element("list-heading").textContent = heading;
  element("list-states").replaceChildren(...buttons);
  element("list-unlisted").textContent = unlisted ? `and ${numeral(unlisted)} more, which are copied too` : "";
  connectCopy(button("list-copy"), () => labels.join(labels.some((label) => label.includes("\n")) ? "\n\n" : "\n"));
  button("list-close").onclick = () => dialog.close();
  dialog.showModal();
}
