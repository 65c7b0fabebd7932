// What the pad shows: the server's state, plus the taps that it has not yet answered.
type Model = ReturnType<typeof import("./model.js").modelOf>;

// The type check is for the pad's state. Which element a selector finds is left to the browser tests.

interface ParentNode {
  querySelector(selectors: string): any;
  querySelectorAll(selectors: string): NodeListOf<any>;
}

interface EventTarget {
  closest(selectors: string): any;
}
