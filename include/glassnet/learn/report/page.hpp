#pragma once

#include <string>

#include "html.hpp"

namespace glassnet::html {

inline constexpr const char* style_sheet = R"css(
:root { color-scheme: light dark; --page: #f4f3ef; --card: #fff; --ink: #1b2430; --soft: #5f6b7a;
  --rule: #e3e2dc; --c0: #0f766e; --c1: #c2410c; --c2: #6d5bd0; --right: 15 118 110;
  --wrong: 217 72 15 }
@media (prefers-color-scheme: dark) { :root { --page: #12161c; --card: #1b212a; --ink: #e8ebef;
  --soft: #9aa6b5; --rule: #2d3642; --c0: #3cc9b8; --c1: #fb923c; --c2: #a99bff } }
* { box-sizing: border-box }
body { margin: 0 auto; max-width: 1080px; padding: 40px 20px; background: var(--page);
  color: var(--ink); font: 15px/1.5 system-ui, sans-serif; font-variant-numeric: tabular-nums }
h1 { margin: 2px 0 6px; font-size: 32px; line-height: 1.2; overflow-wrap: anywhere }
h2 { margin: 0; font-size: 17px }
header span { color: var(--c0); font-size: 12px; font-weight: 700; letter-spacing: .12em;
  text-transform: uppercase }
.remark { margin: 2px 0 16px; color: var(--soft); font-size: 14px; overflow-wrap: anywhere }
main, .row { display: grid; gap: 16px; grid-template-columns: minmax(0, 1fr) }
.row { grid-template-columns: repeat(auto-fit, minmax(min(100%, 400px), 1fr)) }
.tiles { display: grid; gap: 16px; grid-template-columns: repeat(auto-fit, minmax(150px, 1fr)) }
section, .tile { padding: 20px; border: 1px solid var(--rule); border-radius: 12px;
  background: var(--card) }
.tile * { display: block; color: var(--soft) }
.tile b { color: var(--ink); font-size: 30px; line-height: 1.25 }
.tile:first-child b { color: var(--c0) }
svg { display: block; width: 100% }
svg text { fill: var(--soft); font-size: 12px }
svg line { stroke: var(--rule) }
svg .mark { stroke: var(--soft); stroke-dasharray: 3 4 }
svg polyline { fill: none; stroke: currentColor; stroke-width: 2.2; stroke-linejoin: round }
svg circle { fill: currentColor }
.legend { margin: 6px 0 0; font-size: 13px; text-align: center }
.legend span { margin: 0 8px; white-space: nowrap }
.scroll { max-height: 420px; overflow: auto }
.wide { overflow-x: auto }
table { border-collapse: collapse; font-size: 14px }
th { color: var(--soft); font-weight: 500 }
.list { width: 100% }
.list th { position: sticky; top: 0; background: var(--card) }
.list th, .list td { padding: 5px 8px; border-bottom: 1px solid var(--rule); text-align: right }
.list tr > :first-child { padding-left: 0; text-align: left; overflow-wrap: anywhere }
.matrix { margin: auto; border-collapse: separate; border-spacing: 2px }
.matrix td { width: var(--cell); min-width: 26px; height: var(--cell); border-radius: 4px;
  background: var(--page); text-align: center }
.matrix th { text-align: right; vertical-align: middle }
.matrix th div { max-width: 160px; margin-left: auto; padding-right: 6px; overflow: hidden;
  text-overflow: ellipsis; white-space: nowrap }
.matrix tr:first-child th { vertical-align: bottom }
.matrix tr:first-child div { max-height: 130px; margin: 0 auto; padding: 6px 0 0; rotate: 180deg;
  writing-mode: vertical-rl; text-orientation: sideways }
.matrix .dark { color: #fff }
dl { display: grid; gap: 12px; margin: 0; font-size: 14px;
  grid-template-columns: repeat(auto-fill, minmax(190px, 1fr)) }
dt { color: var(--soft); font-size: 12px }
dd { margin: 0; overflow-wrap: anywhere }
.gallery { display: grid; gap: 18px 14px;
  grid-template-columns: repeat(auto-fill, minmax(140px, 1fr)) }
figure { margin: 0; font-size: 13px; line-height: 1.4; overflow-wrap: anywhere }
figure img { display: block; width: 100%; margin-bottom: 6px; border-radius: 8px }
figcaption > * { display: block }
figcaption b { color: var(--c1) }
figcaption small { color: var(--soft); font-size: 11px }
)css";

inline std::string page(const std::string& kind, const std::string& title,
                        const std::string& remark, const std::string& html) {
    return "<!doctype html>\n<html lang=en><meta charset=utf-8>\n"
           "<meta name=viewport content=\"width=device-width, initial-scale=1\">\n" +
           tag("title", escape(title + ": " + kind)) + tag("style", style_sheet) + "\n" +
           tag("header", tag("span", escape("glassnet " + kind)) + tag("h1", escape(title)) +
                             tag("p", escape(remark), "class=remark")) +
           "\n" + tag("main", html) + "\n</html>\n";
}

}  // namespace glassnet::html
