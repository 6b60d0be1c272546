// Runs one of a challenge's own programs on many inputs, each in a new context of one process.
// The host exits when the program reaches for more of Node than a context is given here.
// docs/wrappers.md describes what the runner expects of it.
"use strict";

const assert = require("node:assert");
const fs = require("node:fs");
const path = require("node:path");
const util = require("node:util");
const vm = require("node:vm");

const SOURCE = path.resolve(process.argv[2]);
const code = fs.readFileSync(SOURCE, "utf8");
const [marker, , ...calls] = fs.readFileSync(0, "utf8").split("\n").slice(0, -1);
/** @type {string[]} */
const languageGlobals = vm.runInNewContext("Object.getOwnPropertyNames(globalThis)");
const nodeGlobals = Object.getOwnPropertyNames(globalThis).filter((name) => !languageGlobals.includes(name));

/** @returns {never} */
function giveUp() {
  return process.exit();
}

/** @template {object} T @param {T} members @returns {T} */
function only(members) {
  return new Proxy(members, { get: (_, key) => (key in members ? Reflect.get(members, key) : giveUp()), set: giveUp });
}

/** What the program printed, if it ended well.
 * @param {vm.Script} script @param {string} input @param {string[]} words @returns {string | undefined}
 */
function outputOf(script, input, words) {
  /** @type {{unread: string, printed: string, status?: unknown}} */
  const run = { unread: input, printed: "" };
  /** @param {unknown} text */
  const write = (text) => {
    if (typeof text !== "string") giveUp();
    // The program may catch what `exit` throws, and go on.
    if (run.status === undefined) run.printed += text;
    return true;
  };
  /** @param {unknown} file @param {unknown} encoding */
  const readFileSync = (file, encoding) => {
    if ((file !== 0 && file !== "/dev/stdin") || !/^(undefined|utf-?8)$/.test(String(encoding))) giveUp();
    const text = run.unread;
    run.unread = "";
    return encoding ? text : Buffer.from(text);
  };
  const exit = (/** @type {unknown} */ status = 0) => {
    run.status ??= status;
    throw new Error("exit");
  };
  /** @type {Record<string, unknown>} */
  const modules = only({ fs: only({ readFileSync }), assert: new Proxy(assert, { set: giveUp }) });
  const context = {};
  for (const name of nodeGlobals) Object.defineProperty(context, name, { get: giveUp, set: giveUp });
  try {
    script.runInNewContext(context)(
      (/** @type {string} */ name) => modules[name.replace(/^node:/, "")],
      only({ argv: [process.execPath, SOURCE, ...words], stdout: only({ write }), exit }),
      only({ log: (/** @type {unknown[]} */ ...values) => void write(`${util.format(...values)}\n`) }),
    );
  } catch {
    run.status ??= 1;
  }
  return run.status ? undefined : run.printed;
}

// A run must be over when its last statement is, and a context has no module.
if (/\b(async|Promise|import|module|exports|__\w+name)\b/.test(code)) giveUp();
const script = new vm.Script(`(function (require, process, console) {${code}\n})`, { filename: SOURCE });
process.stdout.write(`${marker}R${marker}`);
for (const call of calls) {
  const [input, ...words] = JSON.parse(call.slice(call.indexOf(" ")));
  const output = outputOf(script, input, words);
  process.stdout.write(`${output ?? ""}${marker}${output === undefined ? "F" : "T"}${marker}`);
}
