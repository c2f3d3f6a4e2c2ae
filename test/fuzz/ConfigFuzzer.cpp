#include "checks/core/GitIndex.h"
#include "tool/config/ConfigDump.h"
#include "tool/config/ConfigFile.h"
#include "tool/config/Suppressions.h"

using namespace cudamigrate;

/// Everything that says what to scan and what to accept: configuration files,
/// ignore files, the git index and suppression comments.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t *Data, size_t Size) {
  static constexpr Release Releases[] = {{11, 8}, {12, 0}, {13, 0}};
  config::Vocabulary Known{Releases, {"api-removed", "arch-unsupported"}};
  StringRef Text(reinterpret_cast<const char *>(Data), Size);

  if (auto File = llvm::expectedToOptional(
          config::parseConfigFile(Text, "/p", Known))) {
    File->excludes("/p/src/deep/kernel.cu");
    if (auto InForce =
            llvm::expectedToOptional(config::combine(*File, {}, Known)))
      config::writeConfigFile(*InForce, File->ExcludePatterns, Known,
                              llvm::nulls());
  }

  IgnoreRules Rules;
  Rules.addLines(Text);
  Rules.covers("src/deep/kernel.cu");
  llvm::consumeError(
      readGitIndex([&](StringRef) { return Text.str(); }, 20).takeError());

  for (const char *Path : {"/p/a.cu", "/p/a.cmake", "/p/a.props"}) {
    SourceFile File(Path, Text.str());
    config::Suppressions(File, Known.Checks).unused({"api-removed"});
  }
  return 0;
}
