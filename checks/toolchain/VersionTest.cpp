#include "checks/conventions/Conventions.h"
#include "checks/core/Check.h"
#include "checks/core/TextSearch.h"
#include "checks/cxx/SourceUnit.h"
#include "checks/cxx/pp/Contexts.h"
#include "checks/toolchain/Reporting.h"
#include "checks/toolchain/VersionScope.h"
#include "llvm/ADT/Sequence.h"

namespace cudamigrate {

using namespace toolchain;
using cxx::TokenIndex;
using cxx::TokenRange;
namespace tok = cxx::tok;

namespace {

/// Finds the tests in a source that take a new major for an old release.
class FaultyTests {
public:
  explicit FaultyTests(const cxx::SourceUnit &Unit)
      : Unit(Unit), Opts(Unit.options()), Tokens(Unit.tokens()) {}

  Findings run() {
    for (TokenIndex At = 0; At < Tokens.size(); ++At) {
      if (!isPart(At, Convention::MinorVersion) && !takesMinorApart(At))
        continue;
      TokenRange Test = expressionAround(At);
      if (!Test.contains(At))
        continue;
      if (StringRef UnknownMajor; compares(Test) && !isPlainlyRight(Test) &&
                                  isFaulty(Test, UnknownMajor)) {
        report(Test, UnknownMajor);
        if (StringRef Part = Tokens.text(At);
            !catalog::versionMacro(Part, Opts.To))
          restOnGuess(Found.back(),
                      describeGuess(Part, Convention::MinorVersion));
      }
      At = Test.last();
    }
    return std::move(Found);
  }

private:
  bool isPart(TokenIndex At, Convention Which) const {
    StringRef Word = Tokens.isWord(At) ? Tokens.text(At) : "";
    return !Word.empty() && suggests(Word, Which) &&
           (seemsVersionMacro(Word, Opts.To) ||
            suggests(Word, Convention::Toolkit));
  }

  /// As in CUDART_VERSION % 1000.
  bool takesMinorApart(TokenIndex At) const {
    return Tokens.is(At + 1, tok::percent) && Tokens.isWord(At) &&
           catalog::versionMacro(Tokens.text(At), Opts.To);
  }

  /// A number that is only printed or stored is no test.
  bool compares(TokenRange Range) const {
    return llvm::any_of(llvm::seq(Range.Begin, Range.End), [&](TokenIndex At) {
      return Tokens.is(At, tok::less, tok::lessequal, tok::greater,
                       tok::greaterequal);
    });
  }

  bool endsExpression(TokenIndex At) const {
    return At == cxx::NoToken || Tokens.text(At) == "return" ||
           Tokens.is(At, tok::semi, tok::comma, tok::equal, tok::question,
                     tok::colon, tok::l_brace, tok::r_brace, tok::l_paren,
                     tok::r_paren, tok::eof);
  }

  /// The whole condition or initializer that holds \p At.
  TokenRange expressionAround(TokenIndex At) const {
    if (const cxx::Directive *Line = Tokens.directiveAround(At))
      return Line->Kind == cxx::DirectiveKind::Define ? Tokens.macroBody(*Line)
                                                      : Line->operands();
    // Parentheses that only group are a part of it.
    for (TokenIndex Open = Tokens.parent(At);
         Tokens.is(Open, tok::l_paren) &&
         (!Tokens.isWord(Open - 1) || Tokens.text(Open - 1) == "return");
         Open = Tokens.parent(At))
      At = Open;
    TokenIndex Begin = At, End = At;
    auto Across = [&](TokenIndex Bracket, tok::TokenKind Kind) {
      return Tokens.is(Bracket, Kind) ? Tokens.partner(Bracket) : cxx::NoToken;
    };
    for (TokenIndex Far = 0;
         (Far = Across(Begin - 1, tok::r_paren)) != cxx::NoToken ||
         !endsExpression(Begin - 1);)
      Begin = Far == cxx::NoToken ? Begin - 1 : Far;
    for (TokenIndex Far = 0;
         (Far = Across(End, tok::l_paren)) != cxx::NoToken ||
         !endsExpression(End);)
      End = (Far == cxx::NoToken ? End : Far) + 1;
    return {Begin, End};
  }

