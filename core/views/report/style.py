"""The look of the HTML report, on a screen and on paper."""

STYLE = """
html { background: #fbf9f4; color: #23211d; -webkit-text-size-adjust: 100%; }
body { font: 16px/1.5 system-ui, "Segoe UI", Helvetica, Arial, sans-serif; max-width: 50rem; margin: 0 auto;
  padding: 2rem 1rem; overflow-wrap: break-word; }
h1, h2 { font-family: Georgia, "Times New Roman", serif; line-height: 1.2; }
h1 { font-size: 2.2rem; margin: 0 0 .4rem; }
h2 { font-size: 1.4rem; margin: 2rem 0 .6rem; color: #8c2f1b; }
h3 { font-size: 1.05rem; margin: 1.2rem 0 .2rem; }
header { border-bottom: 3px double #8c2f1b; }
header p { font-size: 1.15rem; margin: .8rem 0; }
header h1 + p { font-size: 1rem; margin: 0; color: #625c50; }
p { margin: .5rem 0; }
ul { list-style: none; margin: .4rem 0; padding: 0; }
li { margin: .35rem 0; }
table { border-collapse: collapse; width: 100%; font-size: .93rem; font-variant-numeric: tabular-nums; }
th, td { text-align: left; padding: .3rem .8rem .3rem 0; }
th { font-size: .8em; color: #625c50; vertical-align: bottom; border-bottom: 1.5px solid #23211d; }
td { overflow-wrap: anywhere; min-width: 4.8em; vertical-align: top; border-bottom: 1px solid #e0dacb; }
td:first-child { font-weight: 600; }
footer { margin-top: 2.5rem; font-size: .8rem; color: #625c50; }
figure { margin: .6rem 0; }
.board { display: block; }
@keyframes open-at-the-blast { from, to { scroll-snap-type: x mandatory; } }
@media print, (min-width: 601px) { .board { width: 100%; max-height: 46rem; } .start { display: none; } }
figcaption { display: flex; flex-wrap: wrap; gap: .15rem .9rem; margin-top: .5rem; font-size: .8rem; }
figcaption svg { width: 1.5em; height: 1.5em; vertical-align: middle; margin-right: .2em; }
@media screen and (max-width: 600px) {
  body { font-size: 15px; padding: 1.2rem .8rem; }
  h1 { font-size: 1.6rem; }
  th, td { padding-right: .45rem; }
  th { font-size: .85em; }
  .wide, .wide tbody { display: block; }
  .wide thead, .wide td:empty { display: none; }
  .wide tr { display: flex; flex-wrap: wrap; padding: .35rem 0; border-bottom: 1px solid #e0dacb; }
  .wide td { border: 0; min-width: 0; padding: 0 .9rem 0 0; }
  .wide td::before { content: attr(data-label) " "; font-size: .85em; font-weight: 400; color: #625c50; }
  .map { overflow-x: auto; animation: open-at-the-blast 1s; }
  .start { display: flex; width: max-content; }
  .start::after { content: ""; width: 1px; height: 1px; scroll-snap-align: center; }
}
@page { margin: 15mm; }
@media print {
  html { background: none; font-size: 11.5px; }
  body { font-size: 1rem; line-height: 1.35; max-width: none; padding: 0; }
  h2 { margin-top: 1.2rem; }
  h2, h3 { break-after: avoid; }
  th, td { padding-block: .15rem; }
  tr, li, figure { break-inside: avoid; }
  .columns { columns: 2; column-gap: 2.5rem; }
  .columns section { break-inside: avoid; display: flow-root; }
  p:has(+ table) { break-after: avoid; }
  .board { max-height: 165mm; }
}
"""
