/** What the pages of evals and audits add to the style of every page. */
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
.tested, .component pre { max-height: 18rem; overflow-y: auto; }
.saving { padding: 1rem 1.25rem; }
.saving .headline { font-size: 1.35rem; line-height: 1.3; margin-bottom: .5rem; }
.figures, .component figure { color: var(--ink); }
.component pre { background: var(--page); color: var(--ink); }
.component .panes { margin: .5rem 0; }
.component figure { margin: .25rem 0 .5rem; }
.task > details { margin-left: 1rem; }
h4.scenario { margin-top: 1.5rem; color: var(--ink); font-size: .95rem; }
.talk { max-height: 32rem; margin: .25rem 0; padding: 0; overflow-y: auto; list-style: none; }
.talk li { white-space: pre-wrap; overflow-wrap: anywhere; }
.talk .prompt, .talk .say { margin: .4rem 0; padding: .4rem .7rem; border-radius: 8px;
  background: var(--panel); }
.talk .prompt { background: color-mix(in srgb, var(--plain) 12%, transparent); }
.talk b { display: block; color: var(--dim); font-size: .8rem; }
.talk .step { margin-left: .7rem; padding: .1rem .6rem; border-left: 2px solid var(--line);
  color: var(--dim); font-size: .9rem; }
.talk code { color: var(--ink); }
pre .dim { display: block; margin-bottom: .5rem; }
pre b { color: var(--ink); }
`;
