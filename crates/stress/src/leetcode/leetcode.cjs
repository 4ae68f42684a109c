// What LeetCode supplies to a solution in JavaScript: datastructures-js and lodash.
//
// The command and the page both load these files, so they use nothing of Node. They have the parts
// that a search needs. Any other throws an error that `untestable.rs` knows, so that it is not a crash.

const { partial } = require("./common.cjs");
const lodash = require("./lodash.cjs");
const structures = require("./structures.cjs");

/** The names that a solution has without asking. It may declare or assign any of them itself. */
exports.globals = { ...structures, _: lodash };

/** What `require(name)` gives, if LeetCode has that package. */
exports.library = (name) => {
  if (name === "lodash") return lodash;
  if (name.startsWith("lodash/")) return lodash[name.slice("lodash/".length)];
  return name.startsWith("@datastructures-js/") ? partial("", structures) : undefined;
};
