/** What the eval report adds to the style of every page. */
export const STYLE = `
.card { margin: .75rem 0; padding: .6rem 1rem; border-left: 4px solid; border-radius: 4px;
  background: var(--panel); }
.card p, .card ul { margin: .2rem 0; color: var(--ink); }
.headline { font-size: 1.15rem; }
.headline strong { margin-right: .4rem; }
.rate { display: inline-block; min-width: 6.5rem; }
.mark { display: inline-block; width: 1.5rem; margin: 1px; border-radius: 4px; text-align: center;
  text-decoration: none; background: color-mix(in srgb, currentColor 14%, transparent); }
details { padding: .25rem 0; border-bottom: 1px solid var(--line); }
.trial { scroll-margin-top: 3rem; padding-bottom: .75rem; }
.checks { margin: .5rem 0; padding-left: 1rem; list-style: none; }
h4 { margin: .5rem 0 0; color: var(--dim); font-size: .85rem; }
.panes { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); gap: 1rem; }
@media (max-width: 46rem) { .panes { grid-template-columns: minmax(0, 1fr); } }
.trial pre { max-height: 32rem; overflow-y: auto; }
pre .dim { display: block; margin-bottom: .5rem; }
pre b { color: var(--ink); }
`;
