export const STYLE = `
:root { color-scheme: light dark; --page: #f7f3ea; --card: #fffdf8; --ink: #23201a; --soft: #655e50; --line: #e0d8c6;
  --gold: #80590b; --green: #1c6b47; --red: #a8322a; --violet: #6444ad; }
@media (prefers-color-scheme: dark) { :root { --page: #0e121a; --card: #161c27; --ink: #ebe7dc; --soft: #a3a9b6;
  --line: #2a3242; --gold: #e2b866; --green: #68d3a0; --red: #ff9084; --violet: #bda6ff; } }
* { box-sizing: border-box; }
body { margin: 0; background: var(--page); color: var(--ink); font: 16px/1.6 system-ui, sans-serif; overflow-wrap: break-word; }
main { max-width: 50rem; margin: auto; padding: 3.5rem 1.25rem; }
h1, h2 { font-family: "Iowan Old Style", "Palatino Linotype", Palatino, P052, Georgia, serif; font-weight: 500; line-height: 1.2; }
h1 { font-size: clamp(1.6rem, 5vw, 2.4rem); margin: .4rem 0 1rem; }
h2 { font-size: 1.45rem; margin: 2.2rem 0 .8rem; }
h4, h5, h6 { font-size: 1rem; margin: 1em 0 .3em; }
a, .eyebrow { color: var(--gold); }
.eyebrow, .outcome, .private, .seats span { font: 600 .75rem/1.6 system-ui, sans-serif; letter-spacing: .08em; text-transform: uppercase; }
.outcome { display: inline-block; margin: 0; padding: .35rem .9rem; border: 1px solid var(--gold); border-radius: 2rem; }
.private { color: var(--violet); }
.seats { display: grid; grid-template-columns: repeat(auto-fit, minmax(10rem, 1fr)); gap: .6rem; margin: 1.5rem 0; padding: 0; }
.seats li { display: grid; align-content: start; padding: .7rem .9rem; border-top: 3px solid var(--tone, var(--line)); background: var(--card); border-radius: 6px; }
.seats span { color: var(--tone, var(--soft)); }
[data-disposition="SUPPORT"] { --tone: var(--green); }
[data-disposition="OBJECTION"], [data-disposition="UNAVAILABLE"] { --tone: var(--red); }
[data-disposition="AMENDMENT"], [data-disposition^="REQUEST"], [data-disposition^="POINT"] { --tone: var(--gold); }
small, figcaption, footer, th { color: var(--soft); font-size: .85rem; }
figure { margin: .8rem 0; padding: .9rem 1.2rem .2rem; background: var(--card); border: 1px solid var(--line); border-radius: 10px; }
figcaption { font-weight: 600; }
details { border-top: 1px solid var(--line); padding: .8rem 0; }
section + details { margin-top: 2.5rem; }
summary { cursor: pointer; }
summary h2 { display: inline; font-size: 1.15rem; }
table { display: block; overflow-x: auto; border-collapse: collapse; margin: .8rem 0; font-size: .9rem; }
th, td { padding: .45rem 1.2rem .45rem 0; border-bottom: 1px solid var(--line); text-align: left; vertical-align: top; }
pre, .verbatim { white-space: pre-wrap; }
.verbatim { content-visibility: auto; contain-intrinsic-size: auto 100em; }
math[display="block"] { overflow: auto hidden; padding: .3em 0; }
.tml-jot mtd { padding-inline: 0; }
.tml-left { text-align: -webkit-left; }
.tml-right { text-align: -webkit-right; }
.tml-overline { border-top: 1px solid; }
.tml-underline { border-bottom: 1px solid; }
[notation$="strike"] { background: linear-gradient(to top left, #0000 46%, currentColor, #0000 54%); }
pre { padding: .8rem; background: var(--page); border-radius: 6px; }
code { font: .88em ui-monospace, monospace; }
blockquote { margin: 0; padding-left: 1rem; border-left: 2px solid var(--line); }
footer { margin-top: 2.5rem; }
`;
