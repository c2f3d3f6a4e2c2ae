#include "checks/build/model/OptionsOfSource.h"
#include "checks/build/ir/OneOf.h"
#include "checks/catalog/Rules.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace cudamigrate::build {

static bool setsOptionsEverywhere(const Command &Made) {
  return Made.Shape == Form::Call && Made.Root->language() == Language::Meson &&
         catalog::ruleLists("options-everywhere", Made.Name);
}

CommandIndex::CommandIndex(ArrayRef<Command> All) : Linked(All) {
  for (const Command &Made : All) {
    if ((Made.Shape != Form::Run || Made.presumedProgram() != Tool::Unknown) &&
        !(Made.Marks & (Pinned | OtherPlatform)))
      for (StringRef Source : Made.Sources)
        Compiling[Source].push_back(&Made);
    if (Made.Sources.empty() && Made.Shape != Form::Run &&
        (setsOptionsEverywhere(Made) ||
         llvm::any_of(Made.Words, isAboutDeprecations)))
      Sharing[Made.Root].push_back(&Made);
  }
}

OptionsOfSource::OptionsOfSource(const Command &Made, StringRef Source,
                                 const CommandIndex &All)
    : Made(Made), IsLine(Made.Shape == Form::Run) {
  ByNvcc = IsLine
               ? Made.presumedProgram() == Tool::Nvcc
               : languageOf(Source) == Language::Cuda ||
                     llvm::is_contained(
                         llvm::make_first_range(Made.CompiledAsCuda), Source);
  Lang = ByNvcc ? "cuda" : languageOf(Source) == Language::C ? "c" : "cpp";
  for (const Command *Other : All.Sharing.lookup(Made.Root))
    addShared(*Other);
  // A tool puts its general settings before a target's own options.
  for (bool WantsGeneral : {true, false})
    for (const Word &Each : Made.Words)
      if (StringRef Key = Each.Key;
          WantsGeneral ==
          (Key.starts_with("CMAKE_") || Key.ends_with("_AS_ERROR")))
        add(Each);
  if (Made.Shape == Form::Target)
    addInherited(All.Linked);
}

const Word *OptionsOfSource::rejects(CodeSide Side, Outlook Assume) const {
  return Side == CodeSide::Device && !ByNvcc
             ? nullptr
             : optionThatRejects(Options, ByNvcc, Side, Assume);
}

void OptionsOfSource::addInherited(const LinkedTargets &Linked) {
  for (auto [Target, Marks] :
       Linked.reachedFrom(Made, Made.words("LINK_LIBRARIES")))
    for (const Word *Each : Target->words("INTERFACE_COMPILE_OPTIONS"))
      if (Each->isLive() && isForLanguage(*Each))
        Options.push_back({Each, (Marks & Unsettled) || isUncertain(*Each)});
}

void OptionsOfSource::addShared(const Command &Other) {
  if (setsOptionsEverywhere(Other)) {
    std::vector<const Word *> Languages = Other.words("language");
    if (!Languages.empty() && llvm::none_of(Languages, [&](const Word *Each) {
          return Each->Text == Lang;
        }))
      return;
    for (const Word &Each : Other.Words)
      if (Each.Key.empty() && Each.isLive())
        Options.push_back({&Each, Each.has(Unsettled | Switched)});
      else
        add(Each);
    return;
  }
  // A command line is complete, but for what nvcc finds in the environment.
  if (Other.Makes == Product::Interface ||
      (IsLine &&
       !(ByNvcc && Other.Shape == Form::Setting &&
         isOneOf(Other.Name, {"NVCC_APPEND_FLAGS", "NVCC_PREPEND_FLAGS"}))))
    return;
  for (const Word &Each : Other.Words)
    // A target has its own copy of a known setting.
    if (isAboutDeprecations(Each) && !Each.has(Pinned) && isForLanguage(Each) &&
        (Other.Shape != Form::Setting || languagesOf(Each).empty()))
      Options.push_back({&Each, true});
}

StringRef OptionsOfSource::languagesOf(const Word &Each) {
  return catalog::ruleValue("options-for", Each.Key);
}

bool OptionsOfSource::isForLanguage(const Word &Each) const {
  return !Each.has(ByNvcc ? HostOnly : CudaOnly) &&
         (languagesOf(Each).empty() ||
          llvm::is_contained(llvm::split(languagesOf(Each), ' '), Lang));
}

bool OptionsOfSource::mixesHostLanguages() const {
  return llvm::all_of(std::array{Language::C, Language::Cxx},
                      [&](Language Wanted) {
                        return llvm::any_of(Made.Sources, [&](StringRef Path) {
                          return languageOf(Path) == Wanted;
                        });
                      });
}

bool OptionsOfSource::isUncertain(const Word &Each) const {
  return Each.has(Unsettled) ||
         (Each.has(Switched) && !(Made.Marks & Switched)) ||
         (Each.has(HostOnly) && mixesHostLanguages());
}

void OptionsOfSource::add(const Word &Each) {
  if (!Each.isLive() || StringRef(Each.Key).starts_with("INTERFACE_") ||
      (!IsLine && !isForLanguage(Each)))
    return;
  bool IsKeyUnknown = !IsLine && languagesOf(Each).empty();
  if (!IsKeyUnknown || isAboutDeprecations(Each))
    Options.push_back({&Each, IsKeyUnknown || isUncertain(Each)});
}

} // namespace cudamigrate::build