  /// The #if and #elif lines before \p Line in its chain, the nearest first.
  SmallVector<const cxx::Directive *>
  earlierArms(const cxx::Directive *Line) const {
    SmallVector<const cxx::Directive *> Arms;
    if (!Line || !Line->endsArm())
      return Arms;
    for (unsigned Depth = 0; Line-- != Tokens.directives().begin();) {
      Depth += Line->Kind == cxx::DirectiveKind::Endif;
      if (Depth == 0 && (Line->opensConditional() || Line->endsArm()))
        Arms.push_back(Line);
      if (Line->opensConditional() && Depth-- == 0)
        break;
    }
    return Arms;
  }

  /// Gives the parameters of AT_LEAST(major, minor) a release that lies between
  /// the two minor versions.
  void bindParameters(const cxx::Directive &Define, VersionScope &Scope) const {
    auto Names = Tokens.macroParameters(Define);
    if (!Names || Names->size() < 2)
      return;
    TokenRange Body = Tokens.macroBody(Define);
    for (TokenIndex At : llvm::seq(Body.Begin, Body.End))
      if (auto Value = catalog::versionMacro(Tokens.text(At), Opts.From))
        Scope.Parameters[(*Names)[isPart(At, Convention::MinorVersion)]] =
            *Value;
  }

  /// Whether \p Test needs none of the project's macros, and is right. Spares
  /// most files the reading of their headers.
  bool isPlainlyRight(TokenRange Test) const {
    auto IsPlain = [&](TokenIndex At) {
      return !Tokens.isWord(At) || Tokens.text(At) == "defined" ||
             Tokens.text(At - (Tokens.is(At - 1, tok::l_paren) ? 2 : 1)) ==
                 "defined" ||
             catalog::versionMacro(Tokens.text(At), Opts.To);
    };
    if (!Opts.Prefilters ||
        !llvm::all_of(llvm::seq(Test.Begin, Test.End), IsPlain))
      return false;
    const cxx::TranslationUnit &Bare = Unit.contexts().bare();
    cxx::Reach Anywhere = Bare.macros().atEnd();
    return !followsMinorAlone([&](VersionMix Mix) -> std::optional<unsigned> {
      VersionScope Scope(Bare, Anywhere, Opts.From, Opts.To, Mix);
      return unsigned(evaluateCondition(Tokens, Test, Scope));
    });
  }

  /// \p UnknownMajor gets a macro that may well settle the test.
  bool isFaulty(TokenRange Test, StringRef &UnknownMajor) const {
    const cxx::Directive *Line = Tokens.directiveAround(Test.Begin);
    SmallVector<const cxx::Directive *> Arms = earlierArms(Line);
    TokenIndex Head = Arms.empty() ? Test.Begin : Arms.back()->Tokens.Begin;
    unsigned Offset = Tokens[Head].Range.Begin;
    const cxx::TranslationUnit *In = Unit.contexts().find(Offset);
    if (!In)
      return false;
    bool IsMacro = Line && Line->Kind == cxx::DirectiveKind::Define;
    cxx::Reach Where = IsMacro ? In->reachOfExpansion(Tokens, Head)
                               : In->reach(Unit.file(), Offset);
    auto Answer = [&](VersionMix Mix) -> std::optional<unsigned> {
      VersionScope Scope(*In, Where, Opts.From, Opts.To, Mix);
      for (const cxx::Directive *Arm : Arms)
        if ((Arm->Kind == cxx::DirectiveKind::If ||
             Arm->Kind == cxx::DirectiveKind::Elif) &&
            Mix.HasNewMajor && Mix.HasNewMinor &&
            evaluateCondition(Tokens, Arm->operands(), Scope) ==
                cxx::Truth::True)
          return std::nullopt;
      for (TokenIndex At : llvm::seq(Test.Begin, Test.End))
        if (Tokens.is(At + 1, tok::equalequal) &&
            isPart(At, Convention::MajorVersion) &&
            evaluateCondition(Tokens, {At, At + 1}, Scope) ==
                cxx::Truth::Unknown)
          UnknownMajor = Tokens.text(At);
      Scope.ExpandsLogic = false;
      if (IsMacro)
        bindParameters(*Line, Scope);
      return unsigned(evaluateCondition(Tokens, Test, Scope));
    };
    // Asked last, as it may read every includer again.
    return followsMinorAlone(Answer) && Unit.isLiveUnder(Opts.From, Head);
  }

