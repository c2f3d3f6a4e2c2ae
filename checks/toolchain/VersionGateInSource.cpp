#include "checks/build/ir/ReleaseNames.h"
#include "checks/conventions/Platforms.h"
#include "checks/core/Check.h"
#include "checks/core/TextSearch.h"
#include "checks/cxx/SourceUnit.h"
#include "checks/cxx/pp/Contexts.h"
#include "checks/toolchain/Baselines.h"
#include "checks/toolchain/Reporting.h"
#include "checks/toolchain/VersionScope.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringSet.h"

namespace cudamigrate {

using namespace toolchain;

namespace {

/// Far quicker than lexing, and most files that have the word have no #error.
bool hasErrorDirective(StringRef Text) {
  for (size_t At = findText(Text, "error"); At != StringRef::npos;
       At = findText(Text, "error", At + 1))
    if (Text.take_front(At).rtrim(" \t").ends_with("#"))
      return true;
  return false;
}

class SourceGates {
public:
  explicit SourceGates(const cxx::SourceUnit &Unit)
      : Unit(Unit), Opts(Unit.options()), File(Unit.file()) {}

  Findings run() {
    if (hasErrorDirective(File.text()))
      checkErrors();
    if (mayAssertOfToolkit())
      checkAssertions();
    return std::move(Found);
  }

private:
  /// Whether \p Word may ask about the toolkit, going by this file alone.
  bool mayTestToolkit(StringRef Word) const {
    return Word == "__has_include" || Dependent.contains(Word) ||
           seemsVersionMacro(Word, Opts.To);
  }

  bool mayTestToolkit(const cxx::TokenStream &Tokens,
                      cxx::TokenRange Range) const {
    return llvm::any_of(
        llvm::seq(Range.Begin, Range.End), [&](cxx::TokenIndex At) {
          return Tokens.isWord(At) && mayTestToolkit(Tokens.text(At));
        });
  }

  /// False if each assertion is plainly about something else. Spares the lexing
  /// of most headers of a library of templates.
  bool mayAssertOfToolkit() const {
    for (StringRef Rest = File.text();
         !(Rest = Rest.split("tatic_assert").second).empty();) {
      StringRef Statement = Rest.take_front(Rest.find(';'));
      StringRef Condition = Statement.ltrim().ltrim('(').ltrim();
      // Each of these may hide a ';', or stand before the condition.
      bool Matters = !Opts.Prefilters || Statement.contains("//") ||
                     Statement.contains("/*") || Statement.count('"') % 2 ||
                     Statement.find_first_of("{\\'#") != StringRef::npos ||
                     Condition.starts_with("false") ||
                     Condition.starts_with("0");
      cxx::forEachWord(
          Statement, [&](StringRef Word) { Matters |= mayTestToolkit(Word); });
      if (Matters)
        return true;
    }
    return false;
  }

  /// Whether \p Range has a number such as 13 or 12090. What it is compared
  /// with may be a header's name for the version.
  static bool spellsRelease(const cxx::TokenStream &Tokens,
                            cxx::TokenRange Range) {
    return llvm::any_of(llvm::seq(Range.Begin, Range.End),
                        [&](cxx::TokenIndex At) {
                          return Tokens.is(At, cxx::tok::numeric_constant) &&
                                 build::parseToolkitVersion(Tokens.text(At));
                        });
  }

  /// Whether \p Range is `false`, in a place that only some toolkits compile.
  bool isGuardedFalse(cxx::TokenRange Range) const {
    StringRef Text = Unit.tokens().text(Range);
    unsigned At = Unit.tokens().bytes(Range).Begin;
    return (Text == "false" || Text == "0") &&
           !Unit.seemsLiveUnder(Opts.From, At);
  }

  void checkErrors() {
    const cxx::TokenStream &Tokens = Unit.index().directives(File);
    // For each open #if, whether an arm so far has tested the toolkit.
    SmallVector<bool> Tests;
    for (const cxx::Directive &Line : Tokens.directives()) {
      cxx::TokenRange Operands = Line.operands();
      bool IsInTest = llvm::is_contained(Tests, true);
      if (Line.opensConditional())
        Tests.push_back(false);
      if (Line.Kind == cxx::DirectiveKind::Define) {
        if (IsInTest || mayTestToolkit(Tokens, Tokens.macroBody(Line)))
          Dependent.insert(Tokens.text(Operands.Begin));
      } else if (Tests.empty()) {
        continue;
      } else if (Line.Kind == cxx::DirectiveKind::Endif) {
        Tests.pop_back();
      } else if (Line.opensConditional() || Line.endsArm()) {
        Tests.back() |=
            mayTestToolkit(Tokens, Operands) || spellsRelease(Tokens, Operands);
      } else if (Tests.back() &&
                 Tokens.text(Line.Tokens.Begin + 1) == "error") {
        checkError(Tokens.bytes({Line.Tokens.Begin, Operands.Begin}));
      }
    }
  }

