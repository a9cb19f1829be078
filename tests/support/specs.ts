// Valid personas, plans and deltas to start from.

function persona(id: string, evidence: string): string {
  return `## The ${id}

- id: ${id}
- who: Uses the shop each week.
- jobs:
  - ${id}.J1: When I find an item, I want to keep it, so that I can buy it later.
  - ${id}.J2: When I pay, I want to see the total, so that I know the price.
  - ${id}.J3: When I get a parcel, I want a receipt, so that I can check it.
- limits:
  - device: a phone
  - skill: none needed
  - access: one account
- evidence: ${evidence}
`;
}

/** `buyer` is assumed, and `clerk` is validated. */
export const PERSONAS = [
  "# Personas\n",
  persona("buyer", "assumed"),
  persona("clerk", "validated (six interviews)"),
].join("\n");

export function planText(personas: string, risks: string = "None."): string {
  return `# A plan

Personas: ${personas}

## Understanding

A cart holds items until they are paid for.

## Files to change

- \`src/cart.ts\`

## Approach

Keep one line for each item.

## Acceptance criteria coverage

A unit test covers each.

## Out of scope and risks

${risks}

## Open questions

None.
`;
}

/** One change of a delta. `heading` is such as `ADDED cart.R1`. */
export function change(heading: string, text: string = "It MUST work."): string {
  return `## ${heading}: A rule\n\n${text}\n\n### Scenario: A case\n\n- WHEN a\n- THEN b\n`;
}
