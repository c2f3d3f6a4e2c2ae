#include "checks/cxx/SourceIndex.h"
#include "checks/core/ReadingFile.h"
#include "checks/cxx/pp/UnitCache.h"
#include "llvm/ADT/StringSet.h"
#include <set>

namespace cudamigrate::cxx {

struct SourceIndex::Entry {
  Lazy<FileSummary> Summary;
  Lazy<TokenStream> Tokens;
  Lazy<TokenStream> Directives;
  /// For each directive, the project file that it includes.
  Lazy<std::vector<llvm::StringMapEntry<Entry> *>> DirectiveTargets;
  Lazy<const SourceFile *> File;
};

namespace {
/// What one test of select() has made of each file.
struct Selection {
  std::mutex Lock;
  llvm::DenseMap<const SourceFile *, bool> Passes;
};
} // namespace

struct SourceIndex::State {
  State(SourceIndex &Index, ScanContext Scan)
      : Scan(std::move(Scan)), Graph(Index), Units(Index) {}

  static inline std::atomic<size_t> Count = 0;
  /// Unlike an address, it is never used again.
  const size_t Serial = ++Count;
  ScanContext Scan;
  IncludeGraph Graph;
  UnitCache Units;
  Lazy<const WatchList *> Watched;
  Lazy<IncludeResolver> Resolver;
  Lazy<std::optional<std::vector<StringRef>>> ScannedMainFiles;
  Lazy<Indirections> OfScannedFiles, OfProject;
  SharedMap<Entry> Entries;
  SharedMap<Lazy<std::vector<const SourceFile *>>> FilesByWord;
  SharedMap<Selection> Selections;

