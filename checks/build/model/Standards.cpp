#include "checks/build/model/Standards.h"
#include "checks/conventions/Conventions.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/StringSwitch.h"

namespace cudamigrate::build {

unsigned yearOf(StringRef Spelling) {
  unsigned Digits = 0;
  if (Spelling.size() == 2 && !Spelling.getAsInteger(10, Digits))
    return Digits + (Digits == 98 ? 1900 : 2000);
  return llvm::StringSwitch<unsigned>(Spelling)
      .Case("0x", 2011)
      .Case("1y", 2014)
      .Default(~0U);
}

static void addStandard(const Word &Value, std::vector<Standard> &Standards,
                        bool IsMinimum = false) {
  size_t Prefix = StringRef(Value.Text).find_last_of("+_") + 1;
  Word Spelling = Value.slice(Prefix);
  Standards.push_back({Spelling, yearOf(Spelling.Text), IsMinimum});
}

std::vector<Standard> standardsOf(const Compilation &Job) {
  std::vector<Standard> Standards;
  auto HasKey = [&](StringRef Key) {
    return llvm::any_of(Job.Words,
                        [&](const Word *Each) { return Each->Key == Key; });
  };
  StringRef Property =
      Job.ByNvcc && HasKey("CUDA_STANDARD") ? "CUDA_STANDARD" : "CXX_STANDARD";
  for (const Word *Each : Job.Words) {
    StringRef Text = Each->Text;
    if (Each->Key == Property || Each->Key == "CMAKE_CUDA_STANDARD" ||
        Text.starts_with("/std:c++"))
      addStandard(*Each, Standards);
    else if (Each->Holds == catalog::Content::Features &&
             Text.contains("_std_"))
      addStandard(*Each, Standards, /*IsMinimum=*/true);
  }
  for (const Word &Value :
       Job.valuesOf({"-std", "--std", Job.ByNvcc ? "cuda_std" : "cpp_std"}))
    if (StringRef(Value.Text).contains("++") || !Value.isKnown())
      addStandard(Value, Standards);
  if (Standards.empty() && !Job.GuessedAway.empty()) {
    Standards = standardsOf(Job.ifGuessIsWrong());
    for (Standard &Each : Standards)
      Each.Spelling.Marks |= Doubtful | Guessed;
  }
  return Standards;
}

static bool asksForAtLeast(const Command &Target, unsigned RequiredYear) {
  return llvm::any_of(Target.Words, [&](const Word &Each) {
    StringRef Year = StringRef(Each.Text).rsplit("_std_").second;
    return !Year.empty() && yearOf(Year) >= RequiredYear;
  });
}

std::string whyStandardMayRise(const Compilation &Job, const BuildModel &Model,
                               unsigned RequiredYear) {
  if (!Job.isTarget())
    return "";
  std::string Guess;
  for (const Word *Linked : Job.Command->words("LINK_LIBRARIES")) {
    StringRef Name = Linked->Text;
    auto [Package, Rest] = Name.split("::");
    // CMake's own imported targets ask for no standard.
    if (!Rest.empty()
            ? !llvm::is_contained({"CUDA", "Threads", "OpenMP"}, Package)
            : llvm::any_of(Model.commands(), [&](const Command &Other) {
                return Other.Name == Name &&
                       asksForAtLeast(Other, RequiredYear);
              }))
      return "a linked target may raise the standard";
    if (Guess.empty())
      Guess = guessFrom(Name, Convention::Torch);
  }
  return Guess;
}

bool holdsForAllSources(const Compilation &Job) {
  return Job.Command->Name == "project"; // Meson's.
}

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
