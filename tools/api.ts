/**
 * `deno task api` reads the public functions' parameters off their types, so that they can be checked as a program
 * runs. It rewrites lib/api/signatures.json, lib/api/checked.ts and bin/library.js.
 */
import ts from "typescript";
import type { Signature } from "../lib/api/guard.ts";
import type { Form, Shape } from "../lib/base/arguments.ts";
import { projectPath } from "../lib/base/paths.ts";

/** The fields of objects this far in are described too. Further in, an object is just an object. */
const DEPTH = 1;
const OPTIONS = /Options|Query|Request|Definition|DatasetChoice/;

function shapeOf(checker: ts.TypeChecker, declared: ts.Type, depth: number): Shape {
  const type = checker.getNonNullableType(checker.getBaseConstraintOfType(declared) ?? declared);
  const members = type.isUnion() ? type.types : [type], { Any, Unknown, TypeParameter } = ts.TypeFlags;
  const isOpen = (member: ts.Type): boolean =>
    (member.flags & (Any | Unknown | TypeParameter)) !== 0 ||
    checker.isTypeAssignableTo(checker.getBigIntType(), member);
  if (members.some(isOpen)) return [];
  const forms = members.flatMap((member) => formsOf(checker, member, depth));
  return [...new Map(forms.map((form) => [JSON.stringify(form), form])).values()];
}

function formsOf(checker: ts.TypeChecker, type: ts.Type, depth: number): Form[] {
  if (type.flags & ts.TypeFlags.StringLike) return ["string"];
  if (type.flags & ts.TypeFlags.NumberLike) return ["number"];
  if (type.flags & ts.TypeFlags.BooleanLike) return ["boolean"];
  if (type.getCallSignatures().length > 0) return ["function"];
  const properties = type.getProperties(), item = type.getNumberIndexType();
  if (item && type.getProperty("length") || properties.some(({ name }) => name.startsWith("__@iterator"))) {
    const takesText = ["Iterable", "ArrayLike"].includes(type.symbol?.name);
    return [{ list: item ? shapeOf(checker, item, depth) : [] }, ...takesText ? ["string" as const] : []];
  }
  const isPublic = ({ name, valueDeclaration }: ts.Symbol): boolean =>
    !/^(__[@#]|#)/.test(name) &&
    !(valueDeclaration &&
      ts.getCombinedModifierFlags(valueDeclaration) & ts.ModifierFlags.NonPublicAccessibilityModifier);
  const fields = (depth < DEPTH ? properties.filter(isPublic) : []).map((property) => [
    property.name + (property.flags & ts.SymbolFlags.Optional ? "?" : ""),
    shapeOf(checker, checker.getTypeOfSymbol(property), depth + 1),
  ]);
  return [{ fields: Object.fromEntries(fields) }];
}

/** The keys that a parameter of options may hold; undefined for any other parameter. */
function optionsOf(
  checker: ts.TypeChecker,
  node: ts.ParameterDeclaration,
  shape: Shape,
): string[] | undefined {
  const type = checker.getNonNullableType(checker.getTypeAtLocation(node));
  const isOptions = checker.isOptionalParameter(node) || OPTIONS.test(node.type?.getText() ?? "");
  if (!isOptions || type.getStringIndexType()) return undefined;
  const keys = shape.flatMap((form) =>
    typeof form === "object" && "fields" in form ? Object.keys(form.fields) : []
  );
  return keys.length > 0 ? [...new Set(keys.map((key) => key.replace("?", "")))] : undefined;
}

function signatureOf(checker: ts.TypeChecker, signature: ts.Signature): Signature {
  const parameters = signature.parameters.map((symbol): Signature["parameters"][number] => {
    const node = symbol.valueDeclaration as ts.ParameterDeclaration, type = checker.getTypeOfSymbol(symbol);
    const rest = node.dotDotDotToken !== undefined,
      shape = shapeOf(checker, rest ? type.getNumberIndexType()! : type, 0);
    return {
      name: ts.isIdentifier(node.name) ? symbol.name : "options",
      shape,
      ...rest ? { rest } : {
        optional: checker.isOptionalParameter(node) || undefined,
        options: optionsOf(checker, node, shape),
      },
    };
  });
  return { parameters, isAsync: signature.getReturnType().symbol?.name === "Promise" || undefined };
}

/** Each exported function, by name. */
function readSignatures(entry: string): [string, Signature][] {
  const program = ts.createProgram([entry], {
    strict: true,
    noEmit: true,
    allowImportingTsExtensions: true,
    target: ts.ScriptTarget.ESNext,
    module: ts.ModuleKind.Preserve,
    types: [],
  });
  const checker = program.getTypeChecker(),
    module = checker.getSymbolAtLocation(program.getSourceFile(entry)!)!;
  return checker.getExportsOfModule(module).flatMap((symbol): [string, Signature][] => {
    const found = checker.getTypeOfSymbol(symbol).getCallSignatures();
    if (found.length > 1) {
      throw new Error(`${symbol.name} is overloaded, and only one signature can be checked.`);
    }
    return found.map((signature) => [symbol.name, signatureOf(checker, signature)]);
  }).sort(([a], [b]) => a < b ? -1 : 1);
}

/** What each generated file of lib/api should hold. */
export async function apiFiles(): Promise<Record<string, string>> {
  const values = await import("../lib/api/exports.ts");
  const signatures = readSignatures(projectPath("lib/api/exports.ts")).filter(([name]) => name in values);
  const lines = signatures.map(([name, signature]) => `"${name}": ${JSON.stringify(signature)}`);
  return {
    "lib/api/signatures.json": `{\n${lines.join(",\n")}\n}\n`,
    "lib/api/checked.ts": `// deno-fmt-ignore-file
// Written by \`deno task api\`: what exports.ts has, with each function behind its check.
import { checked } from "./check.ts";
import * as api from "./exports.ts";

export * from "./exports.ts";
${
      signatures.map(([name]) =>
        `export const ${name}: typeof api.${name} = checked("${name}", api.${name});\n`
      ).join("")
    }`,
  };
}

if (import.meta.main) {
  for (const [path, text] of Object.entries(await apiFiles())) {
    await Deno.writeTextFile(projectPath(path), text);
  }
  const { ENTRY, entrySource } = await import("./package.ts");
  await Deno.writeTextFile(ENTRY, await entrySource());
}
