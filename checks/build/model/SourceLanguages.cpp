#include "checks/build/model/SourceLanguages.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace cudamigrate::build {

std::vector<Compilation> compilationsByLanguage(const BuildModel &Model) {
  llvm::SmallPtrSet<const SourceFile *, 4> Roots;
  Model.forEachLiveWord([&](const Command &Made, const Word &Each) {
    if (Each.Key == "LANGUAGE" && Each.Text == "CUDA")
      Roots.insert(Made.Root);
  });
  std::vector<Compilation> Jobs;
  for (const Command &Made : Model.commands()) {
    if (Made.Shape != Form::Target || !Roots.contains(Made.Root))
      continue;
    Compilation Job{&Made, /*ByNvcc=*/true, {}, {}, {}};
    for (const Word &Each : Made.Words)
      if (Each.isLive() && !Each.has(HostOnly) && Each.Key != "CXX_STANDARD" &&
          Each.Key != "CMAKE_CXX_FLAGS")
        Job.Words.push_back(&Each);
    for (StringRef Source : Made.Sources)
      if (Language Lang = languageOf(Source);
          Lang == Language::C || Lang == Language::Cxx)
        Job.Sources.push_back(Source);
    if (!Job.Sources.empty())
      Jobs.push_back(std::move(Job));
  }
  return Jobs;
}

} // namespace cudamigrate::build
