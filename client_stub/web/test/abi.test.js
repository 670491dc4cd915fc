import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { constants, structs, views } from "../dist/abi.js";
import { statuses } from "../dist/error.js";
import { pathOf } from "./support.js";

const header = pathOf("../capi/tickgate.h");
const snake = (name) => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
const constant = (name, value) => `TG_${snake(name).toUpperCase()} == ${value}`;
const prefixOf = (struct, name) => `${{ kind: struct, stage: "cue" }[name] ?? name}_`;
const types = {
  i32: ["int32_t", "uint32_t", "size_t"],
  bool: ["int32_t"],
  bool64: ["int64_t"],
  pointer: ["const void*", "const char* const*", "const char*", "const tg_outfit*"],
  text: ["const char*"],
  f64: ["double"],
  i64: ["int64_t", "uint64_t"],
  u64: ["uint64_t"],
};

test("the wrapper's layouts and numbers are those of tickgate.h", () => {
  const facts = [
    ...Object.entries({ ...constants, ...statuses }).map((entry) => constant(...entry)),
    ...views.map((view, index) => constant(`view_${view}`, index)),
  ];
  const declared = [...readFileSync(header, "utf8").matchAll(/^} tg_(\w+);/gm)];
  assert.deepEqual(Object.keys(structs).sort(), declared.map(([, name]) => name).sort());
  for (const [struct, { members, size }] of Object.entries(structs)) {
    facts.push(`sizeof(tg_${struct}) == ${size}`);
    for (const { name, field, offset } of members) {
      const words = Array.isArray(field) ? field : [];
      const fitting = (types[field] ?? ["int32_t"]).map((type) => `${type}: 1`);
      facts.push(
        `offsetof(tg_${struct}, ${snake(name)}) == ${offset}`,
        `_Generic(((tg_${struct}*)0)->${snake(name)}, ${fitting})`,
        ...words.map((word, index) => constant(prefixOf(struct, name) + word, index)),
      );
    }
  }
  const input = facts.map((fact) => `_Static_assert(${fact}, "");\n`).join("");
  const flags = ["--target=wasm32-wasi", "-fsyntax-only", "-include", header, "-xc", "-"];
  const { status, stderr } = spawnSync("clang-19", flags, { input, encoding: "utf8" });
  assert.equal(status, 0, stderr);
});

test("the wrapper calls every function of tickgate.h that it has a use for", () => {
  const files = ["index", "instance", "handle", "link", "match"].map((name) => `src/${name}.ts`);
  const wrapper = files.map((file) => readFileSync(pathOf(file), "utf8")).join();
  const declared = readFileSync(header, "utf8").match(/(?<=^TG_API .*tg_)\w+(?=\()/gm);
  const unused = declared.filter((name) => !wrapper.includes(`"${name}"`));
  assert.deepEqual(unused, ["version", "connect", "poll"]);
});

test("the package has the project's version", () => {
  const { version } = JSON.parse(readFileSync(pathOf("package.json")));
  assert.ok(readFileSync(pathOf("../../CMakeLists.txt")).includes(`tickgate VERSION ${version} `));
});
