// Finds the syntax and the APIs that a script uses and the floor lacks.

const acorn = require("acorn");
const ts = require("typescript");
const { BIG_SCREEN, data, entryAt, isMarked, lacking } = require("./support.cjs");

const OWNERS = [
  ...Object.keys(data.javascript.builtins).map((name) => `javascript.builtins.${name}`),
  ...Object.keys(data.api).map((name) => `api.${name}`),
];
// What a value of unknown type is taken to be, in code like ours.
const LIKELY =
  /^javascript|^api\.(HTML\w*|Element|Node\w*|Document\w*|AbortSignal|URL\w*|Response)$/;
const PATTERNS = {
  lookbehind_assertion: /\(\?<[=!]/,
  named_capturing_group: /\(\?<\w/,
  unicode_character_class_escape: /\\p\{/i,
};

/** Acorn refuses any later edition. `syntaxFeatures` has what the floor lacks of these ones. */
function syntaxFaults(text, floor, isClassic) {
  const ecmaVersion = isClassic ? 5 : floor === BIG_SCREEN ? 2018 : 2021;
  try {
    acorn.parse(text, { ecmaVersion, sourceType: isClassic ? "script" : "module" });
    return [];
  } catch (error) {
    return [{ line: error.loc.line, feature: `syntax after ECMAScript ${ecmaVersion}` }];
  }
}

function syntaxFeatures(node) {
  if (ts.isNamespaceExport(node)) return ["javascript.statements.export.namespace"];
  if (ts.isBinaryExpression(node) && ["??=", "||=", "&&="].includes(node.operatorToken.getText())) {
    return ["javascript.operators.nullish_coalescing_assignment"];
  }
  if (ts.isRegularExpressionLiteral(node)) {
    const used = Object.keys(PATTERNS).filter((name) => PATTERNS[name].test(node.text));
    return used.map((name) => `javascript.regular_expressions.${name}`);
  }
  if (ts.isCallExpression(node) && node.expression.getText().endsWith("addEventListener")) {
    const options = node.arguments[2]?.properties?.map((each) => each.name?.getText()) ?? [];
    const parameter = "api.EventTarget.addEventListener.options_parameter";
    return options.map((name) => `${parameter}.options_${name}_parameter`);
  }
  return [];
}

/** Returns MDN's paths for what a name may mean: one if its type is known, or else several. */
function meanings(node, checker) {
  const { parent, text: name } = node;
  const isMember = ts.isPropertyAccessExpression(parent) && parent.name === node;
  const declared = checker.getSymbolAtLocation(node)?.declarations ?? [];
  if (declared.length && !declared[0].getSourceFile().isDeclarationFile) return [];
  const known = (paths) => paths.filter((path) => entryAt(path)?.__compat);
  if (!isMember || parent.expression.getText() === "window") {
    const paths = [`api.${name}`, `api.Window.${name}`, `javascript.builtins.${name}`];
    const found = known(paths).slice(0, 1);
    const isNew = ts.isNewExpression(parent) && found.length;
    return declared.length
      ? [...known(isNew ? [`${found[0]}.${name}`] : []), ...found].slice(0, 1)
      : [];
  }
  const type = checker.getApparentType(checker.getTypeAtLocation(parent.expression));
  const receiver = parent.expression.getText();
  const exact = known([
    `api.${receiver}.${name}_static`,
    `javascript.builtins.${receiver}.${name}`,
    ...[type.symbol?.name, declared[0]?.parent.name?.text].flatMap((owner) => [
      `api.${owner}.${name}`,
      `javascript.builtins.${owner}.${name}`,
      `javascript.builtins.Intl.${owner}.${name}`,
    ]),
  ]);
  if (exact.length) return exact.slice(0, 1);
  // With no type to go by, a name that is only read is most likely our own data.
  const isCalled = ts.isCallExpression(parent.parent) && parent.parent.expression === parent;
  const isBuiltIn = declared.some((each) => each.name);
  const owners = OWNERS.filter((owner) => isBuiltIn || (isCalled && LIKELY.test(owner)));
  return known(owners.map((owner) => `${owner}.${name}`));
}

/** Returns whether a name is being tested for, as in `if (a.b)`, `a.b && c` or `a.b?.()`. */
function isTested(name) {
  const node = name.parent.name === name ? name.parent : name;
  const { parent } = node;
  return (
    (parent.expression === node && Boolean(parent.questionDotToken || ts.isIfStatement(parent))) ||
    parent.condition === node ||
    ts.isTypeOfExpression(parent) ||
    parent.operator === ts.SyntaxKind.ExclamationToken ||
    ["&&", "||", "??"].includes(parent.left === node && parent.operatorToken.getText())
  );
}

function apiFaults(source, checker, floor) {
  const uses = [];
  const tested = [];
  (function visit(node) {
    const line = source.getLineAndCharacterOfPosition(node.getStart()).line + 1;
    uses.push(...syntaxFeatures(node).map((path) => ({ line, paths: [path] })));
    const paths = ts.isIdentifier(node) ? meanings(node, checker) : [];
    if (paths.length) uses.push({ line, paths });
    if (paths.length && isTested(node)) {
      // To test for `navigator.wakeLock` is also to test for what a WakeLock can do.
      tested.push(...paths, `api.${checker.getTypeAtLocation(node).symbol?.name}`);
    }
    ts.forEachChild(node, visit);
  })(source);
  const isSafe = (path) =>
    lacking(path, floor).length === 0 ||
    tested.some(
      (each) => path === each || (path.startsWith(`${each}.`) && lacking(each, floor).length),
    );
  return uses
    .filter(({ line, paths }) => !paths.some(isSafe) && !isMarked(source.text, line))
    .map(({ line, paths: [feature] }) => ({ line, feature, browsers: lacking(feature, floor) }));
}

/** Returns a function that gives one script's faults. `files` maps each path to its text. */
function scriptChecker(files) {
  const options = { allowJs: true, noResolve: true, target: ts.ScriptTarget.ESNext, types: [] };
  options.moduleDetection = ts.ModuleDetectionKind.Force;
  const host = ts.createCompilerHost(options, true);
  host.readFile = (path) => files.get(path) ?? ts.sys.readFile(path);
  const program = ts.createProgram([...files.keys()], options, host);
  return (path, floor, isClassic) => [
    ...syntaxFaults(files.get(path), floor, isClassic),
    ...apiFaults(program.getSourceFile(path), program.getTypeChecker(), floor),
  ];
}

module.exports = { scriptChecker };
