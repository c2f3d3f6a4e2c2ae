#include "checks/api/clash/Meeting.h"
#include "checks/catalog/Overloads.h"
#include "checks/catalog/Rules.h"
#include "checks/cxx/sema/Enclosure.h"
#include "checks/rewrite/OverloadGuards.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace cudamigrate {

using namespace cxx;

namespace {

/// A function that the file defines at namespace scope, and not as a template.
struct OwnFunction {
  TokenRange Name;
  std::string Spelling; ///< "atomicAdd", "operator*".
  TokenRange Whole;
  std::vector<std::string> Parameters; ///< As the catalog spells them.
  bool IsGlobal = false;
};

std::string parameterType(const TokenStream &Tokens, TokenRange Parameter) {
  static constexpr StringRef Sizes[] = {"unsigned", "signed", "short", "long"};
  static constexpr StringRef Ignored[] = {"struct", "__restrict__", "volatile"};
  SmallVector<StringRef, 3> Words;
  std::string Declarator;
  bool IsConst = false;
  for (TokenIndex At = Parameter.Begin; At < Parameter.End; ++At) {
    StringRef Text = Tokens.text(At);
    bool FollowsSize =
        !Words.empty() && llvm::is_contained(Sizes, Words.back());
    if (Tokens.is(At, tok::star, tok::amp))
      Declarator += Text;
    else if (Text == "const")
      IsConst |= Declarator.empty();
    else if (Tokens.isWord(At) && !llvm::is_contained(Ignored, Text) &&
             (Words.empty() ||
              (FollowsSize &&
               (Text == "char" || llvm::is_contained(Sizes, Text)))))
      Words.push_back(Text);
  }
  std::string Type = llvm::join(Words, " ");
  if (StringRef Same = catalog::ruleValue("same-type", Type); !Same.empty())
    Type = Same;
  return (IsConst && !Declarator.empty() ? "const " : "") + Type + Declarator;
}

std::optional<OwnFunction> ownFunctionAt(const TokenStream &Tokens,
                                         TokenIndex At) {
  bool IsOperator = Tokens.text(At) == "operator";
  TokenIndex Open = At + 1 + IsOperator;
  if (!Tokens.is(Open, tok::l_paren) || Tokens.is(At - 1, tok::coloncolon))
    return std::nullopt;
  std::optional<std::string> Scope = namespacesAround(Tokens, At);
  std::optional<ArgumentList> List =
      Scope ? listAt(Tokens, Open) : std::nullopt;
  if (!List)
    return std::nullopt;
  TokenIndex Body = Tokens.next(List->Close);
  while (Tokens.isWord(Body))
    Body = Tokens.next(Body);
  TokenIndex Begin = statementBegin(Tokens, At);
  if (!Tokens.is(Body, tok::l_brace) || Tokens.partner(Body) == NoToken ||
      Tokens.hasWord({Begin, At}, "template"))
    return std::nullopt;

  OwnFunction Own{
      {At, Open},
      (Tokens.text(At) + (IsOperator ? Tokens.text(At + 1) : "")).str(),
      {Begin, Tokens.partner(Body) + 1},
      {},
      Scope->empty()};
  for (TokenRange Each : List->Arguments)
    Own.Parameters.push_back(parameterType(Tokens, Each));
  return Own;
}

/// Whether a call cannot tell the two apart, as with T and const T&.
bool takeSameArguments(StringRef Own, StringRef Toolkits) {
  auto Passed = [](StringRef Type) {
    if (Type.starts_with("const ") && Type.consume_back("&"))
      Type.consume_front("const ");
    return Type;
  };
  return Passed(Own) == Passed(Toolkits);
}

/// The passes of \p In that see what \p Seen describes.
PassSet passesSeeing(const TranslationUnit &In, catalog::Visibility Seen) {
  if (In.language() != Language::Cuda && In.language() != Language::Header)
    return Seen.WithoutNvcc ? HostPass : 0;
  PassSet Passes = Seen.InHostPass ? HostPass : 0;
  for (auto [Number, Target] : llvm::enumerate(In.architectures()))
    if (Seen.isOnTarget(Target))
      Passes |= HostPass << (Number + 1);
  return Passes;
}

/// Whether the project defines \p Macro, or asks about it around \p Own.
bool heeds(const TranslationUnit &In, const Reach &Own, StringRef Macro) {
  for (const Assumption *Each = Own.Assumed; Each; Each = Each->Outer)
    if (Each->Holds && containsWord(Each->Subject, Macro))
      return true;
  return setsMacro(In, Macro);
}

std::optional<api::Meeting> meetOverload(const SourceUnit &Unit, TokenIndex At,
                                         const catalog::AddedOverload &Added) {
  // A pass that clashed under --from already is one that is not built.
  auto Arrives = [&](const TranslationUnit &In, const Reach &Own,
                     Release Under) -> std::optional<Arrival> {
    PassSet Clashed = passesSeeing(In, Added.visibility(Unit.options().From));
    PassSet Seeing = passesSeeing(In, Added.visibility(Under));
    if (Own.Passes & Clashed & HostPass || !(Own.Passes & Seeing & ~Clashed) ||
        (!Added.LeftOutBy.empty() && heeds(In, Own, Added.LeftOutBy)))
      return std::nullopt;
    return arrivalOf(In, Added.Header, Under);
  };
  std::optional<api::Meeting> Met =
      api::findMeeting(Unit, At, api::ArrivalUnder(Arrives));
  // PyTorch's builder, for one, passes these macros by itself.
  if (Met && Met->Doubt.empty() && !Added.LeftOutBy.empty() &&
      Met->Context->predefined().sawForeignHeader())
    Met->Doubt = ("another library may define " + Added.LeftOutBy).str();
  return Met;
}

} // namespace

Findings checkOverloadClash(const SourceUnit &Unit) {
  const TokenStream &Tokens = Unit.tokens();
  Findings Found;
  for (TokenIndex At = 1; At < Tokens.size(); ++At) {
    std::optional<OwnFunction> Own =
        Tokens.isWord(At) ? ownFunctionAt(Tokens, At) : std::nullopt;
    if (!Own)
      continue;
    for (const auto &Added : catalog::addedOverloads(Own->Spelling)) {
      if (!std::ranges::equal(Own->Parameters, Added.Parameters,
                              takeSameArguments))
        continue;
      std::optional<api::Meeting> Met = meetOverload(Unit, At, Added);
      if (!Met)
        continue;
      bool Redefines =
          Own->IsGlobal && llvm::equal(Own->Parameters, Added.Parameters);
      Found.push_back(api::clashAt(
          Unit, Tokens.bytes(Own->Name), Own->Spelling, *Met,
          Redefines ? Severity::Error : Severity::Warning,
          "'" + Own->Spelling + "(" + llvm::join(Own->Parameters, ", ") +
              ")' " +
              (Redefines ? "redefines" : "makes calls ambiguous beside") +
              " the one that " + api::describeArrival(*Met)));
      Found.back().Library = "device";
      // Under a switch, it may already have the guard that the fix would add.
      if (Met->Own.Assumed && !Met->Doubt.empty())
        Found.back().ByHand =
            "check that the condition leaves it out where the toolkit has it";
      else
        rewrite::repairOverloadClash(Unit, Own->Whole, Added, Met->Since,
                                     Found.back());
    }
  }
  return Found;
}

} // namespace cudamigrate
