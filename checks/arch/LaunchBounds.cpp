#include "checks/arch/LaunchBounds.h"
#include "checks/arch/TargetTests.h"
#include "checks/catalog/Rules.h"
#include "checks/core/TextSearch.h"
#include "checks/cxx/sema/Syntax.h"

namespace cudamigrate::arch {

std::optional<UnreadySource> judgeBounds(const SourceFile &File, unsigned New) {
  auto MostOf = [&](StringRef Rule) {
    return plainNumber(catalog::ruleValue(Rule, std::to_string(New)));
  };
  auto MostThreads = MostOf("resident-threads");
  auto MostBlocks = MostOf("resident-blocks");
  if (!MostThreads || !MostBlocks)
    return std::nullopt;
  cxx::TokenStream Tokens(File);
  std::optional<UnreadySource> Found;
  for (cxx::TokenIndex At = 0; At < Tokens.size(); ++At) {
    auto Bounds = Tokens.text(At) == BoundsAttribute ? cxx::callOf(Tokens, At)
                                                     : std::nullopt;
    if (!Bounds || (Bounds->Arguments.size() < 2 && !Bounds->IsOpenEnded))
      continue;
    auto NumberAt = [&](size_t Index) {
      return Bounds->IsOpenEnded
                 ? std::nullopt
                 : plainNumber(Tokens.text(Bounds->Arguments[Index]));
    };
    std::optional<unsigned> Threads = NumberAt(0);
    std::optional<unsigned> Blocks = NumberAt(1);
    bool AreKnown = Threads && Blocks;
    if (Blocks == 1U || (AreKnown && *Blocks <= *MostBlocks &&
                         *Threads * *Blocks <= *MostThreads))
      continue;
    // Under a test of the target, they may be meant for another one.
    if (AreKnown && !containsText(File.text(), TargetMacro))
      return UnreadySource{&File, true,
                           "is built with warnings as errors, and has launch "
                           "bounds that are too large for"};
    Found = UnreadySource{&File, false,
                          "is built with warnings as errors, and its launch "
                          "bounds may be too large for"};
  }
  return Found;
}

} // namespace cudamigrate::arch
