#include "checks/catalog/BuildNames.h"
#include "checks/catalog/Rules.h"
#include "checks/catalog/Table.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSwitch.h"
#include <string_view>

namespace cudamigrate::embedded {
extern const std::string_view BuildNames;
} // namespace cudamigrate::embedded

namespace cudamigrate::catalog {

static Content parseContent(StringRef Spelled) {
  return llvm::StringSwitch<Content>(Spelled)
      .Case("other", Content::Other)
      .Case("cuda-sources", Content::CudaSources)
      .Case("options", Content::Options)
      .Case("definitions", Content::Definitions)
      .Case("include-directories", Content::IncludeDirectories)
      .Case("search-path", Content::SearchPath)
      .Case("toolkit-root", Content::ToolkitRoot)
      .Case("toolkit-include", Content::ToolkitInclude)
      .Case("toolkit-includes", Content::ToolkitIncludes)
      .Case("libraries", Content::Libraries)
      .Case("cccl", Content::Cccl)
      .Case("standard", Content::Standard)
      .Case("features", Content::Features)
      .Case("separable", Content::Separable)
      .Case("host-compiler", Content::HostCompiler)
      .Case("toolset", Content::Toolset)
      .Case("shared-library", Content::SharedLibrary)
      .Case("executable", Content::Executable)
      .Case("architectures", Content::Architectures)
      .Case("architecture-pairs", Content::ArchitecturePairs)
      .Case("cmake-architectures", Content::CMakeArchitectures)
      .Case("torch-architectures", Content::TorchArchitectures)
      .Case("version", Content::Version)
      .Case("full-version", Content::FullVersion)
      .Case("major", Content::Major)
      .Case("minor", Content::Minor);
}

ArrayRef<BuildName> buildNames() {
  static const std::vector<BuildName> All = [] {
    std::vector<BuildName> Rows;
    Table(embedded::BuildNames).forEachRow([&](Row Fields) {
      Rows.push_back({Fields[0], parseContent(Fields[1]),
                      Fields[2] == "nvcc"     ? Compiler::Nvcc
                      : Fields[2] == "host"   ? Compiler::Host
                      : Fields[2] == "linker" ? Compiler::Linker
                                              : Compiler::Any,
                      !Fields[3].empty()});
    });
    return Rows;
  }();
  return All;
}

const BuildName *findBuildName(StringRef Name) {
  static const auto ByName = [] {
    llvm::StringMap<const BuildName *> Index;
    for (const BuildName &Each : buildNames())
      Index[Each.Name] = &Each;
    return Index;
  }();
  return ByName.lookup(Name);
}

Content contentOf(StringRef Name) {
  const BuildName *Known = findBuildName(Name);
  return Known ? Known->Holds : Content::Other;
}

bool isToolkitDirectory(StringRef Path) {
  return ruleLists("toolkit-directory", Path.rtrim("-.0123456789"));
}

} // namespace cudamigrate::catalog
