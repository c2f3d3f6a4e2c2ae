#include "checks/cxx/pp/Contexts.h"
#include "checks/core/Sorting.h"
#include "checks/cxx/pp/UnitCache.h"

namespace cudamigrate::cxx {

const TranslationUnit &Contexts::read(const SourceFile &Main,
                                      const CompileFlags *Command,
                                      TranslationUnit::Extent Extent) {
  // Premises learn from what they are asked, so their units are not shared.
  const TranslationUnit &Unit = *AllRead.emplace_back(
      Granted ? std::make_shared<const TranslationUnit>(
                    Index, Main, Toolkit, Command, Extent, Vendors, Granted)
              : Index.units().read(Main, Toolkit, Command, Extent, Vendors));
  for (const Limit *Reached : Unit.limitsReached())
    Index.noteLimit(File, *Reached);
  return Unit;
}

const TranslationUnit &Contexts::bare() {
  if (!Bare)
    Bare = &read(File, nullptr, TranslationUnit::Extent::MainFileOnly);
  return *Bare;
}

const TranslationUnit &Contexts::alone() {
  ArrayRef<CompileFlags> Commands = Index.options().commandsOf(File.path());
  if (!Alone)
    Alone = &read(File, Commands.empty() ? nullptr : &Commands.front());
  return *Alone;
}

ArrayRef<StringRef> Contexts::mainFiles() {
  if (!Mains)
    Mains = Index.includeGraph().mainFilesOf(File.path());
  return *Mains;
}

StringRef Contexts::mainFile(unsigned Number) {
  if (Number == 0 && !Mains)
    return Index.includeGraph().mainFilesOf(File.path(), 1).front();
  return Number < mainFiles().size() ? mainFiles()[Number] : "";
}

const TranslationUnit *Contexts::unit(unsigned Number) {
  while (Number >= Units.size()) {
    StringRef Path = mainFile(MainsRead);
    if (Path.empty())
      break;
    if (MainsRead == limits::UnitsPerFile.Most) {
      Index.noteLimit(File, limits::UnitsPerFile);
      break;
    }
    ++MainsRead;
    const SourceFile *Main = Index.workspace().tryOpen(Path);
    if (!Main)
      Main = &File;
    ArrayRef<CompileFlags> Commands = Index.options().commandsOf(Main->path());
    Units.push_back(
        Main == &File
            ? &alone()
            : &read(*Main, Commands.empty() ? nullptr : &Commands.front()));
    for (size_t I = 1; I < Commands.size(); ++I)
      Units.push_back(&read(*Main, &Commands[I]));
  }
  return Number < Units.size() ? Units[Number] : nullptr;
}

const TranslationUnit *Contexts::find(
    unsigned Offset,
    function_ref<bool(const TranslationUnit &, const Reach &)> Accepts) {
  // Headers and includers only take away from what is live, unless they leave
  // out the header of a version macro that the file tests.
  auto IsDeadIn = [&](const TranslationUnit &Part) {
    return !Part.presumedVersionHeader() &&
           Part.reach(File, Offset).Passes == 0;
  };
  if (IsDeadIn(bare())) {
    MetDeadCode = true;
    return nullptr;
  }
  bool IsLive = false;
  for (unsigned Number = 0; const TranslationUnit *Unit = unit(Number);
       ++Number) {
    Reach Where = Unit->reach(File, Offset);
    IsLive |= Where.Passes != 0;
    // Both sides of such a condition are read, so it matters only to them.
    if (Where.Passes != 0 && Where.HasUntriedCombinations)
      Index.noteLimit(File, limits::MacroCombinations);
    if (Where.Passes != 0 && (!Accepts || Accepts(*Unit, Where)))
      return Unit;
    if (Where.Passes == 0 && File.language() == Language::Header &&
        IsDeadIn(alone()))
      break;
  }
  MetDeadCode |= !IsLive;
  return nullptr;
}

std::vector<StringRef> Contexts::switchesGuessedOff() const {
  std::vector<StringRef> Switches;
  for (const auto &Unit : AllRead)
    llvm::append_range(Switches, Unit->switchesGuessedOff());
  sortAndDropRepeats(Switches);
  return Switches;
}

} // namespace cudamigrate::cxx
