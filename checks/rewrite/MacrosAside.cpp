#include "checks/rewrite/MacrosAside.h"
#include "checks/rewrite/Lines.h"
#include "checks/rewrite/MacroShields.h"
#include "checks/rewrite/Patch.h"

namespace cudamigrate::rewrite {

/// The lines of \p Line and of the toolkit's includes that adjoin it. Which of
/// them is the first to bring a header in depends on the release.
static TokenRange runOfIncludes(const TokenStream &Tokens,
                                const cxx::Directive *Line) {
  auto Adjoins = [&](const cxx::Directive *Earlier, const cxx::Directive *New) {
    auto Included = Tokens.includedName(*New);
    return Included && catalog::findHeader(Included->Name) &&
           Earlier->Tokens.End == Earlier[1].Tokens.Begin;
  };
  const cxx::Directive *First = Line, *Last = Line;
  while (First != Tokens.directives().begin() && Adjoins(First - 1, First - 1))
    --First;
  while (Last + 1 != Tokens.directives().end() && Adjoins(Last, Last + 1))
    ++Last;
  return {First->Tokens.Begin, Last->Tokens.End};
}

static Outcome setMacroAside(const SourceUnit &Unit, TokenIndex Name,
                             ArrayRef<cxx::ExternalInclude> Includes) {
  StringRef Macro = Unit.tokens().text(Name);
  Patch Edits(Unit, Name);
  for (const auto &[File, Included] : Includes) {
    const TokenStream &Tokens = Unit.index().tokens(*File);
    TokenRange Run = runOfIncludes(
        Tokens, Tokens.directiveAround(Tokens.tokenAt(Included.Range.Begin)));
    if (!startsLine(Tokens, Run.Begin) || !endsLine(Tokens, Run.last()))
      return byHand("rename the macro, or define it after that #include");
    ByteRange Bytes = Tokens.bytes(Run);
    Edits.addOnce(insertText(*File, File->lineAround(Bytes.Begin).Begin,
                             setAside(Macro)));
    Edits.addOnce(insertText(*File, File->lineAround(Bytes.End - 1).End,
                             bringBack(Macro)));
  }
  Edits.review("those headers no longer see the macro");
  return Edits.finish("set the macro aside around the toolkit's headers");
}

void repairMacroClash(const SourceUnit &Unit, TokenIndex Name,
                      ArrayRef<cxx::ExternalInclude> Includes, Finding &Found) {
  settle(setMacroAside(Unit, Name, Includes), Found);
}

} // namespace cudamigrate::rewrite
