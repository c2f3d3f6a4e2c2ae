#include "checks/build/eval/ProgramStore.h"
#include "checks/core/Limits.h"
#include "checks/core/ReadingFile.h"

namespace cudamigrate::build {

const Program &ProgramStore::program(const SourceFile &File, Language Lang) {
  std::unique_lock Guard(ProgramsLock);
  auto &Entry = Programs[{&File, Lang}];
  Guard.unlock();
  std::call_once(Entry.first, [&] {
    ReadingFile Reading(File.path());
    Entry.second = Read(File, Lang);
  });
  return Entry.second;
}

void ProgramStore::adopt(const SourceFile &File, Language Lang) {
  const Program &Made = program(File, Lang);
  if (!Adopted[&File].emplace(Lang, &Made).second)
    return;
  if (!Made.Problem.empty())
    Skipped.push_back(
        {File.path().str(), "read only in part: " + Made.Problem});
  else if (Made.Body.IsCut)
    Skipped.push_back({File.path().str(), limits::ExpressionDepth.reason()});
}

void ProgramStore::adopt(const Evaluation &Run) {
  for (auto [File, Lang] : Run.Readings)
    adopt(*File, Lang);
}

std::pair<Language, const Program *>
ProgramStore::readingOf(const SourceFile &File) const {
  auto Found = Adopted.find(&File);
  if (Found == Adopted.end())
    return {Language::Other, nullptr};
  return *Found->second.begin();
}

bool ProgramStore::hasRead(StringRef Path) const {
  return Adopted.contains(Files.tryOpen(Path));
}

} // namespace cudamigrate::build
