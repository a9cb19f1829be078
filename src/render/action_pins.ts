// The actions that generated workflows use, and a bot's right to move their pins.

/**
 * Each action's commit, with the release that it is. A pin that is replaced here must stay known to
 * `bumpedPins`, or a workflow that holds a bump of that action becomes drift.
 */
export const ACTION_PINS = {
  "actions/checkout": "08c6903cd8c0fde910a37f88322edcfb5dd907a8 # v5.0.0",
  "actions/download-artifact": "d3f86a106a0bac45b974a628896c90dbdf5c8093 # v4.3.0",
  "actions/setup-dotnet": "26b0ec14cb23fa6904739307f278c14f94c95bf1 # v5.4.0",
  "actions/setup-go": "4a3601121dd01d1626a1e23e37211e3254c1c06c # v6.4.0",
  "actions/setup-java": "b6effb05e454b25005698d916606bdc6ffcbf961 # v5.7.0",
  "actions/setup-node": "a0853c24544627f65ddf259abe73b1d18a591444 # v5.0.0",
  "actions/setup-python": "5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0",
  "actions/upload-artifact": "ea165f8d65b6e75b540449e92b4886f43607fa02 # v4.6.2",
  "ruby/setup-ruby": "95ef2b042f9d7a56d8268cba8559e2842e2ad01b # v1.321.0",
  "shivammathur/setup-php": "7c071dfe9dc99bdf297fa79cb49ea005b9fcadbc # v2.37.1",
} as const;

/** By action: its ref, and the comment behind that. */
export type Pins = ReadonlyMap<string, string>;

export const SHIPPED_PINS: Pins = new Map(Object.entries(ACTION_PINS));

const USES = /^( *(?:- +)?uses: *)(["']?)([\w./-]+)@([\w./-]+)\2( +#.*)?$/gm;
const COMMIT = /^[0-9a-f]{40}\b/;
/** With more moved pins than this, they are tried only all together. */
const MAX_SEARCHED = 6;

/** Whether GitHub reads the file as a workflow. */
export function isWorkflow(path: string): boolean {
  return /^\.github\/workflows\/[^/]+\.ya?ml$/.test(path);
}

/** The workflow with these pins, and the others as they are. */
export function withPins(text: string, pins: Pins): string {
  return text.replace(USES, (line, start: string, quote: string, action: string) => {
    const pin = pins.get(action);
    return pin ? `${start}${quote}${action}@${pin.replace(/(?= |$)/, quote)}` : line;
  });
}

/**
 * The pins that were moved in `found`, if taking them back gives a text that stone wrote; else
 * undefined. A commit that gave way to a tag or a branch is no bump, since that unpins the action.
 */
export function bumpedPins(
  found: string,
  wanted: string,
  isOurs: (text: string) => boolean,
): Pins | undefined {
  const ours = new Map([...SHIPPED_PINS, ...pinsIn(wanted)]);
  const refOf = (pin: string): string => pin.split(" ")[0];
  const moved = pinsIn(found).filter(([action, pin]) => {
    const own = ours.get(action);
    return own && refOf(own) !== refOf(pin) && (COMMIT.test(pin) || !COMMIT.test(own));
  });
  const all = [...new Map(moved)];
  // A pin may also differ because the config changed it, so each selection is tried.
  const selections = all.length > MAX_SEARCHED
    ? [all]
    : all.reduce((some, pin) => [...some, ...some.map((pins) => [...pins, pin])], [
      all.slice(0, 0),
    ]);
  const takenBack = (pins: [string, string][]): string =>
    withPins(found, new Map(pins.map(([action]) => [action, ours.get(action)!])));
  const bumped = selections.find((pins) => pins.length > 0 && isOurs(takenBack(pins)));
  return bumped && new Map(bumped);
}

function pinsIn(text: string): [action: string, pin: string][] {
  return [...text.matchAll(USES)].map(([, , , action, ref, comment]) => [
    action,
    ref + (comment ?? ""),
  ]);
}