  /// The one `PART < bound` or the like in \p Test; otherwise nothing.
  std::optional<TokenRange> onlyComparison(TokenRange Test,
                                           Convention Part) const {
    std::optional<TokenRange> Only;
    for (TokenIndex At : llvm::seq(Test.Begin, Test.End)) {
      if (!isPart(At, Part) ||
          !Tokens.is(At + 1, tok::less, tok::lessequal, tok::greater,
                     tok::greaterequal, tok::equalequal, tok::exclaimequal))
        continue;
      TokenIndex Last =
          Tokens.is(At + 2, tok::l_paren) ? Tokens.partner(At + 2) : At + 2;
      bool StandsAlone =
          Test.contains(Last) &&
          (At == Test.Begin ||
           Tokens.is(At - 1, tok::l_paren, tok::ampamp, tok::pipepipe)) &&
          (Last == Test.last() ||
           Tokens.is(Last + 1, tok::r_paren, tok::ampamp, tok::pipepipe));
      if (Only || !StandsAlone)
        return std::nullopt;
      Only = TokenRange{At, Last + 1};
    }
    return Only;
  }

  std::optional<Edit> limitToMajor(TokenRange Test) const {
    auto Major = onlyComparison(Test, Convention::MajorVersion);
    auto Minor = onlyComparison(Test, Convention::MinorVersion);
    if (!Major || !Minor ||
        Tokens.is(Major->Begin + 1, tok::equalequal, tok::exclaimequal) ||
        Tokens.is(Minor->Begin + 1, tok::equalequal, tok::exclaimequal))
      return std::nullopt;
    auto AsksForNewer = [&](TokenRange Comparison) {
      return Tokens.is(Comparison.Begin + 1, tok::greater, tok::greaterequal);
    };
    bool IsAtLeast = AsksForNewer(*Minor);
    if (AsksForNewer(*Major) != IsAtLeast)
      return std::nullopt;
    // After `> 11` or `<= 11`, the minor version is one of CUDA 12.
    std::string Bound = Tokens.text({Major->Begin + 2, Major->End}).str();
    if (unsigned Number = 0;
        Tokens.is(Major->Begin + 1, tok::greater, tok::lessequal))
      Bound = StringRef(Bound).getAsInteger(10, Number)
                  ? Bound + " + 1"
                  : std::to_string(Number + 1);
    return replaceText(
        Unit.file(), Tokens.bytes(*Minor),
        "(" + Tokens.text(Major->Begin) + (IsAtLeast ? " > " : " == ") + Bound +
            (IsAtLeast ? " || " : " && ") + Tokens.text(*Minor) + ")");
  }

  void report(TokenRange Test, StringRef UnknownMajor) {
    Found.push_back(findingAt({&Unit.file(), Tokens.bytes(Test)},
                              Severity::Warning, "version test",
                              describeFaultyTest(Opts)));
    if (UnknownMajor.empty())
      return repairFaultyTest(Found.back(), limitToMajor(Test));
    castGuess(Found.back(),
              describeGuess(UnknownMajor, Convention::MajorVersion));
    Found.back().ByHand = "if it does, the test is right";
  }

  const cxx::SourceUnit &Unit;
  const Options &Opts;
  const cxx::TokenStream &Tokens;
  Findings Found;
};

} // namespace

Findings checkVersionTests(const cxx::SourceUnit &Unit) {
  StringRef Text = Unit.file().text();
  bool MayNameMinor =
      llvm::any_of(wordsOf(Convention::MinorVersion), [&](StringRef Word) {
        return Text.contains_insensitive(Word);
      });
  return MayNameMinor || containsText(Text, "_VERSION %") ||
                 containsText(Text, "_VERSION%")
             ? FaultyTests(Unit).run()
             : Findings();
}

} // namespace cudamigrate
