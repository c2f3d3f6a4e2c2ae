#include "checks/build/dialects/shell/Programs.h"
#include "checks/build/model/ToolArguments.h"
#include "checks/catalog/HostTools.h"
#include "checks/catalog/Measured.h"
#include "checks/catalog/Toolchain.h"
#include "checks/core/Check.h"
#include "checks/toolchain/Reporting.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Support/Regex.h"

namespace cudamigrate {

using namespace toolchain;
using build::Word;
using catalog::Content;

namespace {

std::string measuredFor(Release To) {
  return "CUDA " + std::min(To, catalog::newestWholeRelease()).str();
}

/// A later release may well take a later compiler.
void doubtIfUnmeasured(Finding &Found, Release To) {
  if (To > catalog::newestWholeRelease())
    lowerByDoubt(Found,
                 "the compiler of CUDA " + To.str() + " was not measured");
}

/// Checks a program such as /usr/bin/g++-14.
void checkProgram(const Word &Program, Release To, Findings &Found) {
  static const llvm::Regex Pattern(
      R"((g\+\+|gcc|clang\+\+|clang)-([0-9]+)[.0-9]*$)");
  SmallVector<StringRef, 3> Match;
  unsigned Version = 0;
  if (!Pattern.match(Program.Text, &Match) ||
      Match[2].getAsInteger(10, Version))
    return;
  bool IsClang = Match[1].starts_with("clang");
  catalog::Property Newest =
      catalog::compilerProperty(IsClang ? "newest-clang" : "newest-gcc", To);
  size_t Name = Program.Text.size() - Match[0].size();
  build::Origin At = Program.origin(
      Program.isVerbatim(Name) ? Name : Name + Match[1].size() + 1);
  std::optional<std::string> Guess =
      build::guessAboutCompiler(Program.Text, Name);
  if (Version <= Newest.number() || !At || !Guess)
    return;
  std::string Limit = ((IsClang ? "Clang " : "GCC ") + Newest.Value).str();
  Found.push_back(
      findingAt(At, severityOf(Program), Match[0],
                measuredFor(To) + " refuses '" + Match[0] +
                    "' as its host compiler; the newest it takes is " + Limit));
  doubtIfUnmeasured(Found.back(), To);
  if (!Guess->empty())
    lowerByDoubt(Found.back(), *Guess);
  restOnGuess(Found.back(), *Guess);
  Found.back().ByHand = "which compilers are installed is not known; name " +
                        Limit + " or an earlier one";
}

/// Checks Visual Studio's <PlatformToolset>.
void checkToolset(const Word &Toolset, Release To, Findings &Found) {
  std::optional<unsigned> Version = catalog::msvcVersion(Toolset.Text);
  build::Origin At = Toolset.origin();
  if (!Version || !At)
    return;
  catalog::Property Oldest = catalog::compilerProperty("oldest-msvc", To);
  catalog::Property Newest = catalog::compilerProperty("newest-msvc", To);
  if (*Version >= Oldest.number() && *Version <= Newest.number())
    return;
  Found.push_back(findingAt(At, severityOf(Toolset), Toolset.Text,
                            measuredFor(To) + " refuses the toolset '" +
                                Toolset.Text + "'; it takes _MSC_VER " +
                                Oldest.Value + " to " + Newest.Value));
  if (*Version > Newest.number())
    doubtIfUnmeasured(Found.back(), To);
  Found.back().ByHand =
      "which toolsets are installed is not known; retarget the project";
}

} // namespace

Findings checkHostCompiler(const build::BuildModel &Model, cxx::SourceIndex &) {
  Release To = Model.options().To;
  Findings Found;
  for (const build::Compilation &Job : Model.compilations()) {
    if (!Job.ByNvcc)
      continue;
    static constexpr StringRef Names[] = {"-ccbin", "--compiler-bindir"};
    for (const Word &Program : Job.valuesOf(Names))
      checkProgram(Program, To, Found);
    for (Word &Program : Job.ifGuessIsWrong().valuesOf(Names)) {
      Program.Marks |= build::Doubtful;
      checkProgram(Program, To, Found);
    }
  }
  llvm::SmallPtrSet<const SourceFile *, 8> CudaProjects;
  for (const build::Command &Each : Model.commands())
    if (catalog::contentOf(Each.Name) == Content::CudaSources)
      CudaProjects.insert(Each.Root);
  bool AllowsAny = false;
  Model.forEachLiveWord([&](const build::Command &Command, const Word &Each) {
    AllowsAny |= namesOption(Each, "-allow-unsupported-compiler");
    if (Each.Holds == Content::Toolset && CudaProjects.contains(Command.Root))
      checkToolset(Each, To, Found);
    else if (Each.Holds == Content::HostCompiler)
      checkProgram(Each, To, Found);
    else if (auto Set = assignmentIn(Command, Each);
             Set && catalog::contentOf(Set->Name) == Content::HostCompiler)
      checkProgram(Set->Assigned, To, Found);
  });
  return AllowsAny ? Findings() : Found;
}

} // namespace cudamigrate
