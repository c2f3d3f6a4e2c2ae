#include "checks/build/model/ToolNames.h"
#include "checks/catalog/Rules.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace cudamigrate::build {

/// As the rule "defined-for" spells it; empty for a language without a row.
static StringRef languageName(const Command &In) {
  switch (In.IsOpaque ? Language::Python : In.Root->language()) {
  case Language::Bazel:
    return "Bazel";
  case Language::CMake:
    return "CMake";
  case Language::Meson:
    return "Meson";
  case Language::MSBuild:
    return "MSBuild";
  case Language::Python:
    return "Python";
  default:
    return "";
  }
}

bool isBorrowed(const Command &In, StringRef Name) {
  // A command line has only the keys of the build that it starts.
  if (In.Shape == Form::Run || In.Shape == Form::Target)
    return false;
  StringRef Owners = catalog::ruleValue("defined-for", Name);
  if (Owners.empty())
    Owners = catalog::ruleValue("tool-function", Name);
  if (Owners == "FindCUDA")
    Owners = "CMake";
  return !Owners.empty() &&
         !llvm::is_contained(llvm::split(Owners, ' '), languageName(In));
}

const catalog::BuildName *toolNameIn(const Command &In, StringRef Name) {
  const catalog::BuildName *Known = catalog::findBuildName(Name);
  return Known && !isBorrowed(In, Name) ? Known : nullptr;
}

StringRef functionOf(const Command &Call) {
  return StringRef(Call.Name).substr(Call.Name.rfind('.') + 1);
}

bool isToolFunction(const Command &Call) {
  return (catalog::ruleLists("tool-function", Call.Name) ||
          catalog::findBuildName(functionOf(Call))) &&
         !isBorrowed(Call, functionOf(Call));
}

} // namespace cudamigrate::build
