// Finds the state that someone has typed, or none. It never takes a state that only looks similar.
//
// The page has no parser for a puzzle's notation. It splits the text and each label into rows of
// cells, and takes a label whose cells are the same. They may be spelled otherwise only where that
// cannot change their meaning.

/** @import { Puzzle, State } from "explorer/model/puzzle.js" */

const OUTER_BRACKETS = /^[\s([{]+|[\s)\]}]+$/g;
const ROW_BREAK = /[/\n]|[)\]]\s*,?\s*[([]/;
const CELL_BREAK = /[\s,;|"']+/;
/** A label like this is a drawing, in which a space may be a cell. */
const MEANINGFUL_SPACE = / {2}|(^|[/\n]) | ($|[/\n])/;

export class Lookup {
  /** It takes a pass over all the labels, so it waits until some text is no label as it stands.
   * @type {Notation | undefined} */
  #notation;

  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    this.puzzle = puzzle;
  }

  /** The one state that the text stands for, or else what to tell the reader.
   * @param {string} text @returns {State | string} */
  find(text) {
    const { puzzle } = this;
    let states = this.#labelled(text);
    if (!states.length) states = (this.#notation ??= new Notation(puzzle)).read(text);
    if (!states.length) {
      const example = oneLine(puzzle.label(puzzle.start));
      return `No state on this page is written so: it is out of reach, or in a notation that the page does not read. States are written like ${example}`;
    }
    if (states.some(({ node }) => node !== states[0].node)) return "Several states are written so. Click the one that you mean in the graph.";
    return states.find(({ order }) => !order.length) ?? states[0];
  }

  /** @param {string} text */
  #labelled(text) {
    const wanted = oneLine(text);
    return this.puzzle.data.views.flatMap(([label], view) => (oneLine(label) === wanted ? this.puzzle.stateAt(view) : []));
  }
}

/** A label as a field of one line holds it. @param {string} label */
export function oneLine(label) {
  return label.replaceAll("\n", " ").trimEnd();
}

/** What the labels of a page show about the way that its states are written. */
class Notation {
  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    this.puzzle = puzzle;
    const labels = puzzle.data.views.map(([label]) => label);
    this.isDrawing = labels.some((label) => MEANINGFUL_SPACE.test(label));
    this.boards = labels.map((label) => this.#split(label));
    this.hasOneShape = this.boards.every(({ shape }) => shape === this.boards[0].shape);
    /** Every cell of any label. @type {Set<string>} */
    this.words = new Set();
    for (const { cells } of this.boards) for (const cell of cells) this.words.add(cell);
    this.wordsInLowerCase = new Map([...this.words].map((word) => [word.toLowerCase(), word]));
    this.twins = interchangeableNames(puzzle);
  }

  /** The states that the text may stand for. @param {string} text @returns {State[]} */
  read(text) {
    const typed = this.#split(text.trim());
    const cells = typed.cells.map((cell) => this.#word(cell));
    // Two spellings of one word were meant as two things.
    if (this.isDrawing || new Set(cells).size !== new Set(typed.cells).size) return [];
    const ignoresRows = this.hasOneShape && typed.shape === `${cells.length}`;
    return this.boards.flatMap((board, view) => {
      const names = (ignoresRows || board.shape === typed.shape) && this.#renaming(board.cells, cells);
      return names ? this.puzzle.renamedState(view, names) : [];
    });
  }

  /** The cells, and as `shape` the length of each row. @param {string} text */
  #split(text) {
    const lines = text.replace(OUTER_BRACKETS, "").split(ROW_BREAK);
    let rows = lines.map((line) => line.split(CELL_BREAK).filter(Boolean));
    if (this.puzzle.data.usage.hasOneLetterCells) {
      const runs = rows.flat().map((word) => [...word]);
      if (runs.every((run) => run.length > 1 && run.length === runs[0].length)) rows = runs;
    }
    return { cells: rows.flat(), shape: rows.map((row) => row.length).join() };
  }

  /** A typed cell as the labels spell it. @param {string} cell */
  #word(cell) {
    if (this.words.has(cell)) return cell;
    const lower = cell.toLowerCase();
    const caseMatters = this.wordsInLowerCase.size < this.words.size;
    if (this.wordsInLowerCase.has(lower) && caseMatters) return cell;
    const synonym = this.puzzle.data.usage.synonyms.find(([other]) => other.toLowerCase() === lower);
    return this.wordsInLowerCase.get(lower) ?? synonym?.[1] ?? cell;
  }

  /** What each cell of a label is called in the typed text, if the two differ at most by an exchange
   * of whole identical pieces. @param {string[]} known @param {string[]} typed */
  #renaming(known, typed) {
    /** @param {string} name */
    const kind = (name) => this.twins.get(name) ?? name;
    if (known.length !== typed.length || known.some((cell, n) => kind(cell) !== kind(typed[n]))) return undefined;
    const names = new Map(known.map((cell, n) => [cell, typed[n]]));
    const isOneToOne = known.every((cell, n) => names.get(cell) === typed[n]) && new Set(typed).size === names.size;
    return isOneToOne ? names : undefined;
  }
}

/** One name for all the pieces that can take each other's places. @param {Puzzle} puzzle */
function interchangeableNames(puzzle) {
  const own = puzzle.picture(puzzle.stateAt(0))?.boxes.map(({ label }) => label) ?? [];
  let shared = own;
  for (const order of puzzle.data.orders) {
    order.forEach((box, n) => {
      const [kept, dropped] = [shared[box], shared[n]];
      if (kept !== dropped) shared = shared.map((name) => (name === dropped ? kept : name));
    });
  }
  return new Map(own.map((name, n) => [name, shared[n]]));
}
