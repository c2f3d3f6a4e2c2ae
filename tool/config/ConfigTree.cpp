#include "tool/config/ConfigTree.h"
#include "checks/core/FileSystem.h"
#include "tool/config/ConfigDump.h"
#include "tool/config/ConfigFile.h"
#include "tool/report/Report.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/YAMLParser.h"

namespace cudamigrate::config {

namespace path = llvm::sys::path;

Error ConfigTree::blame(StringRef File, StringRef Separator,
                        Error Cause) const {
  if (File.empty())
    return Cause;
  return llvm::createStringError(
      report::relativePath(File, CommandLine.Directory) + Separator +
      llvm::toString(std::move(Cause)));
}

Expected<const Configuration &> ConfigTree::inForce(Loaded &Nearest) {
  if (Nearest.InForce)
    return *Nearest.InForce;
  Expected<Configuration> Combined = combine(Nearest.File, CommandLine, Known);
  if (!Combined)
    return blame(Nearest.Path, ": ", Combined.takeError());
  Combined->Origin = Nearest.Path;
  return Nearest.InForce.emplace(std::move(*Combined));
}

/// An empty \p File stands for no configuration file.
Expected<ConfigTree::Loaded &> ConfigTree::load(StringRef File) {
  if (auto It = ByFile.find(File); It != ByFile.end())
    return It->second;
  Loaded New;
  if (!File.empty()) {
    Expected<std::string> Text = readText(File, /*MaxMebibytes=*/1);
    if (!Text)
      return blame(File, ": ", Text.takeError());
    if (Error Failure = parseConfigFile(*Text, path::parent_path(File), Known)
                            .moveInto(New.File))
      return blame(File, ":", std::move(Failure));
  }
  New.Path = File.str();
  return ByFile.try_emplace(File, std::move(New)).first->second;
}

Expected<ConfigTree::Loaded &> ConfigTree::nearest(StringRef Directory) {
  if (!ForcedFile.empty() || Directory.empty())
    return load(ForcedFile);
  if (Loaded *Cached = ByDirectory.lookup(Directory))
    return *Cached;
  std::string File = joinPath(Directory, ConfigFileName);
  Expected<Loaded &> Found = llvm::sys::fs::exists(File)
                                 ? load(File)
                                 : nearest(path::parent_path(Directory));
  if (Found)
    ByDirectory[Directory] = &*Found;
  return Found;
}

Expected<const Configuration &> ConfigTree::ofDirectory(StringRef Directory) {
  Expected<Loaded &> Found = nearest(Directory);
  if (!Found)
    return Found.takeError();
  return inForce(*Found);
}

Expected<const Configuration *> ConfigTree::ofFile(StringRef Path) {
  if (CommandLine.excludes(Path))
    return nullptr;
  // From the outside in: an excluded directory stays excluded, and is not read,
  // even if it has a configuration file of its own.
  SmallVector<StringRef, 16> Directories;
  for (StringRef Above = path::parent_path(Path); !Above.empty();
       Above = path::parent_path(Above))
    Directories.push_back(Above);
  Loaded *Innermost = nullptr;
  for (StringRef Directory : llvm::reverse(Directories)) {
    Expected<Loaded &> Found = nearest(Directory);
    if (!Found)
      return Found.takeError();
    if (&*Found != Innermost && Found->File.excludes(Path))
      return nullptr;
    Innermost = &*Found;
  }
  Expected<const Configuration &> InForce =
      ofDirectory(path::parent_path(Path));
  if (!InForce)
    return InForce.takeError();
  return &*InForce;
}

Expected<const Settings *> ConfigTree::baselineOf(StringRef Directory) {
  for (; !Directory.empty(); Directory = path::parent_path(Directory)) {
    Expected<Loaded &> Found = nearest(Directory);
    if (!Found)
      return Found.takeError();
    if (!Found->File.Baseline.empty())
      return &Found->File;
  }
  return nullptr;
}

Error ConfigTree::dump(StringRef Directory, llvm::raw_ostream &Out) {
  Expected<Loaded &> Found = nearest(Directory);
  if (!Found)
    return Found.takeError();
  Expected<const Configuration &> InForce = inForce(*Found);
  if (!InForce)
    return InForce.takeError();
  Expected<const Settings *> Naming = baselineOf(Directory);
  if (!Naming)
    return Naming.takeError();
  StringRef Origin = InForce->Origin;
  if (Origin.empty())
    Out << "# No " << ConfigFileName << " applies.\n";
  else
    Out << "# From "
        << report::printable(
               report::relativePath(Origin, CommandLine.Directory))
        << "\n";
  std::vector<std::string> Excluded = Found->File.ExcludePatterns;
  llvm::append_range(Excluded, CommandLine.ExcludePatterns);
  writeConfigFile(*InForce, Excluded, Known, Out);
  if (*Naming)
    Out << "baseline: \""
        << llvm::yaml::escape(report::relativePath((*Naming)->Baseline,
                                                   path::parent_path(Origin)),
                              /*EscapePrintable=*/false)
        << "\"\n";
  return Error::success();
}

} // namespace cudamigrate::config
