/**
 * Fails if a script uses an API that one of the oldest supported browsers lacks, by MDN's data.
 * tsconfig.json holds the syntax to the same browsers, and biome.json the style sheets.
 * With file names as arguments, it checks those in place of the client.
 */

import { createRequire } from "node:module";
import ts from "typescript";

const compat = createRequire(import.meta.url)("@mdn/browser-compat-data");

const OLDEST = { safari: 16.4, safari_ios: 16.4, chrome: 117, firefox: 121 };

/** MDN's entry for a declaration in TypeScript's own library, such as `AbortSignal.any`. */
function lookUp(declaration, name, receiver) {
  if (ts.isVariableDeclaration(declaration) || ts.isFunctionDeclaration(declaration)) {
    const entry = compat.api[name] ?? compat.api.Window[name] ?? compat.javascript.builtins[name];
    return [name, entry];
  }
  if (ts.isTypeLiteralNode(declaration.parent)) {
    const owner = declaration.parent.parent.name?.text;
    return [`${owner}.${name}`, compat.api[owner]?.[`${name}_static`]];
  }
  // MDN lists a mixin's members under each interface that includes it.
  const key = name.replace(/^on([a-z]+)$/, "$1_event");
  for (const owner of [declaration.parent.name?.text, ...lineage(receiver)]) {
    const builtin = compat.javascript.builtins[owner?.replace(/^Readonly|Constructor$/, "")];
    const entry = compat.api[owner]?.[key] ?? builtin?.[name];
    if (entry) return [`${owner}.${name}`, entry];
  }
  return [name, undefined];
}

/** The names of a type and of all that it extends. */
function lineage(type) {
  return type ? [type.symbol?.name, ...(type.getBaseTypes() ?? []).flatMap(lineage)] : [];
}

function browsersWithout(entry) {
  return Object.keys(OLDEST).filter((browser) => {
    const statements = [entry.__compat.support[browser]].flat();
    return !statements.some(
      ({ version_added: since, prefix, alternative_name: alias, flags }) =>
        !(prefix || alias || flags) &&
        Number.parseFloat(String(since).replace("≤", "")) <= OLDEST[browser],
    );
  });
}

function* tooNew(node, program) {
  const checker = program.getTypeChecker();
  const declaration = ts.isIdentifier(node) && checker.getSymbolAtLocation(node)?.valueDeclaration;
  if (declaration && program.isSourceFileDefaultLibrary(declaration.getSourceFile())) {
    const receiver = ts.isPropertyAccessExpression(node.parent)
      ? checker.getTypeAtLocation(node.parent.expression).getNonNullableType()
      : undefined;
    const [feature, entry] = lookUp(declaration, node.text, receiver);
    const lacking = entry?.__compat ? browsersWithout(entry) : [];
    if (lacking.length > 0) {
      const file = node.getSourceFile();
      const { line } = file.getLineAndCharacterOfPosition(node.getStart());
      const names = lacking.map((browser) => `${browser} ${OLDEST[browser]}`).join(", ");
      yield `${file.fileName}:${line + 1}: ${feature} is missing from ${names}`;
    }
  }
  for (const child of node.getChildren()) yield* tooNew(child, program);
}

const { config } = ts.readConfigFile("tsconfig.json", ts.sys.readFile);
const { fileNames, options } = ts.parseJsonConfigFileContent(config, ts.sys, ".");
const files = process.argv.length > 2 ? process.argv.slice(2) : fileNames;
const program = ts.createProgram(files, options);
const findings = files.flatMap((name) => [...tooNew(program.getSourceFile(name), program)]);
for (const finding of findings) console.error(finding);
process.exitCode = findings.length > 0 ? 1 : 0;
