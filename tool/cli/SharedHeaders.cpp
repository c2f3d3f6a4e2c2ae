#include "tool/cli/SharedHeaders.h"
#include "checks/core/FileSystem.h"
#include "checks/rewrite/CompatHeader.h"
#include "llvm/Support/Path.h"

namespace cudamigrate::cli {

namespace path = llvm::sys::path;

fix::Changes
sharedHeaders(const fix::Changes &Files, Workspace &Projects,
              function_ref<bool(const std::string &Path)> MayCreate) {
  std::map<StringRef, SmallVector<StringRef>> ByPackage;
  for (const auto &[Path, Change] : Files)
    if (Change.isNew() && path::filename(Path) == rewrite::CompatHeaderName)
      ByPackage[rewrite::packageOf(Projects.projectOf(Path), Path)].push_back(
          Path);
  fix::Changes Shared;
  for (const auto &[Root, Headers] : ByPackage) {
    StringRef Common = path::parent_path(Headers.front());
    for (StringRef Header : Headers)
      while (!isWithin(Header, Common))
        Common = path::parent_path(Common);
    std::string Path = joinPath(Common, rewrite::CompatHeaderName);
    if (Headers.size() == 1 || !MayCreate(Path))
      continue;
    // It takes its first lines, with their endings, from one of them.
    const fix::FileChange &Model = Files.at(Headers.front().str());
    StringRef Rest = Model.after();
    for (size_t Left = rewrite::CompatHeaderPreamble.count('\n'); Left; --Left)
      Rest = Rest.split('\n').second;
    StringRef Preamble = Model.after().drop_back(Rest.size());
    Shared.try_emplace(Path, std::nullopt)
        .first->second.apply({{{}, Preamble.str(), Model.spans().front().Why}});
  }
  return Shared;
}

} // namespace cudamigrate::cli
