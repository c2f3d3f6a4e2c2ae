#include "checks/build/dialects/shell/ReleaseQuery.h"
#include "checks/build/dialects/Editor.h"

namespace cudamigrate::build {

std::string majorQuery(StringRef Compiler) {
  return (Compiler +
          R"( --version 2>/dev/null | sed -n 's/.*release \([0-9]*\).*/\1/p')")
      .str();
}

std::string releaseTest(const Twine &Version, unsigned Major) {
  return (Version + " 2>/dev/null | grep -E '" + releasePattern(Major) +
          "' >/dev/null")
      .str();
}

std::string askedCompilerCaveat(StringRef Asked) {
  return ("check that '" + Asked + "' is the compiler that gets this list")
      .str();
}

} // namespace cudamigrate::build
