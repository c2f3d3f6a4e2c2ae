#include "checks/cxx/IncludeGraph.h"
#include "checks/core/Parallel.h"
#include "checks/cxx/SourceIndex.h"
#include "llvm/ADT/SetVector.h"

namespace cudamigrate::cxx {

static std::string foldedName(StringRef Path) {
  return Path.drop_front(Path.find_last_of("/\\") + 1).lower();
}

static std::vector<std::string> includeDirectories(const Options &Opts,
                                                   StringRef Path) {
  std::vector<std::string> Directories;
  for (const CompileFlags *Flags : Opts.flagsOf(Path))
    llvm::append_range(Directories, Flags->IncludeDirectories);
  return Directories;
}

ArrayRef<StringRef> IncludeGraph::includes(StringRef Path) {
  return node(Path).second.Includes.get([&] {
    std::vector<std::string> Directories =
        includeDirectories(Index.options(), Path);
    std::vector<StringRef> Paths;
    for (const FileSummary::Include &Included : Index.summary(Path).Includes)
      if (StringRef Found = Index.resolver().resolve(
              Path, Included.Name, Included.IsAngled, Directories);
          !Found.empty())
        Paths.push_back(Found);
    return Paths;
  });
}

std::vector<StringRef> IncludeGraph::forcedIncludes(StringRef Path) {
  std::vector<StringRef> Paths;
  for (const CompileFlags *Flags : Index.options().flagsOf(Path))
    for (const std::string &Name : Flags->ForcedIncludes)
      if (StringRef Found = Index.resolver().resolve(
              Path, Name, /*IsAngled=*/false,
              includeDirectories(Index.options(), Path));
          !Found.empty())
        Paths.push_back(Found);
  return Paths;
}

std::vector<StringRef> IncludeGraph::withForced(StringRef Path) {
  std::vector<StringRef> Paths = forcedIncludes(Path);
  llvm::append_range(Paths, includes(Path));
  return Paths;
}

bool IncludeGraph::coversUnits() const {
  const Options &Opts = Index.options();
  return !Opts.Database && Opts.Flags.ForcedIncludes.empty();
}

/// Whether \p Includer, which may include \p Path, does. A summary cannot tell
/// an #include from a comment that holds one.
bool IncludeGraph::doesInclude(StringRef Includer, StringRef Path) {
  Node &Own = node(Includer);
  auto Collect = [&] {
    llvm::StringSet<> Names;
    if (const SourceFile *File = fileOf(Own)) {
      const TokenStream &Tokens = Index.directives(*File);
      for (const Directive &Line : Tokens.directives())
        if (std::optional<IncludedName> Included = Tokens.includedName(Line))
          Names.insert(foldedName(Included->Name));
    }
    return Names;
  };
  return Own.second.IncludedNames.get(Collect).contains(foldedName(Path));
}

std::vector<StringRef> IncludeGraph::findSources() {
  const Project &Tree = Index.project();
  llvm::SetVector<StringRef> Found;
  for (const ProjectFile &File : Tree.Files)
    if (isSource(File.Lang))
      Found.insert(File.Path);
  forEachIndex(Found.size(),
               [&](size_t I) { std::ignore = includes(Found[I]); });

  auto IsOfUnknownKind = [&](StringRef Path) {
    return !Found.contains(Path) &&
           std::binary_search(Tree.OtherFiles.begin(), Tree.OtherFiles.end(),
                              Path);
  };
  for (size_t I = 0; I < Found.size(); ++I) {
    for (StringRef Included : includes(Found[I]))
      if (IsOfUnknownKind(Included) && doesInclude(Found[I], Included))
        Found.insert(Included);
    for (StringRef Forced : forcedIncludes(Found[I]))
      if (IsOfUnknownKind(Forced))
        Found.insert(Forced);
  }
  std::vector<StringRef> Sorted(Found.begin(), Found.end());
  llvm::sort(Sorted);
  return Sorted;
}

ArrayRef<StringRef> IncludeGraph::sources() {
  return Sources.get([this] { return findSources(); });
}

ArrayRef<StringRef> IncludeGraph::possibleIncluders(StringRef Path) {
  const auto &ByPath = PossibleIncluders.get([this] {
    llvm::StringMap<std::vector<StringRef>> ByPath;
    for (StringRef Source : sources())
      for (StringRef Included : includes(Source))
        if (std::vector<StringRef> &Listed = ByPath[Included];
            Listed.empty() || Listed.back() != Source)
          Listed.push_back(Source);
    return ByPath;
  });
  auto Found = ByPath.find(Path);
  return Found == ByPath.end() ? ArrayRef<StringRef>()
                               : ArrayRef(Found->second);
}

ArrayRef<StringRef> IncludeGraph::includers(StringRef Path) {
  return node(Path).second.Includers.get([&] {
    std::vector<StringRef> Found;
    llvm::copy_if(
        possibleIncluders(Path), std::back_inserter(Found),
        [&](StringRef Includer) { return doesInclude(Includer, Path); });
    return Found;
  });
}

bool IncludeGraph::isIncluded(StringRef Path) {
  return llvm::any_of(possibleIncluders(Path), [&](StringRef Includer) {
    return doesInclude(Includer, Path);
  });
}

const SourceFile *IncludeGraph::fileOf(Node &Own) {
  return Own.second.File.get(
      [&] { return Index.workspace().tryOpen(Own.first()); });
}

std::vector<IncludeGraph::Node *>
IncludeGraph::readableNodes(ArrayRef<StringRef> Paths) {
  std::vector<Node *> Readable;
  for (StringRef Path : Paths)
    if (Node &Each = node(Path); fileOf(Each))
      Readable.push_back(&Each);
  return Readable;
}

ArrayRef<IncludeGraph::Node *> IncludeGraph::below(Node &Own) {
  return Own.second.Below.get(
      [&] { return readableNodes(includes(Own.first())); });
}

ArrayRef<IncludeGraph::Node *> IncludeGraph::above(Node &Own) {
  return Own.second.Above.get(
      [&] { return readableNodes(includers(Own.first())); });
}

/// The nodes that a search has reached, nearest first.
class IncludeGraph::Walk {
public:
  /// It does not enter the nodes whose numbers are in \p Avoided.
  Walk(IncludeGraph &Graph, ArrayRef<Node *> Starts,
       llvm::BitVector Avoided = {})
      : Graph(Graph), Seen(std::move(Avoided)) {
    add(Starts);
  }

