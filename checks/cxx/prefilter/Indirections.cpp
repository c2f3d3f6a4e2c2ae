#include "checks/cxx/prefilter/Indirections.h"
#include "checks/core/Parallel.h"
#include "checks/core/Sorting.h"
#include "checks/cxx/SourceIndex.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

namespace cudamigrate::cxx {

Indirections::Indirections(SourceIndex &Index, ArrayRef<StringRef> Paths)
    : Index(Index) {
  llvm::SetVector<StringRef> Files(Paths.begin(), Paths.end());
  for (size_t Done = 0; Done < Files.size();) {
    size_t Begin = std::exchange(Done, Files.size());
    forEachIndex(Done - Begin, [&](size_t I) {
      std::ignore = Index.includes(Files[Begin + I]);
    });
    for (size_t I = Begin; I < Done; ++I) {
      addSummary(Files[I]);
      for (StringRef Included : Index.includeGraph().withForced(Files[I])) {
        Files.insert(Included);
        OpenedInIncludedFiles |= Index.summary(Included).RootsOpened;
      }
    }
  }
  addWrappers(Watched, Files.getArrayRef());
  addSpecifierMacros(Files.getArrayRef());
  addAliasesOfAliases(Files.getArrayRef());
}

void Indirections::addAlias(StringRef Alias, StringRef Target) {
  const WatchList::Entry *Root = Index.watched().find(Target.split("::").first);
  if (Root && Aliases[Alias].insert(Target).second)
    AliasRoots.emplace_back(wordHash(Alias), Root->AsNamespace);
}

void Indirections::addAliasesOfAliases(ArrayRef<StringRef> Files) {
  for (size_t Known = 0;
       std::exchange(Known, AliasRoots.size()) != AliasRoots.size();)
    for (StringRef Path : Files)
      for (const auto &[Alias, Other] : Index.summary(Path).NamespaceRenames)
        if (llvm::StringSet<> Targets = Aliases.lookup(Other); !Targets.empty())
          for (StringRef Target : Targets.keys())
            addAlias(Alias, Target);
}

void Indirections::addSummary(StringRef Path) {
  const FileSummary &Summary = Index.summary(Path);
  Watched.Names.insert(Summary.Macros.begin(), Summary.Macros.end());
  OpenedAnywhere |= Summary.RootsOpened;
  for (const auto &[Alias, Target] : Summary.Aliases)
    addAlias(Alias, Target);

  for (const CompileFlags *Flags : Index.options().flagsOf(Path))
    for (StringRef Define : Flags->Defines)
      if (llvm::any_of(Define.split('=').second, llvm::isAlpha))
        Watched.Names.insert(Define.take_while(isWordChar));
}

static std::vector<std::string> macrosSpecifying(Entity Kind, StringRef Text) {
  std::vector<std::string> Names =
      macrosMentioning(Text, SmallVector<StringRef>(specifiersOf(Kind)));
  // Most macros with `__device__` are for functions, and are used everywhere.
  std::vector<std::string> ForFunctions;
  if (Kind == Entity::Variable && !Names.empty())
    ForFunctions = macrosMentioning(Text, {"__host__", "__forceinline__"});
  llvm::erase_if(Names, [&](const std::string &Name) {
    return entitySpecifiedBy(Name) || llvm::is_contained(ForFunctions, Name);
  });
  return Names;
}

void Indirections::addSpecifierMacros(ArrayRef<StringRef> Files) {
  for (Entity Kind : Entities) {
    std::vector<std::vector<std::string>> ByFile(Files.size());
    forEachIndex(Files.size(), [&](size_t I) {
      auto Has = [&Summary = Index.summary(Files[I])](StringRef Word) {
        return Summary.Words.mayContain(wordHash(Word));
      };
      if (Has("define") && llvm::any_of(specifiersOf(Kind), Has))
        llvm::consumeError(
            Index.workspace().peek(Files[I], [&](StringRef Text) {
              ByFile[I] = macrosSpecifying(Kind, Text);
            }));
    });
    MacroSet &Macros = Specifiers[size_t(Kind)];
    for (const std::vector<std::string> &Names : ByFile)
      Macros.Names.insert(Names.begin(), Names.end());
    addWrappers(Macros, Files);
  }
}

/// Adds the macros that use a known one, until there is none left to add.
void Indirections::addWrappers(MacroSet &Macros, ArrayRef<StringRef> Files) {
  std::vector<StringRef> Fresh = sortedKeys(Macros.Names);
  while (!Fresh.empty()) {
    // For each file that uses a fresh macro, its macros that do.
    std::vector<std::optional<std::vector<std::string>>> Wrappers(Files.size());
    forEachIndex(Files.size(), [&](size_t I) {
      const FileSummary &Summary = Index.summary(Files[I]);
      SmallVector<StringRef> Used;
      for (StringRef Macro : Fresh)
        if (Summary.Words.mayContain(wordHash(Macro)))
          Used.push_back(Macro);
      if (Used.empty())
        return;
      llvm::consumeError(Index.workspace().peek(Files[I], [&](StringRef Text) {
        llvm::erase_if(Used, [Text](StringRef Macro) {
          return !containsWord(Text, Macro);
        });
        if (!Used.empty())
          Wrappers[I] = macrosMentioning(Text, Used);
      }));
    });

    Fresh.clear();
    for (auto [Path, Found] : llvm::zip(Files, Wrappers)) {
      if (!Found)
        continue;
      Macros.Users.insert(Path);
      for (const std::string &Wrapper : *Found)
        if (auto [Entry, IsNew] = Macros.Names.insert(Wrapper); IsNew)
          Fresh.push_back(Entry->getKey());
    }
  }
}

bool Indirections::isAlias(StringRef Word, StringRef Target) const {
  auto Found = Aliases.find(Word);
  return Found != Aliases.end() && Found->second.contains(Target);
}

RootSet Indirections::rootsOpenIn(StringRef Path) const {
  if (!Index.options().Prefilters)
    return ~RootSet(0);
  // A header also sees what its includers opened.
  return isMainFile(languageOf(Path))
             ? OpenedInIncludedFiles | Index.summary(Path).RootsOpened
             : OpenedAnywhere;
}

static bool includesChangedHeader(const FileSummary &Summary) {
  static const llvm::StringSet<> Changed = [] {
    llvm::StringSet<> Names;
    catalog::forEachHeader([&](const catalog::Header &Header) {
      if (Header.Life.Steps.size() > 1)
        Names.insert(Header.Name);
    });
    return Names;
  }();
  return llvm::any_of(Summary.Includes, [&](const FileSummary::Include &Each) {
    return Changed.contains(Each.Name);
  });
}

bool Indirections::mayUseChangedNames(StringRef Path) const {
  const FileSummary &Own = Index.summary(Path);
  RootSet InReach = Own.RootsNamed | rootsOpenIn(Path);
  for (auto [Hash, Root] : AliasRoots)
    if (Own.Words.mayContain(Hash))
      InReach |= Root;
  return Own.NamesWatched || Watched.Users.contains(Path) ||
         (Own.MembersNamed & InReach) || includesChangedHeader(Own);
}

} // namespace cudamigrate::cxx
