// libcu++'s optional takes the place of Thrust's on new toolkits. Older ones
// keep Thrust's, which their libraries' interfaces name. Preconditions:
// - The name is spelled out, and the project does not declare or specialize it.
// - No file of the unit has an optional reference, or calls a member that only
//   Thrust's has.

#include "checks/catalog/Rules.h"
#include "checks/rewrite/Dependents.h"
#include "checks/rewrite/HelperSupply.h"
#include "checks/rewrite/IncludeLines.h"
#include "checks/rewrite/Occurrences.h"
#include "checks/rewrite/OldestRelease.h"
#include "checks/rewrite/OtherBuilds.h"
#include "checks/rewrite/Recipes.h"
#include "checks/rewrite/ToolkitNames.h"
#include "checks/rewrite/VersionGuards.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate::rewrite {

static bool holdsReference(const TokenStream &Tokens, TokenIndex Optional) {
  auto List = cxx::templateArgumentsOf(Tokens, Optional);
  return List && Tokens.is(List->Close - 1, tok::amp);
}

static bool callsMember(const TokenStream &Tokens, TokenIndex Member) {
  return cxx::isMemberAccess(Tokens, Member) && cxx::callOf(Tokens, Member);
}

/// What the units of the file use that libcu++'s optional lacks, or empty.
static std::string whatOptionalLacks(const SourceUnit &Unit) {
  std::vector<const SourceFile *> Near = filesCompiledWith(Unit);
  auto Occurs = [&](StringRef Word, auto Test) {
    return anyOccurrence(
        Unit.index(), Word, [&](const TokenStream &Tokens, TokenIndex At) {
          return Test(Tokens, At) && llvm::is_contained(Near, &Tokens.file());
        });
  };
  if (Occurs("optional", holdsReference))
    return "form for references";
  for (StringRef Member : catalog::ruleNames("only-thrust-optional"))
    if (Occurs(Member, callsMember))
      return ("member '" + Member + "'").str();
  return "";
}

Outcome replaceOptional(const SourceUnit &Unit, const Use &Used) {
  const TokenStream &Tokens = Unit.tokens();
  if (Used.Symbol.Life.usableIn(Unit.options().To))
    return byHand("the replacement is another type; it still builds, so port "
                  "it when convenient");
  if (Used.ThroughMacro ||
      llvm::is_contained({"struct", "class"},
                         Tokens.text(Tokens.previous(Used.Spelling.Begin))))
    return byHand("a macro forms the name, or the project declares it; port "
                  "that under a version guard");
  if (std::string Lacking = whatOptionalLacks(Unit); !Lacking.empty())
    return byHand("libcu++'s optional has no " + Lacking +
                  ", which this code may use; port that, and fix again");

  Patch Edits(Unit, Used);
  Edits.review("on new toolkits an empty one throws another type of exception");
  std::string Name;
  if (!Used.Symbol.Life.usableIn(oldestRelease(Unit, Used)) &&
      !isPorted(Unit, {})) {
    include(Edits, "cuda/std/optional");
    Name = "::cuda::std";
  } else {
    Name = standInPrefix(Unit, Used) + useHelper(Edits, "ThrustOptionalCompat");
  }
  Name += ("::" + Used.Symbol.unqualifiedName()).str();
  Edits.rename(Used.Spelling, Name);
  return Edits.finish("use '" + Name + "'");
}

} // namespace cudamigrate::rewrite
