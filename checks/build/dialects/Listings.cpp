#include "checks/build/dialects/Listings.h"
#include "checks/build/dialects/Dialects.h"
#include "checks/build/dialects/FileTrail.h"
#include "checks/build/dialects/Readers.h"
#include "checks/build/dialects/WordSearch.h"
#include "checks/core/FileSystem.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace cudamigrate::build {

namespace path = llvm::sys::path;

static StringRef directoryOf(const SourceFile &File) {
  return path::parent_path(File.path());
}

namespace {
/// Chooses the build files to search, and hands their statements to a dialect.
class ListingFollower : FileTrail {
public:
  using FileTrail::FileTrail;

  Handling follow() && {
    for (const SourceFile *Each : Builds) {
      Holders.clear();
      Targets.clear();
      Start = Build = Each;
      if (!hasName(Each->text(), Name) &&
          !hasPatternFor(Each->text(), path::extension(Name)) &&
          !endsInDirectory(Each->text()))
        continue;
      if (!isAbove() &&
          !hasName(Each->text(), path::filename(directoryOf(File))))
        continue;
      // Make may read a variable above the line that sets it.
      for (size_t Known = SIZE_MAX;
           std::exchange(Known, Holders.size() + Targets.size()) !=
           Holders.size() + Targets.size();)
        for (const SourceFile *Other : Builds)
          if (Other == Start ||
              (sharesVariables(*Other) && holds(Other->text())))
            search(*Other);
      // A variable that nothing reads is meant for some tool.
      for (const auto &[Holder, IsRead] : Holders)
        Result.IsHandedOn |= !IsRead;
    }
    Result.IsOnlyCompiled &= !Result.IsHandedOn;
    return Result;
  }

private:
  bool sharesVariables(const SourceFile &Other) const {
    return !Holders.empty() && Other.language() == Start->language() &&
           Other.language() != Language::Yaml &&
           (!isEntry(Other.path()) || !isEntry(Start->path()) ||
            isWithin(Other.path(), directoryOf(*Start)) ||
            isWithin(Start->path(), directoryOf(Other)));
  }

  void search(const SourceFile &Next) {
    Build = &Next;
    Language Lang = Next.language();
    if (Lang == Language::MSBuild || Lang == Language::CompileCommands ||
        (Lang == Language::Meson && !handlesFiles(Next.text())))
      return;
    unsigned Done = 0;
    if (Lang == Language::CMake || Lang == Language::Make ||
        Lang == Language::Shell) {
      auto [Code, IsNew] = Programs.try_emplace(&Next);
      if (IsNew)
        Code->second = read(Next, Lang);
      Places = &Code->second.Places;
      for (const Layout::Statement &Each : Places->Statements) {
        searchLines(Next.text().slice(Done, Each.Range.Begin));
        Done = std::max(Done, Each.Range.End);
        Result.IsHandedOn |= !understands(Each);
      }
    }
    searchLines(Next.text().drop_front(Done));
  }

  /// Of text in which no statement is followed, only a comment, a search path
  /// and a filter of a CI job are known to leave the file where it is.
  void searchLines(StringRef Text) {
    for (StringRef Line : llvm::split(Text, '\n')) {
      StringRef Bare = Line.trim().ltrim("- ");
      bool IsFilter =
          Build->language() == Language::Yaml && isFilterLine(Bare, *Build);
      bool IsDirectory = !names(Line) && !matches(Line);
      if (!Bare.starts_with("#") && !IsFilter && mentions(Line) &&
          !(IsDirectory &&
            (hasIncludeOption(Line) || hasName(Line, "include_dirs") ||
             hasName(Line, "include_directories") ||
             hasName(Line, "target_include_directories") ||
             Bare.starts_with("include ") || Line.contains("#include")))) {
        Result.IsOnlyCompiled = false;
        Result.IsHandedOn |= names(Line) && isBuildFile(Build->language());
      }
    }
  }

  bool understands(const Layout::Statement &Line) {
    for (auto &[Holder, IsRead] : Holders)
      IsRead |= Line.Name != Holder && hasName(Build->text(Line.Range), Holder);
    Language Lang = Build->language();
    return Lang == Language::CMake  ? followCMake(*this, Line)
           : Lang == Language::Make ? followMake(*this, Line)
                                    : followShell(*this, Line);
  }

  std::map<const SourceFile *, Program> Programs;
};
} // namespace

Handling handlingOf(const SourceFile &File, ArrayRef<StringRef> Directories,
                    ArrayRef<const SourceFile *> Builds) {
  return ListingFollower(File, Directories, Builds).follow();
}

} // namespace cudamigrate::build
