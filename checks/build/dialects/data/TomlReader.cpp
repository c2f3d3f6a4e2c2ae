#include "checks/build/dialects/Readers.h"
#include "checks/build/dialects/script/ScriptExpressions.h"
#include "checks/build/eval/Prefilter.h"
#include "checks/build/ir/OneOf.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace cudamigrate::build {

namespace {
class TomlReader final : ScriptExpressions {
public:
  explicit TomlReader(const Value &Source)
      : ScriptExpressions(Source, ScriptSyntax::Toml) {
    const SourceFile *File = Source.origin().File;
    IsPixi =
        File &&
        llvm::sys::path::filename(File->path()).equals_insensitive("pixi.toml");
  }

  Program read() {
    Node Tables, Body;
    std::string Table;
    auto EndTable = [&] {
      Tables.add(node(Op::Scope, std::exchange(Body, Node())).named(Table));
    };
    for (; !isDone(); skipLine()) {
      if (accept("[")) {
        EndTable();
        accept("[");
        Table = key();
        continue;
      }
      Node Name = literalAt(token().Begin, token().Finish);
      std::string Key = key();
      if (!accept("="))
        continue;
      if (hasPackagesAsKeys(Table) && !staysSetting(Table + "." + Key))
        Body.add(requirements(Table, requirementOn(std::move(Name))));
      else
        Body.add(entry(Table + "." + Key, expression()));
    }
    EndTable();
    return finish(std::move(Tables));
  }

private:
  std::string key() {
    std::string Dotted;
    for (; !endsLine() && !isOneOf(word(), {"=", "]"}); ++Next)
      Dotted += Text.slice(token().Begin, token().Finish);
    return Dotted;
  }

  /// The keys that the packaging standards and the common tools define.
  static bool holdsRequirements(StringRef Key) {
    return isOneOf(Key, {"dependencies", "optional-dependencies",
                         "dependency-groups", "dev-dependencies",
                         "constraint-dependencies", "override-dependencies",
                         "extra-dependencies", "extra-build-dependencies",
                         "pypi-dependencies", "build-dependencies",
                         "host-dependencies", "run-dependencies", "requires",
                         "requires-dist", "requires-extra", "test-requires"});
  }

  /// As Poetry, Pixi and Pipenv list them.
  static bool hasPackagesAsKeys(StringRef Table) {
    StringRef Last = Table.substr(Table.rfind('.') + 1);
    return isOneOf(Table, {"packages", "dev-packages"}) ||
           isOneOf(Last, {"dependencies", "dev-dependencies",
                          "pypi-dependencies", "build-dependencies",
                          "host-dependencies", "run-dependencies"});
  }

  bool isOfKnownTool(StringRef Path) const {
    auto [Top, Rest] = Path.split('.');
    return IsPixi || isOfPackageSchema(Path) ||
           isOneOf(Top, {"build-system", "dependency-groups", "packages",
                         "dev-packages"}) ||
           (Top == "tool" &&
            isOneOf(Rest.split('.').first,
                    {"uv", "pdm", "cibuildwheel", "scikit-build"}));
  }

  /// That an unknown tool's table seems to list packages hides no setting.
  bool staysSetting(StringRef Path) const {
    StringRef Key = Path.rsplit('.').second;
    return (catalog::findBuildName(Key) || namesList(Key)) &&
           !isOfKnownTool(Path);
  }

  /// \p Listed as packages, which is a guess in the table of an unknown tool.
  Node requirements(StringRef Path, Node Listed) const {
    Node Body = node(Op::Requirement, std::move(Listed));
    if (isOfKnownTool(Path))
      return Body;
    return byGuess(describeGuess(Path, Convention::BorrowedKey),
                   std::move(Body));
  }

  /// Joins \p Name to the extras and the versions that follow its '='.
  Node requirementOn(Node Name) {
    Node Extras = text(""), Versions = text("");
    size_t First = Next;
    // Several constraints in a list are left open.
    if (word() != "[")
      skipToken();
    size_t End = std::exchange(Next, First);
    for (StringRef Key = "version"; Next < End; ++Next) {
      if (word(1) == "=")
        Key = word();
      if (token().Is != ScriptToken::String)
        continue;
      Node Held = literalAt(token().Begin, token().Finish);
      if (Key == "version" && Held.spelling() != "*")
        Versions = node(Op::Concat, text(" "), std::move(Held));
      else if (Key == "extras")
        Extras = node(Op::Concat, text("["), std::move(Held), text("]"));
    }
    return node(Op::Concat, std::move(Name), std::move(Extras),
                std::move(Versions));
  }

  /// Whether pyproject.toml or pixi.toml defines the table of \p Path.
  bool isOfPackageSchema(StringRef Path) const {
    if (Path.consume_front("tool."))
      return isOneOf(Path.split('.').first,
                     {"poetry", "pixi", "flit", "hatch", "tox"});
    StringRef Top = Path.split('.').first;
    return Top == "project" || (IsPixi && isOneOf(Top, {"package", "workspace",
                                                        "tasks", "feature"}));
  }

  /// Whether \p Path is in the table of one package that Poetry installs.
  static bool isInPoetryDependency(StringRef Path) {
    if (!Path.consume_front("tool.poetry."))
      return false;
    if (Path.consume_front("group."))
      Path = Path.split('.').second;
    return Path.starts_with("dependencies.") ||
           Path.starts_with("dev-dependencies.");
  }

  Node entry(StringRef Path, Node Held) const {
    if (StringRef Last = Path.rsplit('.').second; Last == "description")
      return isOfPackageSchema(Path)
                 ? Node()
                 : despiteGuess(describeGuess(Last, Convention::Label),
                                node(Op::Setting, text(Last), std::move(Held)));
    if (isInPoetryDependency(Path))
      return Node();
    if (llvm::any_of(llvm::split(Path, '.'), holdsRequirements) &&
        !staysSetting(Path))
      return node(Op::Scope, requirements(Path, std::move(Held))).named(Path);
    auto [Table, Key] = Path.rsplit('.');
    Node Setting = node(Op::Setting, text(Key), Held);
    if (Path.ends_with(".cmake.args"))
      return forCMake(Path, std::move(Held));
    if (!Table.ends_with(".cmake.define") || catalog::findBuildName(Key))
      return Setting;
    return node(Op::Block, std::move(Setting),
                forCMake(Path, node(Op::Concat, text("-D" + Key + "="),
                                    std::move(Held))));
  }

  /// What scikit-build passes to CMake. In another table that is a guess.
  static Node forCMake(StringRef Path, Node Arguments) {
    Node Setting = node(Op::Setting, text("CMAKE_ARGS"), std::move(Arguments));
    if (Path.starts_with("tool.scikit-build."))
      return Setting;
    return byGuess(describeGuess(Path, Convention::ForCMake),
                   std::move(Setting));
  }

  bool IsPixi = false;
};
} // namespace

Program readToml(const Value &Source) { return TomlReader(Source).read(); }

} // namespace cudamigrate::build
