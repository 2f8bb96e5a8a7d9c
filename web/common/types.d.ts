// What passes between the page and its workers. x runs right and y down.

/** What a link shares and undo restores. In a puzzle, 0,0 is the red box's top-left corner. */
export interface Snapshot {
    /** A puzzle file in its canonical form, or null for a free pattern. */
    puzzle: string | null;
    /** The first generation, as macrocell. In a puzzle it is the whole scene. */
    cells: string;
    /** The file that a free pattern came from. */
    name?: string;
}

/** What came of reading a file or a link. */
export interface Imported {
    snapshot: Snapshot;
    warning: string;
    /** How far the judge's input asks to be run. */
    steps?: bigint | null;
    /** Why it should not replace what is open; `snapshot` then holds the pattern on its own. */
    refusal?: string;
}

export interface Cell {
    x: bigint;
    y: bigint;
}

export interface Box extends Cell {
    width: bigint;
    height: bigint;
}

export interface Sample {
    generation: bigint;
    population: bigint;
}

export interface Summary extends Sample {
    rule: string;
    states: number;
    box: Box;
    /** Null on the infinite plane. */
    grid: Box | null;
}

export interface Notes {
    name: string;
    author: string;
    comments: string;
    warning: string;
    /** The text that defines its rule, if that is not built in. */
    ruleFile: string;
}

/** A box in tiles of 2^level cells a side. */
export interface Viewport extends Box {
    level: number;
}

/** The part of a generation that is in view, with a density from 0 to 255 for each tile. */
export interface Frame {
    summary: Summary;
    viewport: Viewport;
    densities: Uint8Array;
    /** 0xrrggbb for each density, if the rule has colours of its own. */
    colours: Uint32Array | null;
}

/** Cells side by side in a row. */
export interface Run {
    x: number;
    y: number;
    length: number;
}

/** The parts of a puzzle, in reading order. */
export interface Layout {
    red: Run[];
    goal: Run[];
    either: Run[];
}

export interface Ruling {
    verdict: string;
    reason: string;
    population: bigint;
    generation: bigint;
    /** The red cells' bounding box, as lines of X and '.'. */
    answer: string;
    warning: string;
    /** Null if the answer was not run. */
    nearest: Nearest | null;
}

/** The first generation that is nearest to the goal, and the cells by which it differs. */
export interface Nearest {
    generation: bigint;
    extra: Cell[];
    missing: Cell[];
}

/** From the red box to the blue one. */
export interface Shift {
    dx: number;
    dy: number;
}

/** As `moore puzzle map --json` gives it. */
export interface Destination extends Shift {
    population: number;
    generation: number;
    answer: string[];
}

/** No answer has up to so many cells, and none of any size arrives by that generation. */
export interface Bounds {
    max_population: number;
    excluded_generations: number;
}

/** What the searches have found about the challenge, by the name of the reading. */
export interface Findings {
    bounds: Record<string, Bounds>;
    maps: Record<string, { destinations: Destination[] }>;
}

export interface Builtins {
    patterns: string[];
    puzzles: { name: string; text: string }[];
}
