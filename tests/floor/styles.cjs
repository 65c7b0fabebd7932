// Finds what a stylesheet uses that the floor lacks, and has no fallback for.

const css = require("css-tree");
const { data, entryAt, isMarked, lacking } = require("./support.cjs");

// A browser that ignores these shows its own default, which serves.
const HARMLESS = [
  "at-rules.media.prefers-color-scheme",
  "at-rules.media.prefers-reduced-motion",
  "at-rules.page",
  "properties.-webkit-tap-highlight-color",
  "properties.accent-color",
  "properties.color-scheme",
  "properties.container-type",
  "properties.cursor",
  "properties.resize",
  "properties.text-size-adjust",
  "properties.text-underline-offset",
  "properties.text-wrap",
  "properties.user-select.all",
  "selectors.-webkit-details-marker",
  "selectors.file-selector-button",
  "selectors.focus-visible",
];
const NO_FLEX_GAP = "not ((inset:0) or (appearance:none))";
const UNITS = [
  [/^dv/, "viewport_percentage_units_dynamic"],
  [/^sv/, "viewport_percentage_units_small"],
  [/^lv/, "viewport_percentage_units_large"],
  [/^cq/, "container_query_length_units"],
];
const FUNCTION_GROUPS = ["", "color.", "gradient.", "image.", "basic-shape.", "easing-function."];

const isHarmless = (feature) => HARMLESS.some((each) => `${feature}.`.startsWith(`${each}.`));
const selectorsOf = (rule) => rule.prelude.children?.toArray().map((each) => css.generate(each));

function selectorFeatures(prelude) {
  const found = [];
  css.walk(prelude, (node) => {
    if (node.type === "NestingSelector") found.push("selectors.nesting");
    if (!node.type.startsWith("Pseudo")) return;
    found.push(`selectors.${node.name}`);
    const inside = node.name === "not" && node.children.first.children;
    if (inside && (inside.size > 1 || inside.first.children.size > 1)) {
      found.push("selectors.not.selector_list");
    }
    if (node.children?.first?.selector) found.push(`selectors.${node.name}.of_syntax`);
  });
  return found;
}

function atRuleFeatures({ name, prelude }) {
  const found = [`at-rules.${name}`];
  if (name !== "media") return found;
  css.walk(prelude, (node) => {
    if (node.type === "Feature") found.push(`at-rules.media.${node.name}`);
    if (node.type === "FeatureRange") found.push("at-rules.media.range_syntax");
  });
  return found;
}

function declarationFeatures(name, value, isGrid) {
  const property = `properties.${name}`;
  const found = [property];
  if (/^(row-|column-)?gap$/.test(name)) {
    found.push(`${property}.${isGrid ? "grid" : "flex"}_context`);
  }
  css.walk(value, (node) => {
    if (node.type === "Identifier") {
      found.push(`types.global_keywords.${node.name}`);
      // Grids understood `start` and `end` years before flex boxes did.
      const isEdge = ["start", "end"].includes(node.name) && /^(align|justify)-(?!self)/.test(name);
      if (isEdge && !isGrid) found.push("properties.gap.flex_context");
      else if (!isEdge) found.push(`${property}.${node.name}`);
    } else if (node.type === "Function") {
      found.push(...FUNCTION_GROUPS.map((group) => `types.${group}${node.name}`));
    } else if (node.type === "Dimension") {
      found.push(`types.length.${UNITS.find(([kind]) => kind.test(node.unit))?.[1] ?? node.unit}`);
    } else if (node.type === "Operator" && node.value === "/" && name === "content") {
      found.push("properties.content.alt_text");
    }
  });
  return found;
}

/** Returns the selectors whose children get margins in a browser that has no flex gaps. */
function spacedByMargins(sheet) {
  const parents = new Set();
  css.walk(sheet, function (node) {
    if (node.type !== "Rule" || !this.atrule?.prelude) return;
    if (!sheet.children.some((top) => isGapFallback(top) && css.find(top, (n) => n === node)))
      return;
    for (const each of selectorsOf(node))
      parents.add(each.replace(/(::\w+|>[^>:]*(:not\([^)]*\))?)$/, ""));
  });
  return parents;
}

const isGapFallback = (node) =>
  node.name === "supports" && css.generate(node.prelude) === NO_FLEX_GAP;

/** Returns a sheet's faults, each as `{ line, feature, browsers }`. */
function checkStyles(text, floor) {
  const faults = [];
  const sheet = css.parse(text, { positions: true, parseCustomProperty: true });
  const spaced = spacedByMargins(sheet);
  const missing = (features, prefix) =>
    features.filter((each) => !isHarmless(each) && lacking(`css.${each}`, floor, prefix).length);

  function report(node, features) {
    for (const feature of features) {
      faults.push({
        line: node.loc.start.line,
        feature,
        browsers: lacking(`css.${feature}`, floor),
      });
    }
  }

  function missedIn(declaration, siblings) {
    const has = (start) => siblings.some((each) => css.generate(each).startsWith(start));
    let name = declaration.property;
    if (!data.css.properties[name]) name = name.replace(/^-webkit-/, "");
    const isGrid = has("display:grid") || has("display:inline-grid") || has("grid-template");
    const features = declarationFeatures(name, declaration.value, isGrid);
    return missing(features, has(`-webkit-${name}:`) ? "-webkit-" : undefined);
  }

  function hasFallback(declaration, siblings, rule) {
    const { property, value } = declaration;
    if (/^(row-|column-)?gap$/.test(property)) {
      return css.generate(value) === "0" || selectorsOf(rule).every((each) => spaced.has(each));
    }
    // A value with var() is never dropped as unknown, so it beats its fallback and then fails.
    if (property.startsWith("--") || css.generate(value).includes("var(")) return false;
    return siblings
      .slice(0, siblings.indexOf(declaration))
      .some((each) => each.property === property && missedIn(each, siblings).length === 0);
  }

  /** `tested` is the features that an enclosing `@supports` has asked about. */
  function visit(node, parent, tested) {
    if (!node.loc || isMarked(text, node.loc.start.line)) return;
    const untested = (features) => features.filter((each) => !tested.includes(each));
    let inside = tested;
    if (node.type === "Declaration") {
      const siblings = parent.block.children.toArray().filter((each) => each.property);
      const missed = untested(missedIn(node, siblings));
      if (missed.length && !hasFallback(node, siblings, parent)) report(node, missed);
    } else if (node.type === "Atrule") {
      report(node, missing(atRuleFeatures(node)));
      if (node.name === "supports") inside = [...tested, ...testedBy(node.prelude)];
    } else if (parent?.type === "Rule" || node.type === "Raw") {
      report(node, ["selectors.nesting"]);
    } else {
      report(node, missing(selectorFeatures(node.prelude)));
    }
    node.block?.children.forEach((child) => {
      visit(child, node, inside);
    });
  }

  sheet.children.forEach((node) => {
    visit(node, null, []);
  });
  return faults;
}

function testedBy(prelude) {
  if (css.generate(prelude).startsWith("not")) return [];
  const found = css
    .findAll(prelude, (node) => node.type === "Declaration")
    .flatMap(({ property, value }) => declarationFeatures(property, value, false))
    .filter((each) => entryAt(`css.${each}`));
  // Chrome got these three together.
  return found.includes("types.min") ? [...found, "types.max", "types.clamp"] : found;
}

module.exports = { checkStyles };
