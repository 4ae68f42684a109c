// What both libraries use.

function lack(name) {
  throw new Error(`LeetCode supplies \`${name}\`, and it is missing here`);
}

/** The same object, in which every other name is `missing`. */
const partial = (prefix, parts) =>
  new Proxy(parts, {
    get: (target, key) => (key in target || typeof key === "symbol" ? target[key] : missing(prefix + key)),
  });

/** A class or a function that fails only when it is used. */
const missing = (name) => partial(`${name}.`, function () { lack(name); });

const identity = (value) => value;
const order = (a, b) => (a < b ? -1 : a > b ? 1 : 0);
const ascending = (key) => (a, b) => order((key ?? identity)(a), (key ?? identity)(b));
const descending = (key) => (a, b) => order((key ?? identity)(b), (key ?? identity)(a));

module.exports = { ascending, descending, identity, lack, missing, partial };
