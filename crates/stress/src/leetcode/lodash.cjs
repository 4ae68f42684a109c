// The functions of lodash that a search uses.

const { ascending, identity, lack, partial } = require("./common.cjs");

/** Lodash takes an object, a string or nothing for a list too. */
const list = (values) => (Array.isArray(values) ? values : lack("lodash for what is not an array"));

/** Lodash takes the name of a property for a function, and has other short forms. */
function iteratee(form) {
  if (typeof form === "function") return form;
  if (form === undefined) return identity;
  return typeof form !== "object" && /^\w+$/.test(form) ? (value) => value?.[form] : lack("lodash's short forms");
}

function range(start, end, step) {
  if (end === undefined) [start, end] = [0, start];
  step ??= start < end ? 1 : -1;
  return Array.from({ length: Math.ceil((end - start) / (step || 1)) }, (_, at) => start + at * step);
}

/** The first value whose key is `isBetter` than all others. Keys that are no value are passed over. */
function extreme(values, form, isBetter) {
  let best, bestKey;
  for (const value of list(values)) {
    const key = iteratee(form)(value);
    const isKey = key !== undefined && key !== null && !Number.isNaN(key);
    if (isKey && (bestKey === undefined || isBetter(key, bestKey))) [best, bestKey] = [value, key];
  }
  return best;
}

const isObject = (value) => typeof value === "object" && value !== null;

/** A copy of a value, in which each part has gone through `copy`. */
function cloneWith(value, copy) {
  if (!isObject(value)) return value;
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return value.map((part) => copy(part));
  if (value instanceof Set) return new Set([...value].map((part) => copy(part)));
  if (value instanceof Map) return new Map([...value].map(([key, part]) => [key, copy(part)]));
  if (value.constructor !== Object && Object.keys(value).length === 0) lack("lodash's copy of this object");
  const parts = Object.entries(value).map(([key, part]) => [key, copy(part)]);
  return Object.assign(Object.create(Object.getPrototypeOf(value)), Object.fromEntries(parts));
}

const cloneDeep = (value) => cloneWith(value, cloneDeep);

function isEqual(a, b) {
  if (!isObject(a) || !isObject(b)) return a === b || Object.is(a, b);
  if (a instanceof Set || a instanceof Map) lack("_.isEqual for a Set or a Map");
  const keys = Object.keys(a);
  const isAlike = a.constructor === b.constructor && keys.length === Object.keys(b).length;
  return isAlike && keys.every((key) => key in b && isEqual(a[key], b[key]));
}

function memoize(compute, keyOf = identity) {
  function memoized(...values) {
    const key = keyOf(...values);
    if (!memoized.cache.has(key)) memoized.cache.set(key, compute.apply(this, values));
    return memoized.cache.get(key);
  }
  memoized.cache = new Map();
  return memoized;
}

function sortBy(values, ...forms) {
  const keys = (forms.length > 0 ? forms.flat() : [identity]).map((form) => ascending(iteratee(form)));
  return [...list(values)].sort((a, b) => keys.reduce((found, compare) => found || compare(a, b), 0));
}

const sumBy = (values, form) => list(values).reduce((sum, value) => sum + (iteratee(form)(value) ?? 0), 0);

module.exports = partial("_.", Object.assign(() => lack("_(…)"), {
  cloneDeep, identity, isEqual, memoize, range, sortBy, sumBy,
  chunk: (values, size = 1) => range(0, list(values).length, size).map((at) => values.slice(at, at + size)),
  clamp: (number, ...ends) => Math.max(Math.min(number, ends.pop()), ...ends),
  clone: (value) => cloneWith(value, identity),
  constant: (value) => () => value,
  fill: (values, ...rest) => list(values).fill(...rest),
  first: (values) => values?.[0],
  flatten: (values) => list(values).flat(),
  flattenDeep: (values) => list(values).flat(Infinity),
  head: (values) => values?.[0],
  inRange: (number, start, end = 0) => number >= Math.min(start, end) && number < Math.max(start, end),
  isEmpty: (value) => (value instanceof Set || value instanceof Map ? value.size : Object.keys(value ?? []).length) === 0,
  last: (values) => values?.[values.length - 1],
  map: (values, form) => Array.from(list(values), (value, at) => iteratee(form)(value, at, values)),
  max: (values) => extreme(values, identity, (a, b) => a > b),
  maxBy: (values, form) => extreme(values, form, (a, b) => a > b),
  min: (values) => extreme(values, identity, (a, b) => a < b),
  minBy: (values, form) => extreme(values, form, (a, b) => a < b),
  sum: (values) => sumBy(values),
  times: (count, form) => Array.from({ length: count }, (_, at) => iteratee(form)(at)),
  uniq: (values) => [...new Set(values)],
  zip: (...lists) => range(Math.max(0, ...lists.map((values) => values.length))).map((at) => lists.map((values) => values[at])),
}));
