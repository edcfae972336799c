/** Every export of the library, with its declaration and its documentation. Run as a program, it prints them as JSON. */
import { relative } from "node:path";
import ts from "typescript";
import { projectPath } from "../../lib/base/paths.ts";

export interface Entry {
  name: string;
  isType: boolean;
  /** The file that defines it, as a path inside the project. */
  file: string;
  /** As in a `.d.ts` file: no bodies and nothing private, but the members' comments. */
  declaration: string;
  /** In Markdown. */
  documentation: string;
}

const OPTIONS: ts.CompilerOptions = {
  target: ts.ScriptTarget.ESNext,
  module: ts.ModuleKind.Preserve,
  lib: ["lib.esnext.d.ts"],
  types: [],
  strict: true,
  allowImportingTsExtensions: true,
  declaration: true,
  emitDeclarationOnly: true,
  noCheck: true,
};

/** The symbol, what it stands for, and so on: through re-exports, and through `const f: typeof g = wrapped(g)`. */
function trailOf(symbol: ts.Symbol, checker: ts.TypeChecker): ts.Symbol[] {
  const value = symbol.valueDeclaration, type = value && ts.isVariableDeclaration(value) && value.type;
  const next = symbol.flags & ts.SymbolFlags.Alias
    ? checker.getImmediateAliasedSymbol(symbol)
    : type && ts.isTypeQueryNode(type) && checker.getSymbolAtLocation(type.exprName);
  return [symbol, ...next ? trailOf(next, checker) : []];
}

function namesOf(statement: ts.Statement): (string | undefined)[] {
  const declared = ts.isVariableStatement(statement) ? statement.declarationList.declarations : [statement];
  return declared.map((each) => ts.getNameOfDeclaration(each as ts.Declaration)?.getText());
}

/** Our comment on a package's function stands over the statement that exports it. */
function commentedNode(node: ts.Declaration): ts.Node {
  if (!ts.isExportSpecifier(node)) return node;
  const statement = node.parent.parent;
  return /^"[^.]/.test(statement.moduleSpecifier?.getText() ?? "") ? statement : node;
}

function documentationOf({ declarations = [] }: ts.Symbol): string | undefined {
  const comment = declarations.map(commentedNode).flatMap((node) => ts.getJSDocCommentsAndTags(node)).find(
    ts.isJSDoc,
  );
  return comment?.getText().slice(3, -2).replace(/^ *\* ?/gm, "").trim();
}

/** Reading every package's types would take most of the time, so a package is read only if we export from it. */
function programOf(module: string): ts.Program {
  const host = ts.createCompilerHost(OPTIONS);
  host.resolveModuleNameLiterals = (names, file) =>
    names.map(({ text, parent }) =>
      text.startsWith(".") || (parent && ts.isExportDeclaration(parent))
        ? ts.resolveModuleName(text, file, OPTIONS, host)
        : { resolvedModule: undefined }
    );
  return ts.createProgram([module], OPTIONS, host);
}

/** `module` is a path. */
export function entriesOf(module: string = projectPath("lib/mod.ts")): Entry[] {
  const program = programOf(module), checker = program.getTypeChecker();
  const emitted = new Map<ts.SourceFile, ts.SourceFile>();
  const declarationsIn = (file: ts.SourceFile): ts.SourceFile => {
    let text = file.text;
    program.emit(file, (_, declarations) => text = declarations, undefined, true);
    return ts.createSourceFile("declarations.d.ts", text, ts.ScriptTarget.ESNext, true);
  };

  return checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(module)!)!).map(
    (symbol) => {
      const trail = trailOf(symbol, checker), defined = trail.at(-1)!;
      const files = trail.map((step) => step.declarations![0]!.getSourceFile());
      const declaration = emitted.getOrInsertComputed(files.at(-1)!, declarationsIn).statements
        .filter((statement) => namesOf(statement).includes(defined.name))
        .map((statement) =>
          statement.getText().replace(/^(export |declare )+/, "").replace(defined.name, () => symbol.name)
            .replace(/^ +(#private|private .*);\n/gm, "").replace(
              /^( {4})+/gm,
              (indent) => indent.slice(indent.length / 2),
            )
        );
      return {
        name: symbol.name,
        isType: !(defined.flags & ts.SymbolFlags.Value),
        file: relative(
          projectPath(),
          files.findLast((file) => !file.isDeclarationFile)!.fileName,
        ),
        declaration: declaration.join("\n"),
        documentation: trail.map(documentationOf).findLast(Boolean) ?? "",
      };
    },
  );
}

if (import.meta.main) console.log(JSON.stringify(entriesOf()));
