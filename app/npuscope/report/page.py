"""The page around a report, and how it reaches the disk."""

from npuscope.model.files import FileKind, OutputFile
from npuscope.model.translation import say
from npuscope.output.colours import PART_COLOURS, PEER_COLOUR, SYNTHETIC_COLOUR
from npuscope.output.html import Html, tag

_HEAD = """<head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>
:root { color-scheme: light dark; --page: #fff; --text: #1b1f26; --faint: #5b6472;
  --line: #dde1e7; --band: #f4f6f9; --link: #1c5fc0 }
@media screen and (prefers-color-scheme: dark) { :root { --page: #17191d; --text: #e4e7ec;
  --faint: #9ba4b2; --line: #343942; --band: #20242a; --link: #79b2ff } }
body { background: var(--page); color: var(--text); font: 14px/1.5 system-ui, sans-serif;
  max-width: 1160px; margin: 0 auto; padding: 16px 24px 48px; overflow-wrap: anywhere }
h2 { margin-top: 36px; padding-bottom: 4px; border-bottom: 2px solid var(--line) }
h3 { margin: 28px 0 8px; font-size: 17px } h4 { margin: 14px 0 4px } p { margin: 6px 0 }
a { color: var(--link) } nav { display: flex; flex-wrap: wrap; gap: 2px 20px }
.note, dt { color: var(--faint) } .whole { white-space: nowrap }
.warning, .synthetic, article { margin: 8px 0; padding: 6px 12px; background: var(--band);
  border-left: 4px solid var(--c1) }
article { border-color: var(--c0) } article h4 { margin-top: 4px }
.synthetic { border-color: var(--synthetic); font-weight: 600 }
dl { display: grid; grid-template-columns: minmax(90px, 190px) 1fr; gap: 3px 16px } dd { margin: 0 }
.wide { overflow-x: auto; margin: 10px 0 } table { border-collapse: collapse; width: 100% }
th, td { padding: 3px 8px; text-align: left; vertical-align: top; font-size: 13px;
  border-bottom: 1px solid var(--line) }
th { background: var(--band); overflow-wrap: normal; word-break: keep-all }
td { min-width: 4em } td.name { min-width: 12em }
.number { text-align: right; font-variant-numeric: tabular-nums } td.number { white-space: nowrap }
.tree td:first-child { white-space: pre }
svg { display: block; width: 100%; min-width: 640px; max-width: 1000px }
svg text { fill: var(--text); font-size: 13px }
.c0 { color: var(--c0) } .c1 { color: var(--c1) } .c2 { color: var(--c2) } .c3 { color: var(--c3) }
rect, circle { fill: currentColor } line { stroke: var(--line) }
polyline { fill: none; stroke: currentColor; stroke-width: 1.5; stroke-linejoin: round }
.legend { display: flex; flex-wrap: wrap; gap: 0 18px; font-size: 13px }
.legend i { display: inline-block; width: 10px; height: 10px; margin-right: 6px;
  background: currentColor; print-color-adjust: exact }
"""
_COLOURS = (
    ":root {{ --c0: {0}; --c1: {1}; --c2: {sends}; --c3: {2}; --synthetic: {synthetic} }}"
).format(*PART_COLOURS, sends=PEER_COLOUR, synthetic=SYNTHETIC_COLOUR)


REPORT = FileKind("a report", (".html", ".htm"))


def write_page(output: OutputFile, title: str, *parts: Html) -> None:
    language = say("en").replace("_", "-")  # each catalogue translates this code into its own
    body = tag("body", tag("h1", title), *parts)
    with output.drafted(REPORT) as draft:
        start = f'<!DOCTYPE html>\n<html lang="{language}">'
        head = f"{_HEAD}{_COLOURS}\n</style>\n" + tag("title", title).markup
        text = f"{start}{head}</head>\n{body.markup}</html>\n"
        draft.write_text(text, encoding="utf-8")
