#include "checks/stack/LibraryFinding.h"

namespace cudamigrate::stack {

using catalog::LibraryVersion;

Finding libraryFinding(const SourceFile &File, ByteRange Range,
                       const catalog::Loss &Lost, const Options &Opts,
                       const Twine &Fault, StringRef Advice) {
  const catalog::StackLibrary &Library = *Lost.Old.Library;
  Finding Found;
  Found.File = &File;
  Found.Range = Range;
  Found.Symbol = Lost.Old.Name;
  Found.Library = Library.Name;
  Found.Message = (Fault + " " + Lost.when() + whyTarget(Library, Opts) +
                   (Advice.empty() ? "" : "; ") + Advice)
                      .str();
  Found.FailsUnderFrom =
      Opts.FromWasGiven &&
      Lost.Since <= LibraryVersion::oldestFor(Library, Opts.From).measured();
  return Found;
}

Finding libraryFinding(const SourceFile &File, ByteRange Range,
                       const catalog::Loss &Lost, const Options &Opts) {
  StringRef Subject = Lost.KeepsName ? "this form of '" : "'";
  if (Lost.Old.Kind == catalog::EntityKind::Header)
    Subject = "header '";
  Finding Found = libraryFinding(File, Range, Lost, Opts,
                                 Subject + Lost.Old.Name + "' was removed",
                                 adviceAbout(Lost.Old));
  Found.ByHand = "no other name means exactly the same; port the code by hand";
  return Found;
}

bool isThereThroughout(const catalog::Loss &Lost, StringRef Word,
                       const Options &Opts) {
  const catalog::Entity &Old = Lost.Old;
  LibraryVersion Target = LibraryVersion::target(*Old.Library, Opts);
  Release Oldest =
      LibraryVersion::oldestFor(*Old.Library, Opts.From).measured();
  auto Has = [&](const LibraryVersion &Version, StringRef Name) {
    return !Version.find(Old.scope(), Name).empty();
  };
  return Has(Target, Word) &&
         llvm::all_of(Target.earlier(), [&](const LibraryVersion &Each) {
           return Each.measured() < Oldest || Has(Each, Word) ||
                  !Has(Each, Old.word());
         });
}

} // namespace cudamigrate::stack
