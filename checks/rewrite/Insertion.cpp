#include "checks/rewrite/Insertion.h"
#include "checks/core/WholeNames.h"
#include "checks/rewrite/CompatHeader.h"
#include "checks/rewrite/Conditions.h"
#include "checks/rewrite/Helpers.h"
#include "checks/rewrite/Lines.h"
#include "checks/rewrite/Placement.h"
#include "checks/rewrite/Pragmas.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace cudamigrate::rewrite {

using cxx::Directive;
using cxx::DirectiveKind;

/// Whether new lines must follow \p Line, if it precedes their site.
static bool mustPrecede(const TokenStream &Tokens, const Directive &Line,
                        ArrayRef<std::string> ArmsOfSite) {
  if (Line.Kind == DirectiveKind::Include)
    return !hasWholeName(Tokens.text(Line.operands()), CompatHeaderName);
  StringRef Word = Tokens.text(Line.operands().Begin);
  if (Line.Kind != DirectiveKind::Define && Line.Kind != DirectiveKind::Undef)
    return Word == "once";
  return hasHelperGuard(Word) ||
         (&Line != Tokens.directives().begin() &&
          opensIncludeGuard(Tokens, *(&Line - 1))) ||
         llvm::any_of(ArmsOfSite, [&](StringRef Arm) {
           return cxx::containsWord(Arm, Word);
         });
}

/// After the opening comment, unless that belongs to the first declaration.
static unsigned topOfFile(const TokenStream &Tokens) {
  const SourceFile &File = Tokens.file();
  unsigned Offset = File.contentBegin();
  unsigned FirstLine = File.position(Tokens[0].Range.Begin).Line;
  for (unsigned Line = 1; Line < FirstLine; ++Line) {
    ByteRange Range = File.lineRange(Line);
    StringRef Above = File.text().take_front(Range.Begin);
    if (File.text(Range).trim().empty() &&
        Above.count("/*") <= Above.count("*/"))
      Offset = File.lineRange(Line + 1).Begin;
  }
  return Offset;
}

Expected<Edit> insertBefore(const TokenStream &Tokens, TokenIndex Site,
                            const Twine &Text, Compiled When,
                            TokenIndex Scope) {
  const SourceFile &File = Tokens.file();
  TokenIndex Ceiling = outermostBegin(Tokens, Site, Scope), Floor = 0;
  Conditions AtSite = Conditions::at(Tokens, Site);
  SmallVector<std::string> Arms;
  if (When == Compiled::OnlyWithSite)
    Arms = AtSite.beyond({});
  if (includesToolkit(Tokens, {Ceiling, Site}))
    return byHand("a CUDA header is included within the declaration around "
                  "it; move that #include out, and fix again");
  for (const Directive &Line : Tokens.directives())
    if (Line.Tokens.End <= Ceiling && mustPrecede(Tokens, Line, Arms))
      Floor = Line.Tokens.End;
  // Pragmas around the last includes are not meant for the new lines.
  if (auto Region =
          Floor ? pragmaRegionAround(Tokens, Floor - 1) : std::nullopt) {
    if (Region->Tokens.End <= Ceiling)
      Floor = Region->Tokens.End;
    else if (Region->ChangesLayout &&
             !includesToolkit(Tokens, {Region->Tokens.Begin, Floor}))
      return byHand("new lines would stand under a '#pragma pack'; move the "
                    "includes before that, and fix again");
  }

  auto Wrapped = [&](const Conditions &Here) {
    SmallVector<std::string> Missing;
    if (When == Compiled::OnlyWithSite)
      Missing = AtSite.beyond(Here);
    std::string Lines = llvm::join(Missing, "") + Text.str();
    for (size_t Open = 0; Open < Missing.size(); ++Open)
      Lines += "\n#endif";
    return Lines;
  };
  if (Floor == 0)
    return insertText(File, topOfFile(Tokens), Wrapped({}) + "\n\n");

  Conditions Open;
  for (const Directive &Line : Tokens.directives()) {
    if (Line.Tokens.End > Ceiling)
      break;
    Open.pass(Tokens, Line);
    if (Line.Tokens.End < Floor || !Open.followFrom(AtSite) ||
        !standsInScope(Tokens, Line.Tokens.End, Scope) ||
        !endsLine(Tokens, Line.Tokens.last()))
      continue;
    bool JoinsIncludes = Line.Kind == DirectiveKind::Include &&
                         !StringRef(Text.str()).contains('\n');
    return insertText(File,
                      File.lineAround(Tokens.bytes(Line.Tokens).End - 1).End,
                      (JoinsIncludes ? "\n" : "\n\n") + Wrapped(Open));
  }
  if (!startsLine(Tokens, Ceiling))
    return byHand("no #include fits before it; give its declaration lines of "
                  "its own, and fix again");
  return insertText(File, File.lineAround(Tokens[Ceiling].Range.Begin).Begin,
                    Wrapped(Conditions::at(Tokens, Ceiling)) + "\n\n");
}

} // namespace cudamigrate::rewrite
