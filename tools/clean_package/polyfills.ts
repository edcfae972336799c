/**
 * `lib` uses all of today's JavaScript, and Node 20 has that of 2023. esbuild rewrites newer syntax; this rewrites
 * the use of newer functions, so that `map.getOrInsert(key, 0)` becomes `getOrInsert(map, key, 0)` from core-js-pure.
 * That leaves the built-in classes of a program that imports us as they were.
 */
import type { Plugin } from "esbuild";
import ts from "typescript";

/** The files in which TypeScript declares what came after 2023. */
const TOO_NEW = /\/lib\.(es202[4-9]|esnext)[\w.]*\.d\.ts$/;

const kebabCase = (name: string): string => name.replace(/(?<=[a-z])(?=[A-Z])/g, "-").toLowerCase();

/** The module of core-js-pure that stands in for a property, if that is too new. Only types can tell an iterator's `map` from an array's. */
function standInFor(
  checker: ts.TypeChecker,
  { name }: ts.PropertyAccessExpression,
): { module: string; isStatic: boolean } | undefined {
  const declarations = checker.getSymbolAtLocation(name)?.declarations ?? [];
  if (!declarations[0] || !declarations.every((found) => TOO_NEW.test(found.getSourceFile().fileName))) {
    return;
  }
  // Such as `Map`, `MapConstructor`, `ReadonlySet` or `IteratorObject`.
  const owner = (declarations[0].parent as ts.InterfaceDeclaration).name.text;
  const builtIn = owner.replace(/^Readonly|Constructor$|(?<=Iterator)Object$/g, "");
  return {
    module: `core-js-pure/actual/${kebabCase(builtIn)}/${kebabCase(name.text)}`,
    isStatic: /Constructor$|^Math$/.test(owner),
  };
}

/** A file's text, with stand-ins for what is too new. */
function withStandIns(checker: ts.TypeChecker, file: ts.SourceFile): string {
  const imports = new Map<string, string>();
  const nameOf = (module: string): ts.Identifier =>
    ts.factory.createIdentifier(imports.getOrInsert(module, `standIn${imports.size}`));

  const visit = (node: ts.Node): ts.Node => {
    const call = ts.isCallExpression(node) ? node : undefined, access = call?.expression ?? node;
    const standIn = ts.isPropertyAccessExpression(access) && standInFor(checker, access);
    if (!standIn || call && standIn.isStatic) return ts.visitEachChild(node, visit, undefined);
    if (standIn.isStatic) return nameOf(standIn.module);
    if (!call || ts.isOptionalChain(call)) {
      throw new Error(`${access.getText()} is too new for Node 20, and has a stand-in only as a plain call.`);
    }
    const given = [access.expression, ...call.arguments].map((part) => visit(part) as ts.Expression);
    return ts.factory.createCallExpression(nameOf(standIn.module), undefined, given);
  };
  const code = ts.createPrinter().printFile(visit(file) as ts.SourceFile);
  return [...imports].map(([module, name]) => `import ${name} from "${module}.js";\n`).join("") + code;
}

/** These files and all that they import, as TypeScript sees them. */
export function programOf(entries: readonly string[]): ts.Program {
  return ts.createProgram(entries, {
    target: ts.ScriptTarget.ESNext,
    module: ts.ModuleKind.Preserve,
    allowImportingTsExtensions: true,
    declaration: true,
    emitDeclarationOnly: true,
    resolveJsonModule: false,
    types: [],
  });
}

/** Does this to each file of `program` that esbuild loads. A function that core-js-pure lacks fails the build. */
export function polyfills(program: ts.Program): Plugin {
  return {
    name: "polyfills",
    setup(build): void {
      build.onLoad({ filter: /\.ts$/ }, ({ path }) => ({
        contents: withStandIns(program.getTypeChecker(), program.getSourceFile(path)!),
        loader: "ts",
      }));
    },
  };
}
