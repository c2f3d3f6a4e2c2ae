#include "checks/build/model/Standards.h"
#include "checks/conventions/Conventions.h"
#include "llvm/ADT/STLExtras.h"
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

/// As cxx_std_17 is.
static bool isStandardFeature(StringRef Text) {
  return Text.starts_with("cxx_std_") || Text.starts_with("cuda_std_");
}

static std::vector<Standard> standardsInWords(const Compilation &Job) {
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
             isStandardFeature(Text))
      addStandard(*Each, Standards, /*IsMinimum=*/true);
  }
  for (const Word &Value :
       Job.valuesOf({"-std", "--std", Job.ByNvcc ? "cuda_std" : "cpp_std"}))
    if (StringRef(Value.Text).contains("++") || !Value.isKnown())
      addStandard(Value, Standards);
  return Standards;
}

std::vector<Standard> standardsOf(const Compilation &Job) {
  std::vector<Standard> Own = standardsInWords(Job);
  if (Job.GuessedAway.empty())
    return Own;
  // The words lie in one command, so their addresses give their order.
  Compilation Whole = Job;
  llvm::append_range(Whole.Words, Job.GuessedAway);
  llvm::sort(Whole.Words);
  std::vector<Standard> All;
  for (Standard &Each : standardsInWords(Whole)) {
    if (llvm::any_of(Job.GuessedAway, [&](const Word *Away) {
          return Away->Key == Each.Spelling.Key;
        })) {
      // If the guess is wrong, a later standard adds no fault.
      if (llvm::any_of(
              Own, [&](const Standard &Sure) { return Sure.Year < Each.Year; }))
        continue;
      Each.Spelling.Marks |= Doubtful | Guessed;
    }
    All.push_back(std::move(Each));
  }
  return All;
}

static bool asksForAtLeast(const Command &Target, unsigned RequiredYear) {
  return llvm::any_of(Target.Words, [&](const Word &Each) {
    StringRef Text = Each.Text;
    return isStandardFeature(Text) &&
           yearOf(Text.rsplit('_').second) >= RequiredYear;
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
  return Job.Command->Name == "project" &&
         Job.Command->Root->language() == Language::Meson;
}

} // namespace cudamigrate::build
