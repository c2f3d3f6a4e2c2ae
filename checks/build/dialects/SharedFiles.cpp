#include "checks/build/dialects/SharedFiles.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace cudamigrate::build {

bool isReadInTwoLanguages(const SourceFile &File, const BuildModel &Model) {
  Language Own = Model.languageOf(File);
  if (Own != Language::Make && Own != Language::Shell)
    return false;
  // By text, as a file that has nothing to do with CUDA is never evaluated.
  StringRef Name = llvm::sys::path::filename(File.path());
  auto Reads = [&](StringRef Line) {
    auto [Verb, Rest] = Line.ltrim(" -").split(' ');
    SmallVector<StringRef> Parts;
    llvm::SplitString(Rest, Parts, " \t\r/\"';&|(){}");
    return llvm::is_contained(Parts, Name) &&
           (Own == Language::Make ? Verb == "." || Verb == "source"
                                  : Verb == "include");
  };
  return llvm::any_of(
      Model.filesIn(Own == Language::Make ? Language::Shell : Language::Make),
      [&](const SourceFile *Other) {
        return Other->text().contains(Name) &&
               llvm::any_of(llvm::split(Other->text(), '\n'), Reads);
      });
}

} // namespace cudamigrate::build
