#include "checks/rewrite/VersionGuards.h"
#include "checks/catalog/Rewrites.h"
#include "checks/rewrite/Conditions.h"
#include "checks/rewrite/CudaLiveness.h"
#include "checks/rewrite/Dependents.h"
#include "checks/rewrite/IncludeLines.h"
#include "checks/rewrite/Lines.h"
#include "checks/rewrite/Macros.h"
#include "checks/rewrite/Occurrences.h"
#include "checks/rewrite/OtherBuilds.h"
#include "checks/rewrite/Statements.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

namespace cudamigrate::rewrite {

VersionTest VersionTest::of(StringRef Library, Release Since) {
  if (auto Own = catalog::guardMacro(Library)) {
    auto New = catalog::versionMacro(Own->Name, Since);
    auto Old = catalog::versionMacro(Own->Name, catalog::releaseBefore(Since));
    // The last two digits of a long version number its patches.
    if (New && Old && *New > *Old)
      return {Own->Name, Own->Header,
              *New / 100 > *Old / 100 ? *New / 100 * 100 : *New};
  }
  catalog::GuardMacro Runtime = *catalog::guardMacro("runtime");
  return {Runtime.Name, Runtime.Header, Since.versionMacro()};
}

VersionTest VersionTest::ofRemoval(const SourceUnit &Unit, const Use &Used) {
  return of(Used.Symbol.Library, Used.Symbol.Life.at(Unit.options().To).Since);
}

std::string VersionTest::isNew() const {
  return (Macro + " >= " + Twine(Value)).str();
}

std::string VersionTest::isOld() const {
  return (Macro + " < " + Twine(Value)).str();
}

std::string VersionTest::isDefinedAndNew() const {
  return ("defined(" + Macro + ") && " + isNew()).str();
}

/// Whether the unit includes a header that the build makes of a template which
/// defines \p Macro.
static bool getsFromTemplate(const SourceUnit &Unit, StringRef Macro) {
  cxx::SourceIndex &Index = Unit.index();
  return anyOccurrence(
      Index, Macro, [&](const TokenStream &Tokens, TokenIndex At) {
        StringRef Made = llvm::sys::path::filename(Tokens.file().path());
        if (!Made.consume_back(".in") || !Tokens[At].InDirective ||
            !Tokens.text(At - 1).ends_with("define"))
          return false;
        // A fallback leaves the toolkit's value alone.
        if (llvm::any_of(
                Conditions::at(Tokens, At).beyond({}),
                [&](StringRef Arm) { return cxx::containsWord(Arm, Macro); }))
          return false;
        return llvm::any_of(
            filesCompiledWith(Unit), [&](const SourceFile *File) {
              const TokenStream &Lines = Index.directives(*File);
              return llvm::any_of(
                  Lines.directives(), [&](const cxx::Directive &Line) {
                    auto Included = Lines.includedName(Line);
                    return Included &&
                           llvm::sys::path::filename(Included->Name) == Made;
                  });
            });
      });
}

std::string confinedToToolkit(Patch &Edits, StringRef Condition) {
  const SourceUnit &Unit = Edits.unit();
  bool IsImitated = false;
  for (StringRef Word : llvm::split(Condition, ' ')) {
    if (!catalog::versionMacro(Word, Unit.options().To))
      continue;
    bool IsTaken = getsFromTemplate(Unit, Word);
    for (cxx::MacroDefinition Own : allDefinitionsOf(Unit.index(), Word)) {
      IsImitated = true;
      IsTaken |=
          Conditions::at(*Own.Tokens, Own.Line->Tokens.Begin).areNone() &&
          isLiveWithCuda(Unit.index(), *Own.Tokens, Own.Line->Tokens.Begin) &&
          llvm::is_contained(filesCompiledWith(Unit), &Own.Tokens->file());
    }
    if (IsTaken)
      Edits.refuse(byHand("the project defines '" + Word +
                          "' itself, so no guard can test it; rename that "
                          "macro, and fix again"));
  }
  return IsImitated ? unlessOtherPlatform(Condition) : Condition.str();
}

void includeVersionHeader(Patch &Edits, const VersionTest &Test) {
  const SourceUnit &Unit = Edits.unit();
  auto Own = catalog::guardMacro(Edits.library());
  bool IsRuntime = Test.Macro == catalog::guardMacro("runtime")->Name;
  // A header's includer has brought in the library, and its version with it.
  bool ComesWithLibrary =
      Own && Own->Name == Test.Macro &&
      (Unit.file().language() == Language::Header || Test.Header.contains('/'));
  if (!ComesWithLibrary && !(IsRuntime && Unit.isAlwaysCuda()) &&
      !Unit.includes(Test.Header) && !mayBeImitated(Unit, Edits.toolkitName()))
    include(Edits, Test.Header);
}

/// The condition for the new path at the site of \p Edits.
static std::string conditionFor(Patch &Edits, const VersionTest &Test) {
  std::string Confined = confinedToToolkit(Edits, Test.isDefinedAndNew());
  return mayBeImitated(Edits.unit(), Edits.toolkitName()) ? Confined
                                                          : Test.isNew();
}

/// What a guard repeats: the statement, or where macros without a semicolon
/// hide its ends, the outermost call. Empty if there is neither.
static TokenRange repeatedCode(const TokenStream &Tokens, TokenIndex Site) {
  if (auto Around = statementAround(Tokens, Site))
    return Around->IsCondition ? TokenRange{} : Around->Tokens;
  return outermostCall(Tokens, Site);
}

bool canGuardStatement(const TokenStream &Tokens, TokenIndex Site) {
  TokenRange Range = repeatedCode(Tokens, Site);
  return !Range.empty() && allowsDirective(Tokens, Range.Begin) &&
         !holdsDirective(Tokens, Range) && startsLine(Tokens, Range.Begin) &&
         endsLine(Tokens, Range.last());
}

bool prefersGuard(const SourceUnit &Unit, const Use &Used) {
  if (!canGuardStatement(Unit.tokens(), Used.Name))
    return false;
  TokenRange Range = repeatedCode(Unit.tokens(), Used.Name);
  unsigned SameName = 0, SameStatement = 0;
  for (const Use &Other : Unit.uses()) {
    SameName += Other.Symbol.Name == Used.Symbol.Name;
    SameStatement += Range.contains(Other.Name);
  }
  return SameName <= MaxGuardsPerName && SameStatement == 1;
}

void guardStatement(Patch &Edits, StringRef Condition) {
  const TokenStream &Tokens = Edits.unit().tokens();
  const SourceFile &File = Tokens.file();
  ByteRange Lines = Tokens.bytes(repeatedCode(Tokens, Edits.site()));
  Lines = {File.lineAround(Lines.Begin).Begin,
           File.lineAround(Lines.End - 1).End};
  std::string New = Edits.takeEdited(Lines);
  StringRef Break = File.lineEnding();
  Edits.add({File.path().str(), Lines,
             ("#if " + Condition + Break + New + Break + "#else" + Break +
              File.text(Lines) + Break + "#endif")
                 .str()});
}

void guardStatement(Patch &Edits, const VersionTest &Test) {
  guardStatement(Edits, conditionFor(Edits, Test));
  includeVersionHeader(Edits, Test);
}

/// Whether the comment before the label at \p Label keeps GCC from warning that
/// the statements above fall into it. A directive must not come between the
/// two.
static bool hasFallthroughComment(const TokenStream &Tokens, TokenIndex Label) {
  static const llvm::Regex Marker("falls?[ \t-]*thr(ough|u)",
                                  llvm::Regex::IgnoreCase);
  return Label > 0 && Label < Tokens.size() &&
         !Tokens.is(Label - 1, tok::colon) &&
         Marker.match(Tokens.file().text(
             {Tokens[Label - 1].Range.End, Tokens[Label].Range.Begin}));
}

void keepForOldReleases(Patch &Edits, TokenRange Range,
                        const VersionTest &Test) {
  const TokenStream &Tokens = Edits.unit().tokens();
  const SourceFile &File = Tokens.file();
  ByteRange Bytes = Tokens.bytes(Range);
  StringRef Indent = File.indentationAt(Bytes.Begin);
  std::string Condition = conditionFor(Edits, Test);
  Condition = Condition == Test.isNew() ? Test.isOld() : "!(" + Condition + ")";
  std::string Open = "#if " + Condition + "\n", Close = "\n#endif";
  std::string Comment = (Indent + "/* fall through */").str();
  bool IsFallenInto = hasFallthroughComment(Tokens, Range.Begin);
  if (IsFallenInto)
    Open += Comment + "\n";
  if ((IsFallenInto || hasFallthroughComment(Tokens, Range.End)) &&
      llvm::is_contained({"case", "default"}, Tokens.text(Range.End)))
    Close += "\n" + Comment;
  if (startsLine(Tokens, Range.Begin)) {
    Edits.insert(File.lineAround(Bytes.Begin).Begin, Open);
  } else {
    unsigned Blanks = File.text().take_front(Bytes.Begin).rtrim(" \t").size();
    Edits.replace(ByteRange{Blanks, Bytes.Begin}, "\n" + Open + Indent);
  }
  if (endsLine(Tokens, Range.last())) {
    Edits.insert(File.lineAround(Bytes.End - 1).End, Close);
  } else {
    unsigned Next = File.text().find_first_not_of(" \t", Bytes.End);
    Edits.replace(ByteRange{Bytes.End, Next}, Close + "\n" + Indent);
  }
  // As one edit, so that another guard cannot share just one of its ends.
  Edits.joinAll();
  includeVersionHeader(Edits, Test);
}

} // namespace cudamigrate::rewrite
