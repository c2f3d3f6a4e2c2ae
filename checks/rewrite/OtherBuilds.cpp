#include "checks/rewrite/OtherBuilds.h"
#include "checks/catalog/Rewrites.h"
#include "checks/catalog/Rules.h"
#include "checks/catalog/Stack.h"
#include "checks/core/WholeNames.h"
#include "checks/rewrite/CompatHeader.h"
#include "checks/rewrite/Conditions.h"
#include "checks/rewrite/Dependents.h"
#include "checks/rewrite/Helpers.h"
#include "checks/rewrite/Macros.h"
#include "checks/rewrite/OwnDeclarations.h"
#include "checks/rewrite/Shipping.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"

namespace cudamigrate::rewrite {

namespace path = llvm::sys::path;

std::string unlessOtherPlatform(const Twine &Condition) {
  std::string Confined = Condition.str();
  for (StringRef Macro : catalog::ruleNames("other-vendor-macro"))
    if (catalog::ruleValue("other-vendor-macro", Macro) == "guard")
      Confined += (" && !defined(" + Macro + ")").str();
  return Confined;
}

/// Whether a macro or a header shows that code is built for such a platform.
static bool marksOtherPlatform(StringRef Name) {
  return catalog::ruleLists("other-vendor-macro", Name) ||
         catalog::ruleLists("platform-sign", Name);
}

static bool knowsOtherPlatform(cxx::SourceIndex &Index,
                               const SourceFile &File) {
  const TokenStream &Tokens = Index.directives(File);
  return llvm::any_of(Tokens.directives(), [&](const cxx::Directive &Line) {
    if (auto Included = Tokens.includedName(Line))
      return marksOtherPlatform(Included->Name);
    bool IsCondition = Line.opensConditional() || Line.endsArm();
    for (TokenIndex At = Line.Tokens.Begin; At < Line.Tokens.End; ++At)
      if (IsCondition && marksOtherPlatform(Tokens.text(At)))
        return true;
    return false;
  });
}

/// Whether the project has a header of its own in the place of one of the
/// library of \p Name, which gets that name from another file or may paste it.
static bool hasStandInHeader(cxx::SourceIndex &Index, StringRef Name) {
  auto Symbol = catalog::findSymbol(Name);
  auto MayDeclare = [&](const SourceFile *File) {
    return File->text().contains("##") || Index.hasWord(*File, Name);
  };
  auto StandsIn = [&](const ProjectFile &Each) {
    auto Known = Each.Lang == Language::Header
                     ? catalog::findHeader(path::filename(Each.Path))
                     : std::nullopt;
    const SourceFile *File = Known && Known->Library == Symbol->Library
                                 ? Index.workspace().tryOpen(Each.Path)
                                 : nullptr;
    return File && llvm::any_of(filesIncludedBy(Index, *File), MayDeclare);
  };
  return Symbol && llvm::any_of(Index.project().Files, StandsIn);
}

/// A mapping or a copy of a toolkit header may come in through the build's
/// flags, so they count wherever they are in the project.
static bool isReplaced(const SourceUnit &Unit, StringRef Name) {
  cxx::SourceIndex &Index = Unit.index();
  auto IsProjects = [&](cxx::MacroDefinition Macro) {
    return !holdsHelper(Macro.Tokens->file(), Name);
  };
  auto ImitatesToolkit = [](const SourceFile *File) {
    return catalog::findHeader(path::filename(File->path())).has_value();
  };
  auto IsReplacedAnywhere = [&] {
    return llvm::any_of(allDefinitionsOf(Index, Name), IsProjects) ||
           llvm::any_of(Index.filesMentioning(Name), ImitatesToolkit) ||
           hasStandInHeader(Index, Name);
  };
  return Index.remember("replaces " + Name, IsReplacedAnywhere) ||
         llvm::any_of(
             declarationsOf(Unit, Name), [](const cxx::OwnDeclaration &Own) {
               return Own.Tokens->parent(Own.Parts.Name) == NoToken ||
                      Own.Scope == cxx::OwnDeclaration::Level::Namespace;
             });
}

using FileList = std::vector<const SourceFile *>;

static const FileList &sourcesInOtherLanguages(cxx::SourceIndex &Index) {
  return Index.rememberAs<FileList>("sources in other languages", [&] {
    FileList Found;
    for (StringRef Path : Index.project().OtherFiles)
      if (catalog::ruleLists("platform-extension", path::extension(Path)))
        if (const SourceFile *File = Index.workspace().tryOpen(Path))
          Found.push_back(File);
    return Found;
  });
}

/// Whether a source in another platform's language includes the header.
static bool isIncludedByOtherLanguage(const SourceUnit &Unit) {
  cxx::SourceIndex &Index = Unit.index();
  if (Unit.file().language() != Language::Header)
    return false;
  const FileList &Foreign = sourcesInOtherLanguages(Index);
  auto IsNamed = [&](const SourceFile &Header) {
    StringRef Name = path::filename(Header.path());
    return llvm::any_of(Foreign, [&](const SourceFile *Source) {
      StringRef Text = Source->text();
      for (size_t At = Text.find(Name); At != StringRef::npos;
           At = Text.find(Name, At + 1))
        if (StringRef Rest = Text.drop_front(At + Name.size());
            endsBeforeName(Text.take_front(At)) &&
            (Rest.starts_with("\"") || Rest.starts_with(">")))
          return true;
      return false;
    });
  };
  return !Foreign.empty() &&
         !Index
              .select(filesIncluding(Index, Unit.file()),
                      "is named in another language", IsNamed)
              .empty();
}

/// Whether the build makes another source of the file, as hipify does.
static bool isTranslated(const SourceUnit &Unit) {
  std::string Program = programThatReads(Unit.index(), Unit.file());
  return StringRef(Program).ends_with(".py") ||
         catalog::ruleLists("rewrites-text", Program) ||
         isTranslatedByTorch(Unit.index());
}

static bool meetsOtherPlatform(const SourceUnit &Unit) {
  cxx::SourceIndex &Index = Unit.index();
  auto Knows = [&](const SourceFile &File) {
    return knowsOtherPlatform(Index, File);
  };
  return Index.remember("other platform with " + Unit.file().path(), [&] {
    return isIncludedByOtherLanguage(Unit) || isTranslated(Unit) ||
           anyCompiledWith(Unit, "knows other platform", Knows);
  });
}

/// Whether the project has a template for \p Header, such as `config.h.in`.
static bool hasTemplate(cxx::SourceIndex &Index, StringRef Header) {
  const auto &Stems = Index.rememberAs<llvm::StringSet<>>("stems", [&] {
    llvm::StringSet<> Found;
    for (StringRef Path : Index.project().OtherFiles)
      Found.insert(path::stem(Path));
    for (const ProjectFile &Each : Index.project().Files)
      Found.insert(path::stem(Each.Path));
    return Found;
  });
  return Stems.contains(path::filename(Header));
}

StringRef foreignHeaderOf(cxx::SourceIndex &Index, const SourceFile &File) {
  return Index.rememberAs<StringRef>("foreign header " + File.path(), [&] {
    const TokenStream &Lines = Index.directives(File);
    for (const cxx::Directive &Line : Lines.directives()) {
      auto Included = Lines.includedName(Line);
      StringRef Name = Included ? Included->Name : "";
      if (Included && !Index.included(Lines, Line) &&
          !cxx::isSystemHeader(Name) && !catalog::findHeader(Name) &&
          !catalog::libraryOfHeader(Name) &&
          !catalog::ruleLists("other-vendor-header", Name) &&
          !hasTemplate(Index, Name))
        return Name;
    }
    return StringRef();
  });
}

static bool includesToolkit(const TokenStream &Tokens,
                            const cxx::Directive &Line) {
  auto Included = Tokens.includedName(Line);
  return Included && (catalog::findHeader(Included->Name) ||
                      catalog::libraryOfHeader(Included->Name));
}

static bool meetsForeignHeader(const SourceUnit &Unit) {
  return anyCompiledWith(Unit, "has a foreign header",
                         [&](const SourceFile &File) {
                           return !foreignHeaderOf(Unit.index(), File).empty();
                         });
}

/// Whether a build may give the file the toolkit's names from a header outside
/// the project, which may imitate just some of them.
static bool getsToolkitSecondHand(const SourceUnit &Unit) {
  cxx::SourceIndex &Index = Unit.index();
  auto AlwaysNamesToolkit = [&](const SourceFile &File) {
    const TokenStream &Lines = Index.directives(File);
    Conditions Open;
    for (const cxx::Directive &Line : Lines.directives()) {
      Open.pass(Lines, Line);
      if (includesToolkit(Lines, Line) && Open.areNone())
        return true;
    }
    return File.language() == Language::Cuda;
  };
  return Index.remember("second hand in " + Unit.file().path(), [&] {
    if (anyCompiledWith(Unit, "names the toolkit", AlwaysNamesToolkit))
      return false;
    // The file's own include under a switch must cover its uses.
    const TokenStream &Tokens = Unit.tokens();
    bool HasOwn = false;
    for (const cxx::Directive &Line : Tokens.directives()) {
      if (!includesToolkit(Tokens, Line))
        continue;
      HasOwn = true;
      auto Covers = [&](const Use &Each) {
        return isCompiledWith(Tokens, Line.Tokens.Begin, Each.Name);
      };
      if (!Unit.uses().empty() && Covers(Unit.uses().front()) &&
          Covers(Unit.uses().back()))
        return false;
    }
    return HasOwn || meetsForeignHeader(Unit);
  });
}

bool getsLibrarySecondHand(const SourceUnit &Unit, StringRef Scope) {
  std::string Directory = (Scope + "/").str();
  auto NamesLibrary = [&](const SourceFile &File) {
    const TokenStream &Lines = Unit.index().directives(File);
    return llvm::any_of(Lines.directives(), [&](const cxx::Directive &Line) {
      auto Included = Lines.includedName(Line);
      return Included && Included->Name.starts_with(Directory);
    });
  };
  return Unit.index().remember(
      Directory + " second hand in " + Unit.file().path(), [&] {
        return meetsForeignHeader(Unit) &&
               !anyCompiledWith(Unit, "includes from " + Directory,
                                NamesLibrary);
      });
}

bool isPorted(const SourceUnit &Unit, ArrayRef<StringRef> Names) {
  return meetsOtherPlatform(Unit) || llvm::any_of(Names, [&](StringRef Name) {
           return !Name.contains("::") && isReplaced(Unit, Name);
         });
}

bool mayBeImitated(const SourceUnit &Unit, ArrayRef<StringRef> Names) {
  auto IsOfRuntimeOrDriver = [](StringRef Name) {
    auto Known = catalog::findSymbol(Name);
    return Known && (Known->Library == "runtime" || Known->Library == "driver");
  };
  return isPorted(Unit, Names) || (llvm::any_of(Names, IsOfRuntimeOrDriver) &&
                                   getsToolkitSecondHand(Unit));
}

/// Whether \p Main includes a toolkit header whatever the build's switches.
static bool alwaysUsesCuda(cxx::SourceIndex &Index, const SourceFile &Main) {
  llvm::SetVector<const SourceFile *> Files;
  Files.insert(&Main);
  for (size_t Done = 0; Done < Files.size(); ++Done) {
    const TokenStream &Tokens = Index.directives(*Files[Done]);
    Conditions Open;
    for (const cxx::Directive &Line : Tokens.directives()) {
      Open.pass(Tokens, Line);
      auto Included = Tokens.includedName(Line);
      if (!Included || !Open.areNone())
        continue;
      if (const SourceFile *Own = Index.included(Tokens, Line))
        Files.insert(Own);
      else if (catalog::findHeader(Included->Name))
        return true;
    }
  }
  return Main.language() == Language::Cuda;
}

bool isReadWithoutCuda(const SourceUnit &Unit) {
  return llvm::any_of(filesIncluding(Unit.index(), Unit.file()),
                      [&](const SourceFile *File) {
                        return File->language() != Language::Header &&
                               !alwaysUsesCuda(Unit.index(), *File);
                      });
}

bool servesBuildWithoutCuda(const SourceUnit &Unit, TokenIndex Site) {
  const TokenStream &Tokens = Unit.tokens();
  return Unit.file().language() == Language::Header &&
         (Tokens[Site].InDirective ||
          !Conditions::at(Tokens, Site).areNone()) &&
         isReadWithoutCuda(Unit);
}

} // namespace cudamigrate::rewrite
