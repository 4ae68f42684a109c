// The queues, stacks and heaps of datastructures-js.

const { ascending, descending, identity, lack, missing } = require("./common.cjs");

/** Two stacks, back to back. When one runs out, it takes half of the other. */
class Deque {
  #front = [];
  #back;

  constructor(elements) { this.#back = Array.isArray(elements) ? elements : []; }
  static fromArray(elements) { return new this(elements); }
  static #pop(near, far) {
    if (near.length === 0) far.splice(0, Math.ceil(far.length / 2)).reverse().forEach((value) => near.push(value));
    return near.length === 0 ? null : near.pop();
  }
  static #peek(near, far) { return near.length > 0 ? near[near.length - 1] : far.length > 0 ? far[0] : null; }

  pushFront(element) { this.#front.push(element); return this; }
  pushBack(element) { this.#back.push(element); return this; }
  popFront() { return Deque.#pop(this.#front, this.#back); }
  popBack() { return Deque.#pop(this.#back, this.#front); }
  front() { return Deque.#peek(this.#front, this.#back); }
  back() { return Deque.#peek(this.#back, this.#front); }
  size() { return this.#front.length + this.#back.length; }
  isEmpty() { return this.size() === 0; }
  toArray() { return [...this.#front].reverse().concat(this.#back); }
  clear() { this.#front = []; this.#back = []; }
  clone() { return new this.constructor(this.toArray()); }
}

/** What a queue and a stack have in common. */
class Sequence {
  constructor(elements) { this._deque = new Deque(elements); }
  static fromArray(elements) { return new this(elements); }

  push(element) { this._deque.pushBack(element); return this; }
  size() { return this._deque.size(); }
  isEmpty() { return this._deque.isEmpty(); }
  toArray() { return this._deque.toArray(); }
  clear() { this._deque.clear(); }
  clone() { return new this.constructor(this.toArray()); }
}

class Queue extends Sequence {
  enqueue(element) { this._deque.pushBack(element); return this; }
  dequeue() { return this._deque.popFront(); }
  pop() { return this.dequeue(); }
  front() { return this._deque.front(); }
  back() { return this._deque.back(); }
  contains(wanted) { return this.toArray().some(typeof wanted === "function" ? wanted : (value) => value === wanted); }
}

class Stack extends Sequence {
  pop() { return this._deque.popBack(); }
  peek() { return this._deque.back(); }
}

/** A binary heap. `compare(a, b)` is above 0 if `b` comes out first. */
class Heap {
  #compare;
  #nodes;

  constructor(compare, values) {
    if (typeof compare !== "function") throw new Error("a heap needs a function that compares two values");
    this.#compare = compare;
    this.#nodes = Array.isArray(values) ? values : [];
    this.fix();
  }
  static heapify(values, compare) { return new this(compare, values); }
  static isHeapified() { lack("Heap.isHeapified"); }

  /** Swaps a child with its parent if they are out of order, and says if it did. */
  #lift(child) {
    const [nodes, parent] = [this.#nodes, (child - 1) >> 1];
    if (!(this.#compare(nodes[parent], nodes[child]) > 0)) return false;
    const value = nodes[parent];
    nodes[parent] = nodes[child];
    nodes[child] = value;
    return true;
  }
  #sink(parent) {
    const nodes = this.#nodes;
    for (let child = 2 * parent + 1; child < nodes.length; child = 2 * child + 1) {
      if (child + 1 < nodes.length && this.#compare(nodes[child], nodes[child + 1]) > 0) child += 1;
      if (!this.#lift(child)) break;
    }
  }

  insert(value) {
    let child = this.#nodes.push(value) - 1;
    while (child > 0 && this.#lift(child)) child = (child - 1) >> 1;
    return this;
  }
  extractRoot() {
    const [root, last] = [this.root(), this.#nodes.pop()];
    if (!this.isEmpty()) this.#nodes[0] = last;
    this.#sink(0);
    return root;
  }
  fix() {
    for (let parent = (this.size() >> 1) - 1; parent >= 0; parent--) this.#sink(parent);
    return this;
  }
  push(value) { return this.insert(value); }
  pop() { return this.extractRoot(); }
  root() { return this.isEmpty() ? null : this.#nodes[0]; }
  top() { return this.root(); }
  leaf() { return this.isEmpty() ? null : this.#nodes.reduce((a, b) => (this.#compare(b, a) > 0 ? b : a)); }
  size() { return this.#nodes.length; }
  isEmpty() { return this.size() === 0; }
  clear() { this.#nodes = []; }
  clone() { return new Heap(this.#compare, this.toArray()); }
  toArray() { return [...this.#nodes]; }
  sort() { return [...this.clone()].reverse(); }
  isValid() { lack("Heap.isValid"); }
  *[Symbol.iterator]() { while (!this.isEmpty()) yield this.pop(); }
}

class MinHeap extends Heap {
  constructor(key, values) { super(ascending(key), values); }
}

class MaxHeap extends Heap {
  constructor(key, values) { super(descending(key), values); }
}

class PriorityQueue {
  #heap;

  /** Version 6 takes the function, and version 5 took `{ compare }`. Published solutions use both. */
  constructor(compare, values) { this.#heap = new Heap(compare?.compare ?? compare, values); }
  static fromArray(values, compare) { return new this(compare, values); }

  enqueue(value) { this.#heap.insert(value); return this; }
  dequeue() { return this.#heap.extractRoot(); }
  push(value) { return this.enqueue(value); }
  pop() { return this.dequeue(); }
  front() { return this.#heap.root(); }
  back() { return this.#heap.leaf(); }
  size() { return this.#heap.size(); }
  isEmpty() { return this.#heap.isEmpty(); }
  clear() { this.#heap.clear(); }
  fix() { this.#heap.fix(); return this; }
  toArray() { return [...this.#heap.clone()]; }
  contains(isWanted) { return this.#heap.toArray().some((value) => isWanted(value)); }
  remove(isWanted) {
    const removed = [];
    for (const value of [...this.#heap]) (isWanted(value) ? removed : this.#heap).push(value);
    return removed;
  }
  [Symbol.iterator]() { return this.#heap[Symbol.iterator](); }
}

/** An entry of version 5, which took a priority with each element, or `{ priority }` to compute it. */
class Prioritized {
  constructor(priority, element) { this.priority = priority; this.element = element; }
}

const keyedQueue = (by) =>
  class extends PriorityQueue {
    #priority;

    constructor(options, values) {
      const key = typeof options === "function" ? options : identity;
      super(options?.compare ?? by((value) => (value instanceof Prioritized ? value.priority : key(value))), values);
      this.#priority = options?.priority;
      this._takesPriority = key === identity && !options?.compare;
    }
    static from() { lack("PriorityQueue.from"); }

    enqueue(value, priority = this.#priority?.(value)) {
      const isEntry = this._takesPriority && priority !== undefined;
      return super.enqueue(isEntry ? new Prioritized(Number(priority), value) : value);
    }
  };

module.exports = {
  Deque, Queue, Stack, Heap, MinHeap, MaxHeap, PriorityQueue,
  MinPriorityQueue: keyedQueue(ascending),
  MaxPriorityQueue: keyedQueue(descending),
  ...Object.fromEntries(
    ["LinkedList", "LinkedListNode", "DoublyLinkedList", "DoublyLinkedListNode", "EnhancedSet"]
      .map((name) => [name, missing(name)]),
  ),
};
