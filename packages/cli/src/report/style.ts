export const STYLE = `
:root {
  color-scheme: light dark;
  --page: light-dark(#f6f7f9, #0f1218); --card: light-dark(#fff, #181c25); --well: light-dark(#f1f3f7, #11151d);
  --text: light-dark(#1b2130, #e3e7ef); --soft: light-dark(#596377, #9aa4b8); --line: light-dark(#dde1e9, #2b3242);
  --turn: light-dark(#4f5bd5, #8b95ff); --command: light-dark(#0e8f86, #3cc4b7); --child: light-dark(#a3acbd, #566078);
  --good: light-dark(#15703a, #63d48e); --bad: light-dark(#c0262d, #ff8589); --mixed: light-dark(#8f5a00, #f0b950);
  --mono: 12.5px/1.55 ui-monospace, SFMono-Regular, Menlo, Consolas, monospace;
}
* { box-sizing: border-box; }
[hidden] { display: none !important; }
body { margin: 0 auto; max-width: 1120px; padding: 32px 20px 64px; background: var(--page); color: var(--text);
  font: 14px/1.5 system-ui, sans-serif; font-variant-numeric: tabular-nums; overflow-wrap: anywhere; }
h1 { margin: 6px 0 16px; font-size: 26px; line-height: 1.25; }
h2 { margin: 36px 0 12px; font-size: 18px; }
h3 { margin: 18px 0 8px; font-size: 14px; }
h4 { margin: 0 0 4px; font-size: 12px; color: var(--soft); }
a { color: var(--turn); text-decoration: none; }
small, .note, .legend, .axis { color: var(--soft); font-size: 12px; font-weight: 400; }
pre, code { font: var(--mono); }
pre { margin: 0; white-space: pre-wrap; tab-size: 4; }
mark { display: block; margin: 6px 0; padding: 2px 8px; background: var(--line); color: var(--text); }
nav { display: flex; flex-wrap: wrap; gap: 4px 20px; margin-top: 16px; }
.card, .fold { background: var(--card); border: 1px solid var(--line); border-radius: 8px; }
.card { padding: 14px 16px; }
.figures { display: grid; grid-template-columns: repeat(auto-fit, minmax(130px, 1fr)); gap: 10px; margin: 0 0 10px; }
#ending { max-height: 320px; overflow: auto; }
.figures dt { color: var(--soft); font-size: 12px; }
.figures dd { margin: 0; font-size: 20px; font-weight: 600; }
.badge { padding: 1px 8px; border-radius: 10px; font-size: 12px; font-weight: 600; white-space: nowrap;
  background: color-mix(in srgb, currentColor 12%, transparent); }
.good, ins { color: var(--good); } .bad, del, em { color: var(--bad); } .mixed { color: var(--mixed); }
ins, del, em { font: 600 12px system-ui, sans-serif; text-decoration: none; }
.turn { background: var(--turn); } .command { background: var(--command); } .child { background: var(--child); }
.failed { background: var(--bad); } .unfinished { background: var(--mixed); }

.phases, .lanes, .track, .plot { position: relative; }
.phases > *, .lanes > *, .track > *, .plot > * { position: absolute; }
.lanes, .plot { background: linear-gradient(90deg, var(--line) 1px, transparent 0) 0 0 / 25% 100%;
  border-right: 1px solid var(--line); }
.phases { height: 26px; overflow: hidden; }
.phases a { background: var(--card); border-left: 2px solid var(--child); text-indent: 4px; color: var(--soft); font-size: 12px;
  white-space: nowrap; overflow: hidden; text-overflow: ellipsis; }
.lanes a { height: var(--lane); min-width: 2px; min-height: 1px; border-radius: 2px; border-right: 1px solid #0006; }
.lanes a:hover { outline: 2px solid var(--text); z-index: 1; }
.lanes a.failed { z-index: 1; }
.lanes hr { top: -4px; bottom: -4px; margin: 0; border: 0; border-left: 2px dashed var(--text); }
.axis { display: flex; justify-content: space-between; white-space: nowrap; }
.axis span { display: flex; justify-content: center; width: 0; }
.axis span:first-child { justify-content: start; } .axis span:last-child { justify-content: end; }
.legend { display: flex; flex-wrap: wrap; gap: 0 14px; margin: 10px 0 0; }
.legend i { display: inline-block; width: 9px; height: 9px; margin-right: 5px; border-radius: 2px; }

.scroll { max-height: 480px; padding: 0 8px 6px; overflow: auto; }
table { width: 100%; border-collapse: collapse; }
th, td { padding: 5px 8px; text-align: right; white-space: nowrap; font-weight: 400; }
th:first-child { text-align: left; white-space: normal; }
thead th { position: sticky; top: 0; padding-top: 12px; background: var(--card); color: var(--soft); font-size: 12px; }
tbody tr { border-top: 1px solid var(--line); }
.share { width: 36%; padding-left: 24px; text-align: left; }
.share i { display: block; height: 10px; border-radius: 2px; }

summary { cursor: pointer; }
summary:hover { background: var(--well); }
.fold { margin: 8px 0; overflow: hidden; }
.fold > summary { padding: 8px 14px; }
.fold > div { padding: 2px 14px 8px; }
.fold > div:has(> .diff) { padding: 0; border-top: 1px solid var(--line); }
.diff span { display: block; min-height: 1lh; padding: 0 14px; }
.add { background: color-mix(in srgb, var(--good) 14%, transparent); }
.del { background: color-mix(in srgb, var(--bad) 14%, transparent); }
.hunk { background: var(--well); color: var(--soft); }
.answers { display: grid; grid-template-columns: repeat(4, 1fr); gap: 8px; margin: 4px 0 8px; padding: 0; }
.answers li { display: flex; justify-content: space-between; align-items: center; padding: 8px 10px;
  border-radius: 6px; background: var(--well); white-space: nowrap; }
.facts { margin: 10px 0; }
.facts dt { color: var(--soft); font-size: 12px; }
.facts dd { margin: 0 0 8px; white-space: pre-wrap; overflow-wrap: anywhere; }
.lines { max-height: 420px; margin: 0; overflow: auto; }
.lines li { display: flex; gap: 12px; align-items: baseline; }
.lines pre { margin: 2px 0; }
.lines .warning b { color: var(--bad); }
.finding { margin: 6px 0; padding: 2px 10px; border-left: 3px solid var(--bad); }

.trial, .scale { display: grid; grid-template-columns: minmax(0, 2fr) minmax(0, 3fr) 44px; gap: 0 14px; align-items: center; }
.trial { border-bottom: 1px solid var(--line); }
.trial b, .scale small { text-align: right; }
.plot { align-self: stretch; min-height: 44px; }
.plot a { width: 10px; height: 10px; margin: -5px; border-radius: 50%; background: var(--turn); opacity: .8; }
.plot i { top: 4px; bottom: 4px; width: 2px; margin-left: -1px; background: var(--text); }

.tools { display: flex; flex-wrap: wrap; align-items: center; gap: 8px 16px; margin-bottom: 10px; }
#filter { flex: 0 1 340px; padding: 7px 10px; border: 1px solid var(--child); border-radius: 6px;
  background: var(--card); color: inherit; font: inherit; }
.list { padding: 6px 10px; container-type: inline-size; }
.list summary { display: grid; grid-template-columns: 14px minmax(0, 1fr) 36cqw 56px 64px; gap: 0 6px;
  align-items: center; padding: 3px 6px; border-radius: 4px; text-align: right; font-size: 13px; }
.list summary::before { content: "▸"; color: var(--soft); text-align: left; }
.list [open] > summary::before { content: "▾"; }
.list details > div { margin-left: 16px; }
.group > summary .name { font-weight: 600; }
.name { overflow: hidden; text-align: left; text-overflow: ellipsis; white-space: nowrap; }
.call[open] > summary .name { white-space: normal; }
.call:target > summary { background: color-mix(in srgb, var(--turn) 14%, transparent); }
.mark { margin-right: 6px; color: var(--mixed); }
.is-succeeded > summary .mark { color: var(--good); } .is-failed > summary .mark { color: var(--bad); }
.track { height: 10px; } .track i { height: 100%; min-width: 2px; border-radius: 2px; }
.body .note { margin: 4px 0; } .body .note::first-letter { text-transform: uppercase; }
.part { margin: 0 6px 8px 0; padding: 8px 12px; border-left: 3px solid var(--child); border-radius: 4px; background: var(--well); }
.part pre { max-height: 420px; overflow: auto; }
.part b { display: block; margin-top: 4px; color: var(--soft); font: var(--mono); }
.reply { border-color: var(--turn); } .tool { border-color: var(--command); } .error { border-color: var(--bad); }

@media (max-width: 700px) {
  body { padding: 20px 12px 40px; }
  .wide, .track { display: none; }
  .list summary { grid-template-columns: 14px minmax(0, 1fr) 52px; padding-block: 6px; }
  .list details > div { margin-left: 8px; }
  .answers { grid-template-columns: repeat(auto-fit, minmax(145px, 1fr)); }
}
`;
