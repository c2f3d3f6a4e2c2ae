#include "checks/catalog/Rules.h"
#include "checks/cxx/OtherTexts.h"
#include "checks/rewrite/CompatHeader.h"
#include "checks/rewrite/Conditions.h"
#include "checks/rewrite/CudaLiveness.h"
#include "checks/rewrite/Dependents.h"
#include "checks/rewrite/Helpers.h"
#include "checks/rewrite/IncludeLines.h"
#include "checks/rewrite/Languages.h"
#include "checks/rewrite/Lines.h"
#include "checks/rewrite/Macros.h"
#include "checks/rewrite/NvtxSafety.h"
#include "checks/rewrite/Recipes.h"
#include "checks/rewrite/VersionGuards.h"
#include "llvm/ADT/SetVector.h"

namespace cudamigrate::rewrite {

using SwapKind = catalog::HeaderSwap::Kind;

/// Whether a build may ask for the warnings of ISO C, by either spelling.
static bool mayBePedantic(cxx::SourceIndex &Index) {
  return !cxx::otherTextsWith(Index, "pedantic").empty() ||
         !cxx::otherTextsWith(Index, "Wpedantic").empty();
}

/// Names \p New instead, for the compilers that it suits.
static Edit renamed(cxx::SourceIndex &Index, const TokenStream &Tokens,
                    const cxx::Directive &Include, StringRef New) {
  const SourceFile &File = Tokens.file();
  cxx::IncludedName Old = *Tokens.includedName(Include);
  SwapKind How = catalog::findHeaderSwap(Old.Name)->How;
  if (How == SwapKind::NvccOnly && !SourceUnit(Index, File).isAlwaysCuda())
    return replaceText(File, Tokens.bytes(Include.Tokens),
                       "#ifdef __CUDACC__\n#include <" + New + ">\n#endif");
  if (How != SwapKind::Together || !isCompiledAsC(Index, File))
    return replaceText(File, Old.Range, New);
  std::string Line = ("#include <" + New + ">").str();
  // NVTX 3 casts the result of dlsym() to a function, which ISO C forbids.
  bool SilencesPedantic = mayBePedantic(Index);
  if (SilencesPedantic)
    Line = "#ifdef __GNUC__\n#pragma GCC diagnostic push\n"
           "#pragma GCC diagnostic ignored \"-Wpedantic\"\n#endif\n" +
           Line + "\n#ifdef __GNUC__\n#pragma GCC diagnostic pop\n#endif";
  // The NVTX 3 of a toolkit that still has NVTX 2 does not compile as ISO C.
  if (catalog::findHeader(Old.Name)->Life.usableIn(Index.options().From))
    return replaceText(File, Tokens.bytes(Include.Tokens),
                       "#if defined(__STRICT_ANSI__) && !defined(_GNU_SOURCE) "
                       "&& __has_include(<" +
                           Old.Name + ">)\n" + Tokens.text(Include.Tokens) +
                           "\n#else\n" + Line + "\n#endif");
  if (SilencesPedantic)
    return replaceText(File, Tokens.bytes(Include.Tokens), Line);
  return replaceText(File, Old.Range, New);
}

/// The conditional around \p Include, if all that it does is choose between
/// that line and one for \p New, and it has no comment.
static std::optional<ByteRange> choiceOfHeaders(const TokenStream &Tokens,
                                                const cxx::Directive &Include,
                                                StringRef New) {
  ArrayRef<cxx::Directive> All = Tokens.directives();
  size_t Own = llvm::find_if(All,
                             [&](const cxx::Directive &Each) {
                               return Each.Tokens.Begin == Include.Tokens.Begin;
                             }) -
               All.begin();
  size_t Above = Own > 0 && All[Own - 1].opensConditional() ? 1 : 3;
  if (Own < Above || Own - Above + 5 > All.size())
    return std::nullopt;
  ArrayRef<cxx::Directive> Lines = All.slice(Own - Above, 5);
  auto Other = Tokens.includedName(Lines[4 - Above]);
  if (!Lines[0].opensConditional() ||
      Lines[2].Kind != cxx::DirectiveKind::Else ||
      Lines[4].Kind != cxx::DirectiveKind::Endif || !Other ||
      Other->Name != New)
    return std::nullopt;
  const SourceFile &File = Tokens.file();
  unsigned First = File.position(Tokens.bytes(Lines[0].Tokens).Begin).Line;
  for (auto [Number, Line] : llvm::enumerate(Lines))
    if (File.text(File.lineRange(First + Number)).trim() !=
        Tokens.text(Line.Tokens))
      return std::nullopt;
  return Tokens.bytes({Lines[0].Tokens.Begin, Lines[4].Tokens.End});
}

/// Names the new header, or deletes the line if an earlier one brings it in.
static void swap(Patch &Edits, const TokenStream &Tokens,
                 const cxx::Directive &Include, StringRef New) {
  const SourceFile &File = Tokens.file();
  ByteRange Name = Tokens.includedName(Include)->Range;
  ByteRange Line = File.lineAround(Name.Begin);
  const cxx::Directive *Earlier = includeBefore(
      Tokens, Include.Tokens.Begin, [&](const cxx::IncludedName &Each) {
        auto Swap = catalog::findHeaderSwap(Each.Name);
        return (Swap ? Swap->Replacement : Each.Name) == New;
      });
  if (!Earlier || File.text(Line).trim() != Tokens.text(Include.Tokens)) {
    Edit Renamed = renamed(Edits.unit().index(), Tokens, Include, New);
    // Both arms would be the same. A probe's own edit would overlap this one.
    if (auto Choice = choiceOfHeaders(Tokens, Include, New);
        Choice && Renamed.Range == Name &&
        !File.text(*Choice).contains("__has_include"))
      Renamed = replaceText(File, *Choice, "#include <" + New + ">");
    return Edits.addOnce(Renamed);
  }
  // With the line ending before it, as the last line may have none.
  Line.Begin = File.lineRange(File.position(Line.Begin).Line - 1).End;
  Edits.addOnce(replaceText(File, Line, ""));
  if (Tokens.includedName(*Earlier)->Name != New)
    swap(Edits, Tokens, *Earlier, New);
}

/// Makes \p Line ask for the new header where it asks whether the old one
/// exists, so that new toolkits give the answer that old ones did.
static void swapProbes(Patch &Edits, const TokenStream &Lines,
                       const cxx::Directive &Line) {
  ByteRange Whole = Lines.bytes(Line.Tokens);
  StringRef Text = Lines.file().text(Whole);
  for (size_t At = Text.find("__has_include"); At != StringRef::npos;
       At = Text.find("__has_include", At + 1)) {
    StringRef Rest = Text.substr(At).split('(').second.ltrim(" <\"");
    StringRef Name = Rest.take_front(Rest.find_first_of(">\""));
    auto Swap = catalog::findHeaderSwap(Name);
    unsigned Begin = Whole.End - Rest.size();
    if (Swap && Swap->How == SwapKind::Together &&
        catalog::findHeader(Name)->Life.usableIn(Edits.unit().options().From))
      Edits.addOnce(replaceText(
          Lines.file(), {Begin, Begin + static_cast<unsigned>(Name.size())},
          Swap->Replacement));
  }
}

/// The old headers and the new ones cannot meet in a unit, so every file that
/// can share one changes at once.
static void swapInAllUnits(Patch &Edits) {
  cxx::SourceIndex &Index = Edits.unit().index();
  llvm::SetVector<const SourceFile *> Changing;
  Changing.insert(&Edits.unit().file());
  llvm::SetVector<const SourceFile *> Seen;
  for (size_t Done = 0; Done < Changing.size(); ++Done) {
    for (const SourceFile *File :
         filesCompiledWith(SourceUnit(Index, *Changing[Done]))) {
      if (!Seen.insert(File))
        continue;
      SourceUnit Unit(Index, *File);
      const TokenStream &Lines = Index.directives(*File);
      bool KeepsOld = false;
      for (const cxx::Directive &Line : Lines.directives()) {
        // What renamed() keeps for ISO C stays.
        if (Line.opensConditional() || Line.endsArm())
          KeepsOld = Lines.hasWord(Line.operands(), "__STRICT_ANSI__");
        if (!KeepsOld && (Line.Kind == cxx::DirectiveKind::If ||
                          Line.Kind == cxx::DirectiveKind::Elif))
          swapProbes(Edits, Lines, Line);
        auto Included = Lines.includedName(Line);
        auto Swap =
            Included ? catalog::findHeaderSwap(Included->Name) : std::nullopt;
        if (!Swap || Swap->How != SwapKind::Together ||
            Index.included(Lines, Line))
          continue;
        TokenIndex At = Unit.tokens().tokenAt(Included->Range.Begin);
        if (isLiveWithCuda(Unit, Index.options().To, At) ||
            (!KeepsOld && isLiveWithCuda(Unit, Index.options().From, At))) {
          swap(Edits, Lines, Line, Swap->Replacement);
          Changing.insert(File);
        }
      }
    }
  }
  for (const SourceFile *File : Seen)
    vetForNvtx3(Edits, *File);
}

/// The headers that the units of the file got through the old one, and that
/// they would lack with the new one.
static std::string lostIncludes(const SourceUnit &Unit) {
  bool UsesCub = false, UsesStreams = false;
  for (const SourceFile *File : filesCompiledWith(Unit)) {
    UsesStreams |=
        !isCompatHeader(*File) &&
        llvm::any_of(catalog::ruleNames("stream-name"), [&](StringRef Name) {
          return Unit.index().hasWord(*File, Name);
        });
    if (!Unit.index().hasWord(*File, "cub") || isCompatHeader(*File))
      continue;
    const TokenStream &Tokens = Unit.index().tokens(*File);
    for (TokenIndex At = 0; At < Tokens.size(); ++At) {
      if (Tokens.text(At) != "cub")
        continue;
      UsesCub |= Tokens.text(At - 1) == "namespace" ||
                 (Tokens.is(At + 1, tok::coloncolon) &&
                  !findHelper(("cub::" + Tokens.text(At + 2)).str(),
                              Unit.options().From));
    }
  }
  std::string Lines;
  // Only nvcc can compile all of CUB.
  if (UsesCub && !Unit.includes("cub/cub.cuh"))
    Lines += Unit.isAlwaysCuda() ? "#include <cub/cub.cuh>\n"
                                 : "#include <cub/util_type.cuh>\n";
  if (UsesStreams && !Unit.includes("iostream"))
    Lines += "#include <iostream>\n";
  return Lines;
}

/// Whether a condition in the units of the file tests a macro that \p Library
/// has lost, and so silently goes the other way once the include compiles.
static bool testsLostMacro(const SourceUnit &Unit, StringRef Library) {
  const Options &Opts = Unit.options();
  return anyCompiledWith(
      Unit, "tests a lost macro of " + Library, [&](const SourceFile &File) {
        const TokenStream &Lines = Unit.index().directives(File);
        for (const cxx::Directive &Line : Lines.directives())
          if (Line.opensConditional() || Line.endsArm())
            for (TokenIndex At = Line.Tokens.Begin; At < Line.Tokens.End; ++At)
              if (auto Known = catalog::findSymbol(Lines.text(At));
                  Known && Known->Library == Library &&
                  Known->Life.usableIn(Opts.From) &&
                  !Known->Life.usableIn(Opts.To))
                return !isCompatHeader(File);
        return false;
      });
}

/// The new header lacks names of the old one, which old releases thus keep.
static void swapUnderGuard(Patch &Edits, const cxx::Directive &Include,
                           const catalog::Header &Old, StringRef New) {
  const TokenStream &Tokens = Edits.unit().tokens();
  const SourceFile &File = Tokens.file();
  auto Test = VersionTest::of(Old.Library,
                              Old.Life.at(Edits.unit().options().To).Since);
  if (testsLostMacro(Edits.unit(), Old.Library))
    Edits.review("a condition tests a macro that new toolkits lack");
  bool KnowsVersion = includeBefore(
      Tokens, Include.Tokens.Begin, [&](const cxx::IncludedName &Earlier) {
        auto Known = catalog::findHeader(Earlier.Name);
        return Known && Known->Library == Old.Library;
      });
  ByteRange Line = File.lineAround(Tokens.bytes(Include.Tokens).Begin);
  Edits.replace(Line,
                (KnowsVersion ? "" : "#include <" + Test.Header.str() + ">\n") +
                    "#if " + Test.isNew() + "\n#include <" + New + ">\n" +
                    (Old.Library == "CUB" ? lostIncludes(Edits.unit()) : "") +
                    "#else\n" + File.text(Line) + "\n#endif");
}

Outcome swapInclude(const SourceUnit &Unit, const cxx::Directive &Include) {
  const TokenStream &Tokens = Unit.tokens();
  auto Old = Tokens.includedName(Include);
  auto Swap = Old ? catalog::findHeaderSwap(Old->Name) : std::nullopt;
  if (!Swap)
    return byHand("no header takes its place; port what the file uses from "
                  "it, then delete the #include");

  Patch Edits(Unit, Include.Tokens.Begin);
  catalog::Header Known = *catalog::findHeader(Old->Name);
  if (Swap->How == SwapKind::Together) {
    swapInAllUnits(Edits);
  } else if (Swap->How == SwapKind::NvccOnly ||
             !Known.Life.usableIn(Unit.options().From)) {
    swap(Edits, Tokens, Include, Swap->Replacement);
  } else if (startsLine(Tokens, Include.Tokens.Begin) &&
             endsLine(Tokens, Include.Tokens.last())) {
    swapUnderGuard(Edits, Include, Known, Swap->Replacement);
  } else {
    return byHand("a comment runs on from its line; give the #include a line "
                  "of its own, and fix again");
  }
  return Edits.finish("include <" + Swap->Replacement + ">");
}

} // namespace cudamigrate::rewrite
