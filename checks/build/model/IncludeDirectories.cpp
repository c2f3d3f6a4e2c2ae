#include "checks/build/model/IncludeDirectories.h"
#include "checks/catalog/Rules.h"
#include "checks/conventions/Conventions.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Regex.h"

namespace cudamigrate::build {

using catalog::Content;

StringRef variableIn(StringRef Text) {
  return Text.consume_front("${") && Text.consume_back("}") &&
                 !Text.contains('}')
             ? Text
             : "";
}

/// The ${ROOT} or /opt/cuda of which \p Directory is the include directory.
static StringRef rootOf(StringRef Directory) {
  static const llvm::Regex BelowRoot(
      R"(^(\$\{[^}]*\}|/(.*/)?cuda[-0-9.]*)(/\.\.|/bin|/targets/[^/]*)*/+include/*$)",
      llvm::Regex::IgnoreCase);
  if (!Directory.rtrim('/').ends_with_insensitive("include"))
    return "";
  // The match is slow, and every target has the same few directories.
  thread_local llvm::StringMap<size_t> Lengths;
  auto [Length, IsNew] = Lengths.try_emplace(Directory, 0);
  if (SmallVector<StringRef, 4> Match;
      IsNew && BelowRoot.match(Directory, &Match))
    Length->second = Match[1].size();
  return Directory.take_front(Length->second);
}

ToolkitDirectories::ToolkitDirectories(const BuildModel &Model,
                                       StringRef ProjectRoot)
    : ProjectRoot(ProjectRoot) {
  for (const Command &Made : Model.commands())
    for (const Word &Each : Made.Words)
      // The system's own directories hold much more than a toolkit.
      if (StringRef Root = Each.Text; Root.consume_back("/bin/nvcc") &&
                                      Root != "/usr" && Root != "/usr/local")
        HoldingNvcc.insert(Root.ltrim("@+"));
}

IncludeDirectory::Kind ToolkitDirectories::kindOf(StringRef Directory) const {
  Content Holds = catalog::contentOf(variableIn(Directory));
  if (Holds == Content::ToolkitIncludes)
    return IncludeDirectory::ToolkitByCMake;
  if (Directory.starts_with((ProjectRoot + "/").str()))
    return IncludeDirectory::Other;
  StringRef Root = rootOf(Directory), Above = Directory.rtrim('/');
  if (Holds == Content::ToolkitInclude ||
      catalog::contentOf(variableIn(Root)) == Content::ToolkitRoot ||
      catalog::isToolkitDirectory(Root) ||
      (!Root.empty() && HoldingNvcc.contains(Root)) ||
      (Above.consume_back("/include") && Above.starts_with("/") &&
       HoldingNvcc.contains(Above)))
    return IncludeDirectory::Toolkit;
  return suggests(variableIn(Directory), Convention::ToolkitIncludes) ||
                 suggests(Root, Convention::ToolkitRoot)
             ? IncludeDirectory::ToolkitByName
             : IncludeDirectory::Other;
}

std::string ToolkitDirectories::guessAbout(StringRef Directory) const {
  if (kindOf(Directory) != IncludeDirectory::ToolkitByName)
    return "";
  StringRef Root = rootOf(Directory);
  return Root.empty() ? describeGuess(Directory, Convention::ToolkitIncludes)
                      : describeGuess(Root, Convention::ToolkitRoot);
}

bool holdsDirectories(const Word &Each) {
  return Each.Holds == Content::IncludeDirectories ||
         suggests(Each.Key, Convention::IncludeDirectories);
}

std::vector<IncludeDirectory>
includeDirectoriesOf(const Compilation &Job,
                     const ToolkitDirectories &Toolkit) {
  std::vector<IncludeDirectory> All;
  for (auto [Index, Each] : llvm::enumerate(Job.Words)) {
    StringRef Rest = Each->Text;
    if (holdsDirectories(*Each))
      All.push_back({*Each, nullptr});
    else if (!Rest.consume_front("-I") && !Rest.consume_front("-isystem"))
      continue;
    else if (!Rest.empty())
      All.push_back({Each->slice(Each->Text.size() - Rest.size()), Each});
    else if (Index + 1 < Job.Words.size())
      All.push_back({*Job.Words[Index + 1], Each});
  }
  for (IncludeDirectory &Each : All)
    Each.Is = Toolkit.kindOf(Each.Directory.Text);
  for (const Word *Each : Job.Words)
    if (Each->Holds == Content::Libraries &&
        StringRef(Each->Text).starts_with("CUDA::"))
      All.push_back({*Each, nullptr, IncludeDirectory::ToolkitByTarget});
  return All;
}

Origin IncludeDirectory::place(const Command &In) const {
  if (Option)
    return Option->origin();
  // The start of the directory often comes from a variable.
  Origin Tail = Directory.origin(StringRef(Directory.Text).rfind("include"));
  if (!Tail)
    return (Offerer ? *Offerer : In).placeOf(Directory);
  StringRef Before = Tail.File->text().take_front(Tail.Range.Begin);
  Tail.Range.Begin = Before.find_last_of(" \t\n(\"';>") + 1;
  return Tail;
}

} // namespace cudamigrate::build
