#include "checks/rewrite/Shipping.h"
#include "checks/build/dialects/Listings.h"
#include "checks/build/dialects/WordSearch.h"
#include "checks/build/dialects/script/Translators.h"
#include "checks/build/model/Cleaning.h"
#include "checks/catalog/Rules.h"
#include "checks/core/FileSystem.h"
#include "checks/core/TextSearch.h"
#include "checks/cxx/OtherTexts.h"
#include "checks/rewrite/Conditions.h"
#include "checks/rewrite/Dependents.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace cudamigrate::rewrite {

namespace path = llvm::sys::path;

/// Whether a string outside an #include ends in the file name \p Name.
static bool namesInString(StringRef Text, StringRef Name) {
  for (size_t At = findText(Text, Name); At != StringRef::npos;
       At = findText(Text, Name, At + 1)) {
    StringRef Line = Text.slice(Text.rfind('\n', At) + 1, At);
    if (Text.drop_front(At + Name.size()).starts_with("\"") &&
        (Line.ends_with("\"") || Line.ends_with("/")) &&
        !Line.ltrim().starts_with("#"))
      return true;
  }
  return false;
}

/// What the project's other files do with \p File, and with those of its
/// directories that lack \p Companion.
static build::Handling handlingOf(cxx::SourceIndex &Index,
                                  const SourceFile &File, StringRef Companion) {
  SmallVector<StringRef> Directories;
  for (StringRef Above = path::parent_path(File.path());
       Above.size() > Index.project().Root.size() &&
       (File.language() == Language::Header || !isWithin(Companion, Above));
       Above = path::parent_path(Above))
    Directories.push_back(path::filename(Above));
  llvm::SetVector<const SourceFile *> Builds;
  for (const ProjectFile &Each : Index.project().Files)
    if (const SourceFile *Build = isBuildFile(Each.Lang)
                                      ? Index.workspace().tryOpen(Each.Path)
                                      : nullptr)
      Builds.insert(Build);
  for (const SourceFile *Other :
       cxx::otherTextsWith(Index, path::extension(File.path()).ltrim('.')))
    if (isWithin(File.path(), path::parent_path(Other->path())) &&
        !path::filename(Other->path()).starts_with("."))
      Builds.insert(Other);
  return build::handlingOf(File, Directories, Builds.getArrayRef());
}

/// Whether the source \p File cannot do without a header in \p Directory that
/// nothing lists. Whatever takes that one along takes another too.
static bool needsUnlistedHeader(cxx::SourceIndex &Index, const SourceFile &File,
                                StringRef Directory) {
  const TokenStream &Lines = Index.directives(File);
  return llvm::any_of(Lines.directives(), [&](const cxx::Directive &Line) {
    const SourceFile *Header = Index.included(Lines, Line);
    if (!Header || Header->language() != Language::Header ||
        path::parent_path(Header->path()) != Directory ||
        !Conditions::at(Lines, Line.Tokens.Begin).areNone())
      return false;
    StringRef Extension = path::extension(Header->path());
    return cxx::otherTextsNaming(Index, path::filename(Header->path()))
               .empty() &&
           (Extension == ".h" ||
            llvm::none_of(cxx::otherTextsWith(Index, Extension.ltrim('.')),
                          [&](const SourceFile *Other) {
                            return build::hasPatternFor(Other->text(),
                                                        Extension);
                          }));
  });
}

bool isTranslatedByTorch(cxx::SourceIndex &Index) {
  auto IsSpelled = [&](StringRef Name) {
    return !cxx::otherTextsNaming(Index, Name).empty() ||
           (!Name.contains('.') && !Index.filesMentioning(Name).empty());
  };
  return Index.remember("translated by PyTorch", [&] {
    return !cxx::otherTextsWith(Index, "cpp_extension").empty() &&
           llvm::any_of(catalog::ruleNames("torch-for-rocm"), IsSpelled);
  });
}

std::string programThatReads(cxx::SourceIndex &Index, const SourceFile &File) {
  return Index.rememberAs<std::string>("reader of " + File.path(), [&] {
    std::vector<const SourceFile *> Above;
    for (const ProjectFile &Each : Index.project().Files)
      if (llvm::is_contained({Language::Make, Language::Shell, Language::CMake},
                             Each.Lang) &&
          (isWithin(File.path(), path::parent_path(Each.Path)) ||
           Each.Path.ends_with(".cmake")))
        Above.push_back(Index.workspace().tryOpen(Each.Path));
    llvm::erase(Above, nullptr);
    for (StringRef Call : {"replace", "sub"})
      for (const SourceFile *Script : cxx::otherTextsWith(Index, Call))
        if (Script->language() == Language::Python &&
            build::mayTranslate(*Script, File))
          return path::filename(Script->path()).str();
    return build::handlingOf(File, {}, Above).Reader;
  });
}

bool leavesTheTree(cxx::SourceIndex &Index, const SourceFile &File,
                   StringRef Companion) {
  // A header that no source includes is there for other projects.
  if (llvm::all_of(filesIncluding(Index, File), [](const SourceFile *Each) {
        return Each->language() == Language::Header;
      }))
    return true;
  // The compiler looks for a quoted #include beside a link, not its target.
  if (llvm::any_of(Index.project().Links, [&](const std::string &Link) {
        return path::extension(Link) == path::extension(File.path()) &&
               realPath(Link) == File.path();
      }))
    return true;
  StringRef Stem = path::stem(File.path()).take_while([](char Each) {
    return llvm::isAlnum(Each) || Each == '_';
  });
  if (llvm::any_of(Index.filesMentioning(Stem), [&](const SourceFile *Other) {
        return Other != &File &&
               namesInString(Other->text(), path::filename(File.path()));
      }))
    return true;
  return Index.remember("parted " + File.path() + " " + Companion, [&] {
    if (Companion.empty())
      return handlingOf(Index, File, File.path()).IsHandedOn;
    if (Companion != File.path() &&
        (isTranslatedByTorch(Index) ||
         build::mayDeleteByPattern(Index.workspace(), Index.project(),
                                   Companion) ||
         build::mayTakeEveryFile(Index.workspace(), Index.project(),
                                 Companion)))
      return true;
    return !handlingOf(Index, File, Companion).IsOnlyCompiled &&
           (File.language() == Language::Header || Companion == File.path() ||
            !needsUnlistedHeader(Index, File, path::parent_path(Companion)));
  });
}

} // namespace cudamigrate::rewrite