  const llvm::BitVector &reachedOrAvoided() const { return Seen; }
  ArrayRef<Node *> reached() const { return Reached; }

  void add(ArrayRef<Node *> Next) {
    if (Seen.size() < Graph.NodeCount)
      Seen.resize(Graph.NodeCount);
    for (Node *Each : Next)
      if (!Seen[Each->second.Number]) {
        Seen.set(Each->second.Number);
        Reached.push_back(Each);
      }
  }

  Walk &follow(ArrayRef<Node *> (IncludeGraph::*Neighbours)(Node &)) {
    for (size_t Done = 0; Done < Reached.size(); ++Done)
      if (auto Next = (Graph.*Neighbours)(*Reached[Done]); !Next.empty())
        add(Next);
    return *this;
  }

  std::vector<const SourceFile *> files() const {
    std::vector<const SourceFile *> Files;
    Files.reserve(Reached.size());
    for (Node *Each : Reached)
      if (const SourceFile *File = Graph.fileOf(*Each))
        Files.push_back(File);
    return Files;
  }

private:
  IncludeGraph &Graph;
  std::vector<Node *> Reached;
  llvm::BitVector Seen;
};

std::vector<const SourceFile *>
IncludeGraph::withIncluded(const SourceFile &File) {
  return Walk(*this, &node(File.path())).follow(&IncludeGraph::below).files();
}

std::vector<const SourceFile *>
IncludeGraph::withIncluders(const SourceFile &File) {
  return Walk(*this, &node(File.path())).follow(&IncludeGraph::above).files();
}

std::vector<const SourceFile *>
IncludeGraph::compiledWith(const SourceFile &File) {
  return Walk(*this, &node(File.path()))
      .follow(&IncludeGraph::above)
      .follow(&IncludeGraph::below)
      .files();
}

std::vector<const SourceFile *>
IncludeGraph::selectCompiledWith(const SourceFile &File, const Twine &Question,
                                 function_ref<bool(const SourceFile &)> Test) {
  DeadEnds &Known = DeadEndsByQuestion[Question.str()];
  std::unique_lock Guard(Known.Lock);
  llvm::BitVector Upwards = Known.Upwards, Downwards = Known.Downwards;
  Guard.unlock();

  Walk Up(*this, &node(File.path()), std::move(Upwards));
  Walk Down(*this, Up.follow(&IncludeGraph::above).reached(),
            std::move(Downwards));
  std::vector<const SourceFile *> Passed =
      Index.select(Down.follow(&IncludeGraph::below).files(), Question, Test);
  if (Passed.empty()) {
    Guard.lock();
    Known.Upwards |= Up.reachedOrAvoided();
    Known.Downwards |= Down.reachedOrAvoided();
  }
  return Passed;
}

std::vector<StringRef> IncludeGraph::mainFilesOf(StringRef Path, size_t Most) {
  std::vector<StringRef> Mains;
  Walk Up(*this, &node(Path));
  for (size_t I = 0; I < Up.reached().size() && Mains.size() < Most; ++I) {
    Node &Each = *Up.reached()[I];
    if (Each.second.IsMain.get([&] {
          return isMainFile(languageOf(Each.first())) || above(Each).empty();
        }))
      Mains.push_back(Each.first());
    else
      Up.add(above(Each));
  }
  if (Mains.empty()) // Headers that only include each other.
    Mains.push_back(Up.reached().front()->first());
  return Mains;
}

} // namespace cudamigrate::cxx