  std::mutex Lock;
  llvm::StringSet<> Saved;
  std::set<SkippedFile> Skipped;
};

SourceIndex::SourceIndex(Workspace &Files, const Project &Tree,
                         const Options &Opts, ScanContext Scan)
    : Files(Files), Tree(Tree), Opts(Opts),
      Shared(std::make_unique<State>(*this, std::move(Scan))) {}

SourceIndex::~SourceIndex() = default;

bool SourceIndex::isScanned(StringRef Path) const {
  return Shared->Scan.Paths.empty() ||
         llvm::binary_search(Shared->Scan.Paths, Path);
}

const WatchList &SourceIndex::watched() const {
  return *Shared->Watched.get([this] { return &WatchList::of(Opts); });
}

const IncludeResolver &SourceIndex::resolver() const {
  return Shared->Resolver.get(
      [this] { return IncludeResolver(Files, Tree, Opts.To); });
}

SourceIndex::Entry &SourceIndex::entry(StringRef Path) {
  return Shared->Entries[Path];
}

/// Every #include of every unit comes here, so each thread keeps its own table,
/// which needs neither a lock nor a hash of the path.
SourceIndex::Entry &SourceIndex::entry(const SourceFile &File) {
  thread_local size_t Owner = 0;
  thread_local llvm::DenseMap<const SourceFile *, llvm::StringMapEntry<Entry> *>
      ByFile;
  if (std::exchange(Owner, Shared->Serial) != Shared->Serial)
    ByFile.clear();
  llvm::StringMapEntry<Entry> *&Known = ByFile[&File];
  // A temporary file leaves its address to another.
  if (!Known || Known->first() != File.path())
    Known = &Shared->Entries.entry(File.path());
  return Known->second;
}

UnitCache &SourceIndex::units() const { return Shared->Units; }

const FileSummary &SourceIndex::summary(StringRef Path) {
  return summary(entry(Path), Path);
}

const FileSummary &SourceIndex::summary(const SourceFile &File) {
  return summary(entry(File), File.path());
}

const FileSummary &SourceIndex::summary(Entry &Own, StringRef Path) {
  return Own.Summary.get([&] {
    ReadingFile Reading(Path);
    FileSummary Summary;
    if (Error Failure = Files.peek(Path, [&](StringRef Text) {
          Summary = summarize(Text, watched(), Shared->Scan.Wanted);
        }))
      Summary.Failure = llvm::toString(std::move(Failure));
    return Summary;
  });
}

const TokenStream &SourceIndex::tokens(const SourceFile &File) {
  return entry(File).Tokens.get([&] { return TokenStream(File); });
}

const TokenStream &SourceIndex::directives(const SourceFile &File) {
  return entry(File).Directives.get(
      [&] { return TokenStream(File, TokenStream::Extent::DirectivesOnly); });
}

bool SourceIndex::hasWord(const SourceFile &File, StringRef Word) {
  return summary(File).Words.mayContain(wordHash(Word)) &&
         containsWord(File.text(), Word);
}

bool SourceIndex::spells(const SourceFile &File, StringRef Word) {
  return hasWord(File, Word) &&
         tokens(File).hasWord({0, tokens(File).size()}, Word);
}

const std::vector<const SourceFile *> &
SourceIndex::filesMentioning(StringRef Word) {
  return Shared->FilesByWord[Word].get([&] {
    std::vector<const SourceFile *> Found;
    std::uint32_t Hash = wordHash(Word);
    for (StringRef Path : includeGraph().sources()) {
      bool IsMatch = false;
      if (summary(Path).Words.mayContain(Hash))
        llvm::consumeError(Files.peek(
            Path, [&](StringRef Text) { IsMatch = containsWord(Text, Word); }));
      if (const SourceFile *File = IsMatch ? Files.tryOpen(Path) : nullptr)
        Found.push_back(File);
    }
    return Found;
  });
}

bool SourceIndex::isMacroOfProject(StringRef Word) {
  auto Defines = [&](const SourceFile *File) {
    const TokenStream &Tokens = directives(*File);
    return llvm::any_of(Tokens.directives(), [&](const Directive &Line) {
      return Line.Kind == DirectiveKind::Define &&
             Tokens.text(Line.operands().Begin) == Word;
    });
  };
  return remember("macro " + Word,
                  [&] { return llvm::any_of(filesMentioning(Word), Defines); });
}

const SourceFile *SourceIndex::findInclude(const SourceFile &Includer,
                                           const IncludedName &Included,
                                           ArrayRef<std::string> Directories) {
  StringRef Path = resolver().resolve(Includer.path(), Included.Name,
                                      Included.IsAngled, Directories);
  return Path.empty() ? nullptr : Files.tryOpen(Path);
}

const SourceFile *SourceIndex::included(const TokenStream &Directives,
                                        const Directive &Line) {
  const SourceFile &Includer = Directives.file();
  auto *Target = entry(Includer).DirectiveTargets.get([&] {
    std::vector<llvm::StringMapEntry<Entry> *> Targets;
    for (const Directive &Each : Directives.directives()) {
      StringRef Path;
      if (std::optional<IncludedName> Included = Directives.includedName(Each))
        Path = resolver().resolve(Includer.path(), Included->Name,
                                  Included->IsAngled,
                                  Opts.Flags.IncludeDirectories);
      Targets.push_back(Path.empty() ? nullptr : &Shared->Entries.entry(Path));
    }
    return Targets;
  })[&Line - Directives.directives().begin()];
  if (!Target)
    return nullptr;
  return Target->second.File.get(
      [&] { return Files.tryOpen(Target->first()); });
}

IncludeGraph &SourceIndex::includeGraph() const { return Shared->Graph; }

/// Nothing if a header is scanned too: any file may include that, after
/// defining what it likes.
std::optional<std::vector<StringRef>> SourceIndex::scannedMainFiles() {
  std::vector<StringRef> Mains;
  for (StringRef Path : Shared->Scan.Paths) {
    if (isMainFile(languageOf(Path)))
      Mains.push_back(Path);
    else if (!isBuildFile(languageOf(Path)))
      return std::nullopt;
  }
  return Mains;
}

const Indirections &SourceIndex::indirections(StringRef Path) {
  const auto &Mains =
      Shared->ScannedMainFiles.get([this] { return scannedMainFiles(); });
  if (Mains && llvm::binary_search(*Mains, Path))
    return Shared->OfScannedFiles.get(
        [&] { return Indirections(*this, *Mains); });
  return Shared->OfProject.get(
      [this] { return Indirections(*this, includeGraph().sources()); });
}

bool SourceIndex::buildDefines(StringRef Macro, const SourceFile &Main) const {
  return Shared->Scan.BuildDefines &&
         Shared->Scan.BuildDefines(Macro, Main.path());
}

bool SourceIndex::anyBuildDefines(StringRef Macro) const {
  return Shared->Scan.BuildDefines && Shared->Scan.BuildDefines(Macro, "");
}

bool SourceIndex::remember(const Twine &Question, function_ref<bool()> Answer) {
  return rememberAs<bool>(Question, Answer);
}

std::vector<const SourceFile *>
SourceIndex::select(std::vector<const SourceFile *> Among,
                    const Twine &Question,
                    function_ref<bool(const SourceFile &)> Test) {
  Selection &Known = Shared->Selections[Question.str()];
  std::unique_lock Guard(Known.Lock);
  llvm::erase_if(Among, [&](const SourceFile *File) {
    if (auto Found = Known.Passes.find(File); Found != Known.Passes.end())
      return !Found->second;
    Guard.unlock();
    bool Passes = Test(*File);
    Guard.lock();
    Known.Passes[File] = Passes;
    return !Passes;
  });
  return Among;
}

StringRef SourceIndex::save(StringRef Text) {
  std::scoped_lock Guard(Shared->Lock);
  return Shared->Saved.insert(Text).first->getKey();
}

void SourceIndex::noteSkipped(const SourceFile &File, const Twine &Reason) {
  std::scoped_lock Guard(Shared->Lock);
  Shared->Skipped.insert({File.path().str(), Reason.str()});
}

std::vector<SkippedFile> SourceIndex::skipped() const {
  std::scoped_lock Guard(Shared->Lock);
  return {Shared->Skipped.begin(), Shared->Skipped.end()};
}

} // namespace cudamigrate::cxx
