#include "checks/build/model/Standing.h"
#include "checks/conventions/Conventions.h"

namespace cudamigrate::build {

std::string describe(Standing Has, StringRef Name, Release To) {
  std::string Source = ("'" + Name + "'").str();
  switch (Has) {
  case Standing::LeftOut:
    return "the build leaves " + Source + " out under CUDA " + To.str();
  case Standing::OtherPlatform:
    return "the build compiles " + Source + " only for another platform";
  case Standing::SeemsOtherPlatform:
    return "the build compiles " + Source + " only behind a switch, and, " +
           describeGuess(Convention::ForOtherPlatform);
  case Standing::Doubtful:
    return "the build may leave " + Source + " out under CUDA " + To.str();
  case Standing::Unnamed:
    return "no build file names " + Source;
  case Standing::Switched:
    return "the build compiles " + Source + " only behind a switch";
  case Standing::Built:
    break;
  }
  return {};
}

Standing standingWith(Traits Marks) {
  return Marks & OtherPlatform        ? Standing::OtherPlatform
         : Marks & SeemsOtherPlatform ? Standing::SeemsOtherPlatform
         : Marks & Doubtful           ? Standing::Doubtful
         : Marks & Switched           ? Standing::Switched
                                      : Standing::Built;
}

void raise(llvm::StringMap<Standing> &All, StringRef Key, Standing Has) {
  Standing &Best = All.try_emplace(Key, Has).first->second;
  Best = std::max(Best, Has);
}

} // namespace cudamigrate::build
