// Answers a typed path as `why PATH` does, from what report/paths.py wrote. A property test holds the two together.
"use strict";

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const form = document.querySelector("form");
const index = JSON.parse(form.dataset.index);
const knownPaths = new Map(index.paths); // a path -> whether it is a folder
const scopeStarts = [...new Set(index.scopes.flatMap((scope) => scope.starts))].filter(Boolean);

const isWithin = (path, folder) => folder === "" || `${path}/`.startsWith(`${folder}/`);
const hasEnding = (path) => path.split("/").at(-1).includes(".");

// Returns the text as a path from the root, or null if it is words.
function asPath(text) {
  const typed = text.trim().replaceAll("\\", "/");
  if (!typed || /[*"]/.test(typed)) return null;
  const parts = [];
  for (const part of typed.split("/")) {
    if (part === ".." && parts.pop() === undefined) return null;
    if (!["", ".", ".."].includes(part)) parts.push(part);
  }
  const path = parts.join("/");
  if (path === "" || knownPaths.has(path)) return path;
  if (typed.includes(" ")) return null;
  const isPlanned =
    scopeStarts.some((start) => isWithin(start, path)) ||
    (typed.includes("/") &&
      (hasEnding(path) || knownPaths.get(parts[0]) || scopeStarts.some((start) => isWithin(path, start))));
  return isPlanned ? path : null;
}

// Returns each number of items that the steps can account for. A null step takes any number. It never backtracks.
function walk(steps, items, takes, isEnough = () => false) {
  let reached = [0];
  for (const step of steps) {
    if (!reached.length || isEnough(reached)) break;
    const [least] = reached;
    reached =
      step === null
        ? Array.from({ length: items.length + 1 - least }, (_, offset) => least + offset)
        : reached.filter((done) => done < items.length && takes(step, items[done])).map((done) => done + 1);
  }
  return reached;
}

function takesCharacter(step, character) {
  if (typeof step === "string") return step === character;
  const [isNegated, ...ranges] = step;
  const point = character.codePointAt(0);
  return ranges.some(([first, last]) => first <= point && point <= last) !== isNegated;
}

function takesName([text, ...readings], name) {
  const characters = [...name];
  return name === text || readings.some((steps) => walk(steps, characters, takesCharacter).includes(characters.length));
}

function holds(scope, path) {
  const parts = path ? path.split("/") : [];
  const isFolder = knownPaths.get(path) ?? !hasEnding(path);
  const mayLieBelow = (reached) => isFolder && reached.includes(parts.length);
  return (
    scope.included.some((steps) => walk(steps, parts, takesName, mayLieBelow).length) &&
    !scope.excluded.some((steps) => walk(steps, parts, takesName).length)
  );
}

// Returns a rank for each record, or 0: the narrowest scope first, then the whole repository, then what is not live.
function rankByPath(path, inAnyState) {
  const byScope = index.scopes.map((scope) => {
    const near = scope.starts.filter((start) => isWithin(path, start) || isWithin(start, path));
    return holds(scope, path) ? Math.max(3, ...near.map((start) => 4 + start.length)) : 0;
  });
  const ranks = index.records.map(({ state, scope }) => (state === "live" ? byScope[scope] : 0));
  index.records.forEach(({ state, scope, successor }, number) => {
    if (state === "live" || !byScope[scope]) return;
    if (inAnyState || successor !== null) ranks[number] = 1;
    if (!inAnyState && successor !== null) ranks[successor] ||= 2;
  });
  return ranks;
}

