#include "checks/stack/Variants.h"
#include "checks/build/ir/ReleaseNames.h"
#include "checks/stack/DependencyFinding.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

namespace cudamigrate::stack {

using build::Dependency;
using build::Fit;
using build::PackageSpec;

/// What rests on a guess excuses only what is itself known by one.
static bool mayReplace(const Dependency &Old, const Dependency &New) {
  return New.Fits >= Fit::New && !(New.Marks & ~Old.Marks & build::Guessed) &&
         (!New.Spec.IsInOtherRegistry || Old.Spec.IsInOtherRegistry);
}

/// Whether one environment has both as alternatives, or on purpose.
static bool standTogether(const Dependency &Old, const Dependency &New) {
  if (Old.Fits != Fit::Old || !mayReplace(Old, New) ||
      Old.Environments[0] != New.Environments[0] || Old.IsBase != New.IsBase)
    return false;
  // As in a list of the directories to search.
  if (Old.Spec.Is == PackageSpec::Directory)
    return Old.Where.File == New.Where.File &&
           Old.Where.File->position(Old.Where.Range.Begin).Line ==
               New.Where.File->position(New.Where.Range.Begin).Line;
  return !Old.IsMandatory || Old.Spec.HasMarker ||
         (Old.Marks & (build::Switched | build::Doubtful));
}

static std::optional<build::NamedRelease> majorInLabel(const Dependency &Each) {
  return suggests(Each.Label, Convention::PinningName)
             ? build::namedMajor(Each.Label)
             : std::nullopt;
}

Variants::Variants(const build::BuildModel &Model) : To(Model.options().To) {
  for (const Dependency &Each : Model.dependencies()) {
    ByStem[Each.Spec.Stem].push_back(&Each);
    HasNamedVariant |= isNamedForNew(Each);
  }
  for (const Dependency &New : Model.dependencies()) {
    if (New.Fits != Fit::OnlyNew || (New.Marks & build::Presumed) ||
        New.Spec.Is == PackageSpec::Directory ||
        (New.Spec.Is == PackageSpec::Image && !New.IsBase))
      continue;
    if (llvm::none_of(alike(New), [&](const Dependency *Old) {
          return standTogether(*Old, New);
        })) {
      if (const Dependency *&Mover = Movers[New.Environments[0]];
          !Mover || New.IsBase)
        Mover = &New;
    } else if (guessAboutTag(New, To).empty()) {
      ForBoth.push_back(New.Environments[0]);
    }
  }
}

const Variants::Group &Variants::alike(const Dependency &Each) const {
  return ByStem.at(Each.Spec.Stem);
}

bool Variants::isNamedForNew(const Dependency &Each) const {
  std::optional<build::NamedRelease> Named = majorInLabel(Each);
  return Each.Fits >= Fit::New && Named && Named->Toolkit.Major >= To.Major;
}

bool Variants::hasAlternativeInPlace(const Dependency &Old) const {
  return llvm::any_of(alike(Old), [&](const Dependency *New) {
    return standTogether(Old, *New);
  });
}

const Dependency *Variants::movedBy(const Dependency &Old) const {
  bool IsDirectory = Old.Spec.Is == PackageSpec::Directory;
  if ((Old.Spec.Is == PackageSpec::Image && !Old.IsBase) ||
      hasAlternativeInPlace(Old))
    return nullptr;
  for (unsigned Environment : Old.Environments) {
    if (IsDirectory && llvm::is_contained(ForBoth, Environment))
      break;
    auto Mover = Movers.find(Environment);
    // Only an image or a toolkit says which directories there are.
    if (Mover != Movers.end() &&
        (!IsDirectory || Mover->second->IsBase ||
         Mover->second->library() == catalog::ToolkitLibrary))
      return Mover->second;
  }
  return nullptr;
}

bool Variants::hasAlternative(const Dependency &Old) const {
  return hasAlternativeInPlace(Old) ||
         (!Old.IsMandatory &&
          llvm::any_of(alike(Old), [&](const Dependency *New) {
            return mayReplace(Old, *New) && New->Root == Old.Root &&
                   !New->IsMandatory;
          }));
}

std::string Variants::guessAgainst(const Dependency &Old) const {
  if (Old.Spec.SeemsToLackCuda)
    return describeGuess(Old.Text, Convention::BuildWithoutCuda);
  // The guess about a list of requirements may come from this very name.
  bool NamesItself = Old.Spec.CudaMajor && !Old.IsInCommand &&
                     Old.Spec.Is == PackageSpec::Package;
  if ((Old.CommandMarks & build::SeemsOtherPlatform) ||
      (Old.SeemsForOtherToolkit && !NamesItself))
    return describeGuess(Convention::ForOtherToolkit);
  if (std::optional<build::NamedRelease> Named = majorInLabel(Old))
    return Named->Toolkit.Major < To.Major && HasNamedVariant
               ? describeGuess(Old.Label, Convention::PinningName)
               : "";
  if (!Old.Spec.AsksForGpu && Old.Spec.Is == PackageSpec::Package &&
      suggests(Old.Label, Convention::WithoutCuda))
    return describeGuess(Old.Label, Convention::WithoutCuda);
  auto Sibling = llvm::find_if(alike(Old), [&](const Dependency *New) {
    using llvm::sys::path::parent_path;
    return New->Root != Old.Root &&
           New->Root->language() == Old.Root->language() &&
           parent_path(New->Root->path()) == parent_path(Old.Root->path()) &&
           (isNamedForNew(*New) || (New->IsBase && New->Fits >= Fit::New));
  });
  return Sibling == alike(Old).end()
             ? ""
             : describeGuess(
                   llvm::sys::path::filename((*Sibling)->Root->path()),
                   Convention::NewVariant);
}

} // namespace cudamigrate::stack
