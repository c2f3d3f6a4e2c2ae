#include "checks/build/eval/ProgramStore.h"
#include "checks/core/Limits.h"
#include "checks/core/ReadingFile.h"

namespace cudamigrate::build {

ProgramStore::Entry &ProgramStore::entryOf(const SourceFile &File,
                                           Language Lang) {
  std::scoped_lock Guard(ProgramsLock);
  return Programs[{&File, Lang}];
}

static std::string gapIn(const Program &Made) {
  if (!Made.Problem.empty())
    return "read only in part: " + Made.Problem;
  return Made.Body.IsCut ? limits::ExpressionDepth.reason() : "";
}

const Program &ProgramStore::program(const SourceFile &File, Language Lang,
                                     const SourceFile *Root) {
  Entry &Own = entryOf(File, Lang);
  std::scoped_lock Guard(Own.Lock);
  Own.IsShared |= Root != &File;
  if (!Own.Made) {
    ReadingFile Reading(File.path());
    Own.Made = Read(File, Lang);
    Own.Gap = gapIn(*Own.Made);
  }
  return *Own.Made;
}

void ProgramStore::release(const SourceFile &Root, Language Lang) {
  Entry &Own = entryOf(Root, Lang);
  std::scoped_lock Guard(Own.Lock);
  if (!Own.IsShared)
    Own.Made.reset();
}

void ProgramStore::adopt(const SourceFile &File, Language Lang) {
  if (!Adopted[&File].insert(Lang).second)
    return;
  const Entry &Own = entryOf(File, Lang);
  std::string Gap = Own.Gap ? *Own.Gap : gapIn(program(File, Lang));
  if (!Gap.empty())
    Skipped.push_back({File.path().str(), Gap});
}

void ProgramStore::adopt(const Evaluation &Run) {
  for (auto [File, Lang] : Run.Readings)
    adopt(*File, Lang);
}

Language ProgramStore::languageOf(const SourceFile &File) const {
  auto Found = Adopted.find(&File);
  return Found == Adopted.end() ? Language::Other : *Found->second.begin();
}

std::pair<Language, const Program *>
ProgramStore::readingOf(const SourceFile &File) {
  Language Lang = languageOf(File);
  return {Lang, Adopted.contains(&File) ? &program(File, Lang) : nullptr};
}

bool ProgramStore::hasRead(StringRef Path) const {
  return Adopted.contains(Files.tryOpen(Path));
}

} // namespace cudamigrate::build
