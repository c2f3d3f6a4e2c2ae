#include "tool/verify/Compiler.h"
#include "checks/catalog/Toolchain.h"
#include "checks/core/FileSystem.h"
#include "tool/verify/Arguments.h"
#include "tool/verify/Mirror.h"
#include "tool/verify/Sandbox.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Parallel.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/xxhash.h"

namespace cudamigrate::verify {

std::string Outcome::cause() const {
  if (Errors.empty())
    return Trouble;
  const Place &Where = Errors.front().Places.front();
  return (llvm::sys::path::filename(Where.Path) + ":" + Twine(Where.Line) +
          ": " + Errors.front().Message)
      .str();
}

namespace {

/// One request, in a directory of its own.
class Job {
public:
  Job(const Request &Asked, Sandbox &Box, const Mirror &View)
      : Asked(Asked), Source(*Asked.Source), Box(Box), View(View),
        Directory(Box.newDirectory()) {}
  ~Job() { std::ignore = llvm::sys::fs::remove_directories(Directory); }

  Outcome run() {
    Outcome Result;
    if (!isSafeForNvcc(View.pathOf(Source.Main->path()))) {
      Result.Trouble =
          "its path has a character that nvcc would give to a shell";
      return Result;
    }
    std::vector<std::string> Mode{"-c", "-Xcompiler=-fsyntax-only"};
    static constexpr StringLiteral FrontEndOnly = "--fdevice-syntax-only";
    if (Source.IsCuda &&
        catalog::findNvccFlag(FrontEndOnly)->Life.usableIn(Asked.With->Version))
      Mode.emplace_back(FrontEndOnly);
    Exit Ended = nvcc(Mode);
    Result.Compiles = Ended.Succeeded;
    if (Ended.Succeeded && Asked.WantsLines)
      Result.Lines = preprocessed().Lines;
    if (!Ended.Succeeded)
      explain(Ended, Result);
    return Result;
  }

private:
  Exit nvcc(ArrayRef<std::string> Mode) {
    std::vector<std::string> Command{Asked.With->Nvcc, "-w", "-o", "result"};
    llvm::append_range(Command, Mode);
    llvm::append_range(Command,
                       View.redirect(Source.Arguments, Source.Main->path()));
    Command.push_back(View.pathOf(Source.Main->path()));
    return Box.run(Command, Directory);
  }

  /// A toolkit may be installed inside the project.
  std::string ownPath(StringRef Spelled) const {
    std::string Path = Spelled.starts_with("/") ? View.realPathOf(Spelled) : "";
    bool IsListed = llvm::any_of(Source.Files,
                                 [&](const SourceFile *File) {
                                   return File->path() == Path;
                                 }) ||
                    std::ranges::binary_search(Source.Tree->Files, Path, {},
                                               &ProjectFile::Path);
    return IsListed ? Path : "";
  }

  const Preprocessed &preprocessed() {
    if (!Expanded) {
      nvcc({"-E"});
      auto Text = llvm::MemoryBuffer::getFile(joinPath(Directory, "result"));
      Expanded =
          readPreprocessed(Text ? (*Text)->getBuffer() : "",
                           [&](StringRef Path) { return ownPath(Path); });
    }
    return *Expanded;
  }

  /// For an error in a header of the toolkit that no line of the project led
  /// to.
  Place includeOf(const Diagnostic &Error) {
    const auto &Entries = preprocessed().Entries;
    for (const Place &Each : llvm::reverse(Error.Places))
      if (auto Found = Entries.find(Each.Path); Found != Entries.end())
        return Found->second;
    return {Source.Main->path().str(), 1};
  }

  void explain(const Exit &Ended, Outcome &Result) {
    if (!Ended.Stop.empty()) {
      Result.Trouble = Ended.Stop;
      return;
    }
    for (Diagnostic &Error : errorsIn(Ended.Output)) {
      std::vector<Place> Own;
      for (const Place &Each : Error.Places)
        if (std::string Path = ownPath(Each.Path); !Path.empty())
          Own.push_back({Path, Each.Line});
      if (Own.empty())
        Own.push_back(includeOf(Error));
      Error.Places = std::move(Own);
      Result.Errors.push_back(std::move(Error));
    }
    static const llvm::Regex ReportsNoMemory(
        "out of memory|memory (exhausted|allocation)|allocate memory",
        llvm::Regex::IgnoreCase);
    StringRef Said = StringRef(Ended.Output).trim().split('\n').first;
    if (Result.Errors.empty())
      Result.Trouble = ReportsNoMemory.match(Said)
                           ? limits::CompileMebibytes.reason()
                       : Said.empty() ? "it failed without a word"
                                      : Said.str();
  }

  const Request &Asked;
  const Unit &Source;
  Sandbox &Box;
  const Mirror &View;
  std::string Directory;
  std::optional<Preprocessed> Expanded;
};

std::string keyOf(const Request &Asked) {
  std::string Key = Asked.With->Nvcc + (Asked.WantsLines ? "\n" : "\t") +
                    llvm::join(Asked.Source->Arguments, "\n");
  for (const SourceFile *File : Asked.Source->Files)
    Key += ("\n" + File->path() + Twine(llvm::xxh3_64bits(File->text()))).str();
  return Key;
}

} // namespace

Expected<std::vector<const Outcome *>>
Compiler::compile(ArrayRef<Request> Requests,
                  const llvm::StringMap<std::string> &Texts) {
  std::vector<const Outcome *> Outcomes;
  std::vector<std::pair<const Request *, Outcome *>> Open;
  llvm::SetVector<const Project *> Trees;
  for (const Request &Each : Requests) {
    auto [Entry, IsNew] = Known.try_emplace(keyOf(Each));
    Outcomes.push_back(&Entry->second);
    if (IsNew) {
      Open.emplace_back(&Each, &Entry->second);
      Trees.insert(Each.Source->Tree);
    }
  }
  if (Open.empty())
    return Outcomes;

  std::vector<std::string> Roots;
  for (const Project *Tree : Trees)
    Roots.push_back(Tree->Root);
  Expected<std::unique_ptr<Sandbox>> Box = Sandbox::create(Roots);
  if (!Box)
    return Box.takeError();
  Expected<Mirror> View =
      Mirror::create((*Box)->newDirectory(), Trees.getArrayRef(), Texts);
  if (!View)
    return View.takeError();
  std::function<void()> CountOne = StartMeter(Open.size());
  std::atomic<size_t> Next = 0;
  llvm::parallelFor(0, llvm::parallel::getThreadCount(), [&](size_t) {
    for (size_t Mine = Next++; Mine < Open.size(); Mine = Next++) {
      *Open[Mine].second = Job(*Open[Mine].first, **Box, *View).run();
      CountOne();
    }
  });
  return Outcomes;
}

} // namespace cudamigrate::verify
