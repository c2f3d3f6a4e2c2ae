#include "checks/arch/Spellings.h"
#include "checks/catalog/Rules.h"
#include "checks/conventions/Conventions.h"
#include "checks/core/TextSearch.h"
#include "checks/cxx/SourceUnit.h"
#include "checks/cxx/sema/OwnNames.h"
#include "checks/cxx/sema/Syntax.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace cudamigrate::arch {

/// Prose may well name a flag, but it has plain words too.
static bool looksLikeOptions(StringRef Text) {
  Text = Text.ltrim();
  if (Text.starts_with("nvcc "))
    return true;
  return (Text.starts_with("-") || Text.starts_with("arch=") ||
          prefixSize(Text)) &&
         llvm::none_of(llvm::split(Text, ' '), [](StringRef Part) {
           return !Part.empty() && llvm::all_of(Part, llvm::isAlpha);
         });
}

static cxx::TokenIndex calleeAround(const cxx::TokenStream &Tokens,
                                    cxx::TokenIndex At) {
  return Tokens.previous(Tokens.parent(At));
}

/// Whether the project has a function \p Callee of its own; or such a member,
/// and the object is not seen to be a standard string.
static bool mayBeOwn(const cxx::SourceUnit &Unit, cxx::TokenIndex Callee) {
  const cxx::TokenStream &Tokens = Unit.tokens();
  bool IsMember = cxx::isMemberAccess(Tokens, Callee);
  auto Object = cxx::visibleDeclaration(Tokens, Callee - 2);
  StringRef Type = IsMember && Object ? Tokens.text(Object->TypeName) : "";
  bool SeemsString = Type == "string" || Type == "string_view";
  return llvm::any_of(
      cxx::declarationsAround(Unit.index(), Unit.file(), Tokens.text(Callee)),
      [&](const cxx::OwnDeclaration &Each) {
        return IsMember == (Each.Scope == cxx::OwnDeclaration::Level::Member) &&
               (!SeemsString || Each.Owner == Type);
      });
}

/// Whether the language or its library only compares the string at \p At.
static bool isCompared(const cxx::SourceUnit &Unit, cxx::TokenIndex At) {
  const cxx::TokenStream &Tokens = Unit.tokens();
  cxx::TokenIndex Callee = calleeAround(Tokens, At);
  StringRef As = catalog::ruleValue("string-comparison", Tokens.text(Callee));
  return (!As.empty() &&
          cxx::isMemberAccess(Tokens, Callee) == (As == "member") &&
          !mayBeOwn(Unit, Callee)) ||
         llvm::any_of(std::array{Tokens.previous(At), Tokens.next(At)},
                      [&](cxx::TokenIndex Beside) {
                        return Tokens.is(Beside, cxx::tok::equalequal,
                                         cxx::tok::exclaimequal);
                      });
}

/// Spares the lexing of most files that name an architecture.
static bool mayHaveFlag(StringRef Text) {
  return containsText(Text, "code=") ||
         llvm::any_of(catalog::ruleNames("architecture-flag"),
                      [&](StringRef Flag) { return containsText(Text, Flag); });
}

/// Unlike a removed name, an option can be guarded at run time.
static std::string doubtAboutOptions(const cxx::TokenStream &Tokens) {
  for (StringRef Probe : catalog::ruleNames("nvrtc-probe"))
    if (Tokens.hasWord({0, Tokens.size()}, Probe))
      return ("the file asks '" + Probe + "', and may choose by the answer")
          .str();
  return "";
}

std::vector<Mention> mentionsIn(const cxx::SourceUnit &Unit) {
  std::vector<Mention> Found;
  if (Unit.options().Prefilters && !mayHaveFlag(Unit.file().text()))
    return Found;
  const cxx::TokenStream &Tokens = Unit.tokens();
  Collector Options(Found, Unit.options());
  for (cxx::TokenIndex At = 0; At < Tokens.size(); ++At) {
    if (!Tokens.isString(At))
      continue;
    ByteRange Range = Tokens[At].Range;
    StringRef Text = Unit.file().text(Range);
    Range = {unsigned(Range.Begin + Text.find('"') + 1), Range.End - 1};
    Text = Unit.file().text(Range);
    if (!looksLikeOptions(Text) || isCompared(Unit, At))
      continue;
    size_t Before = Found.size();
    Options.add(
        {Text.str(), "", 0, {{{0, Range.size()}, {&Unit.file(), Range}}}});
    if (Found.size() > Before && !Unit.isLive(At))
      Found.resize(Before);
    if (StringRef Callee = Tokens.text(calleeAround(Tokens, At));
        suggests(Callee, Convention::Comparison))
      Options.doubt(Before, describeGuess(Callee, Convention::Comparison));
  }
  if (!Found.empty())
    Options.doubt(0, doubtAboutOptions(Tokens));
  return Found;
}

} // namespace cudamigrate::arch
