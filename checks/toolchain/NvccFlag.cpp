#include "checks/catalog/Rules.h"
#include "checks/catalog/Toolchain.h"
#include "checks/core/Check.h"
#include "checks/toolchain/Repairs.h"
#include "checks/toolchain/Reporting.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate {

using namespace toolchain;
using build::Word;

namespace {

std::string describeFate(const catalog::History &Life, Release To) {
  if (Life.usableIn(To))
    return "is deprecated since CUDA " + Life.at(To).Since.str();
  if (Life.existedBefore(To))
    return "is rejected since CUDA " + Life.at(To).Since.str();
  return "is not accepted before CUDA " +
         Life.arrivesAfter(To).value_or(To).str();
}

void checkFlag(const Word &Each, const build::BuildModel &Model,
               Findings &Found) {
  const Options &Opts = Model.options();
  // A few flags are rejected only with some values.
  StringRef Spelled = Each.Text;
  std::optional<catalog::NvccFlag> Flag = catalog::findNvccFlag(Spelled);
  if (!Flag) {
    Spelled = Spelled.split('=').first;
    Flag = catalog::findNvccFlag(Spelled);
  }
  if (!Flag || Flag->Life.at(Opts.To).State == catalog::Status::Present)
    return;
  Word Name = Each.slice(0, Spelled.size());
  // Builds choose the word size by the host, and no 32-bit host has a toolkit.
  bool IsForOtherHost =
      catalog::ruleLists("32-bit-flag", Spelled) && Each.has(build::Switched);
  if (!Name.origin() || (IsForOtherHost && !Name.isVerbatim()))
    return;
  bool Fails = !Flag->Life.usableIn(Opts.To) && !IsForOtherHost;
  Finding &New = Found.emplace_back(findingAt(
      Name.origin(), Fails ? severityOf(Each) : Severity::Warning, Spelled,
      "nvcc's '" + Spelled + "' " + describeFate(Flag->Life, Opts.To) +
          (Flag->Advice.empty() ? "" : "; ") + Flag->Advice));
  repairNvccFlag(New, Name, *Flag, Model);
}

} // namespace

Findings checkNvccFlag(const build::BuildModel &Model, cxx::SourceIndex &) {
  Findings Found;
  for (const build::Compilation &Job : Model.compilations()) {
    if (!Job.ByNvcc)
      continue;
    size_t First = Found.size();
    for (auto [Index, Each] : llvm::enumerate(Job.Words))
      if (StringRef(Each->Text).starts_with("-") && !Job.isForwarded(Index))
        checkFlag(*Each, Model, Found);
    size_t Certain = Found.size();
    for (const Word *Each : Job.GuessedAway)
      checkFlag(*Each, Model, Found);
    for (Finding &Each : llvm::drop_begin(Found, Certain)) {
      castDoubt(Each, "its keyword seems to be for another tool");
      Each.Repair.reset();
      Each.ByHand = "check whether nvcc gets this flag";
    }
    for (Finding &Each : llvm::drop_begin(Found, First))
      restOnGuess(Each, Job.guess());
  }
  return Found;
}

} // namespace cudamigrate
