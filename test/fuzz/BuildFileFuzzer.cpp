#include "checks/arch/ListFix.h"
#include "checks/arch/Support.h"
#include "checks/build/model/BuildModel.h"
#include "checks/cxx/SourceIndex.h"
#include <cstdlib>

using namespace cudamigrate;

/// Reads and evaluates the input as the build file that its first byte picks,
/// and repairs its architectures. Every range must lie inside the file.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t *Data, size_t Size) {
  static constexpr StringLiteral Names[] = {
      "CMakeLists.txt", "CMakePresets.json", "Makefile",
      "setup.py",       "pyproject.toml",    "requirements.txt",
      "build.sh",       "Dockerfile",        "ci.yml",
      "BUILD",          ".bazelrc",          "meson.build",
      "app.vcxproj",    "build.rs",          "compile_commands.json",
      "tool.py"};
  if (Size == 0)
    return 0;
  std::string Path =
      ("/nonexistent/" + Names[Data[0] % std::size(Names)]).str();
  llvm::StringMap<std::string> Overlay;
  Overlay[Path] = std::string(Data + 1, Data + Size);
  Workspace Files({}, std::move(Overlay));
  Project Tree{"/nonexistent", {{Path, languageOf(Path)}}};
  Options Opts;
  Opts.From = {12, 0};
  Opts.To = {13, 0};

  build::BuildModel Build(Files, Tree, Opts);
  cxx::SourceIndex Index(Files, Tree, Opts);
  std::vector<arch::Mention> All = arch::mentionsIn(Build);
  for (const auto &Line : arch::groupByLine(All, [&](arch::Architecture Each) {
         return !arch::isSupported(Each, Opts.To);
       })) {
    Finding Found = arch::findingOn(Line);
    arch::ListFixer(Build, Index, All).repair(Found, Line[0]);
    std::vector<ByteRange> Ranges{Found.Range};
    for (const Edit &Each : Found.Repair.value_or(Fix()).Edits)
      Ranges.push_back(Each.Range);
    for (ByteRange Each : Ranges)
      if (Each.Begin > Each.End || Each.End >= Size)
        std::abort();
  }
  return 0;
}