  void checkError(ByteRange Directive) {
    unsigned At = Directive.Begin;
    // One that only some targets reach is about those, not about the toolkit.
    const cxx::TranslationUnit *Context = Unit.contexts().find(
        At, [](const cxx::TranslationUnit &In, const cxx::Reach &Where) {
          return (Where.Passes & cxx::HostPass) ||
                 size_t(llvm::popcount(Where.Passes)) ==
                     In.architectures().size();
        });
    if (!Context)
      return;
    cxx::Reach Now = Context->reach(File, At);
    for (Release Old : baselinesOf(Opts))
      if (!Unit.contextsUnder(Old).find(
              At, [&](const cxx::TranslationUnit &In, const cxx::Reach &Then) {
                return &In.mainFile() == &Context->mainFile() &&
                       depthOf(Then) <= depthOf(Now);
              }))
        return report(Directive, "#error is reached", Now, Old);
  }

  /// How many conditions around a place are left open.
  static unsigned depthOf(const cxx::Reach &Where) {
    unsigned Depth = 0;
    for (const auto *Each = Where.Assumed; Each; Each = Each->Outer)
      ++Depth;
    return Depth;
  }

  void checkAssertions() {
    const cxx::TokenStream &Tokens = Unit.tokens();
    for (cxx::TokenIndex At = 0; At < Tokens.size(); ++At) {
      if (!Tokens.is(At + 1, cxx::tok::l_paren) || Tokens[At].InDirective ||
          (Tokens.text(At) != "static_assert" &&
           Tokens.text(At) != "_Static_assert"))
        continue;
      cxx::TokenIndex End = At + 2, Close = Tokens.partner(At + 1);
      if (Close == cxx::NoToken)
        continue;
      while (End < Close &&
             !(Tokens.is(End, cxx::tok::comma) && Tokens.parent(End) == At + 1))
        ++End;
      size_t Before = Found.size();
      if (mayTestToolkit(Tokens, {At + 2, End}) ||
          isGuardedFalse({At + 2, End}))
        checkAssertion(Tokens[At].Range, {At + 2, End});
      if (Found.size() > Before && Found.back().Level == Severity::Error &&
          Tokens.parent(At) != cxx::NoToken &&
          Tokens.hasWord({0, At}, "template"))
        castDoubt(Found.back(), "it may be in a template that nothing uses");
    }
  }

  void checkAssertion(ByteRange Keyword, cxx::TokenRange Condition) {
    auto Fails = [&](Release Toolkit) -> const cxx::TranslationUnit * {
      const cxx::TranslationUnit *In =
          Unit.contextsUnder(Toolkit).find(Keyword.Begin);
      if (!In)
        return nullptr;
      VersionScope Scope(*In, In->reach(File, Keyword.Begin), Toolkit, Toolkit);
      return evaluateCondition(Unit.tokens(), Condition, Scope) ==
                     cxx::Truth::False
                 ? In
                 : nullptr;
    };
    if (const cxx::TranslationUnit *Context = Fails(Opts.To))
      for (Release Old : baselinesOf(Opts))
        if (!Fails(Old))
          return report(Keyword, "static assertion fails",
                        Context->reach(File, Keyword.Begin), Old);
  }

  void report(ByteRange Range, StringRef What, const cxx::Reach &Where,
              Release Passing) {
    Finding &New = Found.emplace_back(
        findingAt({&File, Range}, Severity::Error, "version gate",
                  describeGate(What, Opts.To, Passing)));
    New.ByHand = GateByHand;
    for (const auto *Each = Where.Assumed; Each; Each = Each->Outer) {
      if (Each->Holds &&
          (Each->Subject == "__CUDACC__" || Each->Subject == "__NVCC__" ||
           Each->Subject == "__cplusplus"))
        continue;
      if (!Each->Holds ||
          guessPlatformSwitch(Each->Subject) != Convention::CudaSwitch)
        return castDoubt(New, "it also depends on '" + Each->Subject + "'");
      if (Trace *Reasons = Opts.traceOf(File, Range))
        Reasons->note(Trace::Topic::Guess,
                      describeGuess(Each->Subject, Convention::CudaSwitch));
    }
  }

  const cxx::SourceUnit &Unit;
  const Options &Opts;
  const SourceFile &File;
  /// The file's macros that the toolkit may decide.
  llvm::StringSet<> Dependent;
  Findings Found;
};

} // namespace

Findings checkVersionGatesInSource(const cxx::SourceUnit &Unit) {
  return SourceGates(Unit).run();
}

} // namespace cudamigrate
