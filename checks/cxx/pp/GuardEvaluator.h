#ifndef CUDA_MIGRATE_CXX_PP_GUARDEVALUATOR_H
#define CUDA_MIGRATE_CXX_PP_GUARDEVALUATOR_H

#include "checks/cxx/pp/TranslationUnit.h"

namespace cudamigrate::cxx {

/// The outcome of an #if, #ifdef or #elif over all passes.
struct GuardOutcome {
  PassSet MayBeTrue = 0;
  PassSet MayBeFalse = 0;
  bool FollowsToolkit = false;
  StringRef UnknownVersion;            ///< As in Reach.
  StringRef UndefinedVersion;          ///< As in Reach.
  bool HasUntriedCombinations = false; ///< As in Reach.

  bool isUnknown() const { return (MayBeTrue & MayBeFalse) != 0; }
};

/// Evaluates one condition of a unit that is being read, for every pass and
/// for every definition that its macros may have.
class GuardEvaluator final : ConditionScope {
public:
  GuardEvaluator(TranslationUnit &Unit, const TokenStream &Tokens,
                 const Reach &Where)
      : Unit(Unit), State(Unit.State), Tokens(Tokens), Where(Where) {}

  GuardOutcome evaluate(const Directive &Line);

private:
  /// Which of a macro's meanings the current evaluation takes.
  struct Choice {
    StringRef Name;
    unsigned Taken = 0;
    unsigned Count = 0;
  };
  /// A project's #define or #undef, or else what the outside defines.
  struct Meaning {
    const MacroTable::Event *Own = nullptr;
    PredefinedMacro Outside;
  };

  Truth evaluateInPass(const Directive &Line);
  bool advanceChoices();
  void noteUnknown(StringRef Name);
  Truth hasLibraryHeader(StringRef Name);
  Meaning meaning(StringRef Name);
  bool askBuild(StringRef Name);
  PredefinedMacro askPremises(StringRef Name);
  PredefinedMacro outsideMeaning(StringRef Name, bool IsProjectsOwn);

  MacroDefinition definition(StringRef Name) override;
  Truth isDefined(StringRef Name) override;
  std::optional<std::int64_t> value(StringRef Name) override;
  Truth hasInclude(StringRef Name, bool IsAngled) override;
  void stoppedAt(const Limit &Reached) override;

  const TranslationUnit &Unit;
  UnitState &State;
  const TokenStream &Tokens;
  const Reach &Where;
  PassSet Pass = 0;
  /// The passes in which everything looked up so far means the same.
  PassSet Alike = 0;
  SmallVector<Choice, 2> Choices;
  GuardOutcome Outcome;
};

} // namespace cudamigrate::cxx

#endif
