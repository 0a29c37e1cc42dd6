// Bundles a page's entry point and writes it as a C++ function. web.cmake runs this.
//   node bundle.js ENTRY.js OUTPUT.cpp namespace::function [PAGE.html]
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const packages = fileURLToPath(new URL("node_modules", import.meta.url));

/**
 * The licence of each package that went into the bundle, as one comment.
 * @param {string[]} inputs
 */
function licences(inputs) {
  const names = inputs.flatMap((input) => /node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(input)?.[1] ?? []);
  const texts = [...new Set(names)].sort().map((name) => {
    const folder = path.join(packages, name);
    const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
    if (!file) throw new Error(`the package ${name} has no licence file`);
    return `${name}\n\n${readFileSync(path.join(folder, file), "utf8")}`;
  });
  return `/*\n${texts.join("\n").replaceAll("*/", "* /")}*/\n`;
}

/**
 * A C++ expression for a std::string_view of the text.
 * @param {string} text
 */
function literal(text) {
  const bytes = Buffer.from(text).toString("latin1");
  const octal = (/** @type {string} */ byte) => `\\${byte.charCodeAt(0).toString(8).padStart(3, "0")}`;
  const lines = (bytes.match(/[^]{1,200}/g) ?? [""]).map((line) => `"${line.replace(/[^ -~]|["\\?]/g, octal)}"`);
  return `{${lines.join("\n")}, ${bytes.length}}`;
}

const [entry, output, symbol, html] = process.argv.slice(2);
const result = await build({
  entryPoints: [entry],
  outdir: path.dirname(output),
  nodePaths: [packages],
  bundle: true,
  minify: true,
  target: "es2022",
  legalComments: "none",
  metafile: true,
  write: false,
});
const built = (/** @type {string} */ ending) => result.outputFiles.find((f) => f.path.endsWith(ending))?.text ?? "";
const inputs = Object.keys(result.metafile.inputs).map((input) => path.resolve(input));
const script = built(".js") + licences(inputs);
if (/<\/script|<!--/i.test(script)) throw new Error("the bundle holds text that would break a <script> element");

const split = symbol.lastIndexOf("::");
const members = [html ? readFileSync(html, "utf8") : "", script, built(".css")].map(literal);
writeFileSync(
  output,
  `// Generated from ${path.basename(entry)} by bundle.js.
#include "analysis/web/bundle.hpp"
namespace ${symbol.slice(0, split)} {
WebBundle ${symbol.slice(split + 2)}() { return {${members.join(",\n")}}; }
}
`,
);
const forMake = (/** @type {string} */ file) => file.replace(/[ #]/g, "\\$&").replaceAll("$", "$$$$");
const sources = inputs.filter((input) => !input.includes("/node_modules/"));
writeFileSync(`${output}.d`, `${forMake(output)}: ${sources.map(forMake).join(" ")}\n`);
