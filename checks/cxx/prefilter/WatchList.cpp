#include "checks/cxx/prefilter/WatchList.h"
#include "checks/catalog/Advice.h"
#include "checks/catalog/Rules.h"
#include "checks/catalog/Stack.h"
#include "llvm/ADT/STLExtras.h"
#include <map>
#include <mutex>

namespace cudamigrate::cxx {

bool hasVendorPrefix(StringRef Name) {
  return catalog::ruleLists("library-prefix", Name);
}

bool isCommonMember(StringRef Name) {
  return catalog::ruleLists("common-member", Name);
}

static catalog::Symbol neverExisted(StringRef Name) {
  return {Name,
          "none",
          catalog::SymbolKind::Function,
          {{{catalog::releases().front(), catalog::Status::Absent}}}};
}

static bool canGiveFinding(const catalog::Symbol &Symbol, const Options &Opts) {
  if (Symbol.Life.at(Opts.To).State != catalog::Status::Present ||
      (Opts.FromWasGiven && !Symbol.Life.usableIn(Opts.From)))
    return true;
  if (Symbol.Kind == catalog::SymbolKind::Type)
    return catalog::aliasTarget(Symbol.Name, Opts.From) !=
           catalog::aliasTarget(Symbol.Name, Opts.To);
  return Symbol.Kind == catalog::SymbolKind::Function &&
         catalog::signatureChange(Symbol.Name, catalog::releases().back());
}

WatchList::WatchList(const Options &Opts) {
  Words.reserve(12000);
  catalog::forEachChangedSymbol([&](const catalog::Symbol &Symbol) {
    if (canGiveFinding(Symbol, Opts))
      add(Symbol);
    if (Symbol.Kind == catalog::SymbolKind::Field &&
        !Symbol.Life.usableIn(Opts.To) && Symbol.Life.existedBefore(Opts.To))
      RemovedMembers.push_back(Symbol.unqualifiedName());
  });
  for (StringRef Name : catalog::inventedNames()) {
    if (Name.consume_back("*")) {
      InventedPrefixes.push_back(Name);
      NameStarts.insert(Name);
    } else {
      entry(Name).Symbols.push_back(neverExisted(Name));
      entry(Name).IsPlain = true;
    }
  }
  for (StringRef Macro : catalog::ruleNames("namespace-macro"))
    entry(Macro).AsNamespace =
        rootBit(catalog::ruleValue("namespace-macro", Macro));
  for (StringRef Macro : catalog::ruleNames("opens-namespace"))
    if (StringRef Root = catalog::ruleValue("opens-namespace", Macro);
        Root != "-")
      entry(Macro).AsNamespace = rootBit(Root);
  for (const catalog::StackLibrary &Library : catalog::stackLibraries())
    addLibrary(catalog::LibraryVersion::target(Library, Opts));
  if (!llvm::is_sorted(VendorNames))
    llvm::sort(VendorNames);
}

const WatchList &WatchList::of(const Options &Opts) {
  static std::mutex Lock;
  static std::map<std::pair<std::vector<Release>, bool>, WatchList> Lists;
  std::vector<Release> Versions{Opts.From, Opts.To};
  for (const catalog::StackLibrary &Library : catalog::stackLibraries())
    Versions.push_back(Opts.Libraries.lookup(Library.Key));
  std::scoped_lock Guard(Lock);
  return Lists.try_emplace({Versions, Opts.FromWasGiven}, Opts).first->second;
}

WatchList::Entry &WatchList::entry(StringRef Word) {
  Filter.insert(wordHash(Word));
  Entry *&Own = Words[Word];
  if (!Own)
    Own = new (Entries.Allocate()) Entry;
  return *Own;
}

RootSet WatchList::rootBit(StringRef Root) {
  if (!llvm::is_contained(Roots, Root))
    Roots.push_back(Root);
  // Roots past the width of the set share its last bit.
  constexpr size_t LastBit = std::numeric_limits<RootSet>::digits - 1;
  return RootSet(1) << std::min<size_t>(llvm::find(Roots, Root) - Roots.begin(),
                                        LastBit);
}

void WatchList::add(const catalog::Symbol &Symbol) {
  StringRef Word = Symbol.unqualifiedName();
  RootSet Root = 0;
  if (Symbol.Kind == catalog::SymbolKind::Field) {
    Fields.push_back(Symbol.Name);
    StringRef Structure =
        Symbol.scope().drop_front(Symbol.scope().rfind(':') + 1);
    if (isCommonMember(Word))
      Root = entry(Structure).AsStructure = rootBit(Structure);
  } else if (Symbol.isQualified()) {
    Root = entry(Symbol.outermostScope()).AsNamespace =
        rootBit(Symbol.outermostScope());
  } else if (hasVendorPrefix(Word)) {
    VendorNames.push_back(Word);
    NameStarts.insert(Word);
  }
  Entry &Own = entry(Word);
  Own.Symbols.push_back(Symbol);
  Own.MemberOf |= Root;
  Own.IsPlain |= Root == 0;
}

/// A name of a library as one that the toolkit has lost, so that it is looked
/// up as the toolkit's names are.
static catalog::Symbol asLostSymbol(const catalog::Entity &Lost) {
  catalog::SymbolKind Kind = catalog::SymbolKind::Variable;
  if (Lost.isType())
    Kind = catalog::SymbolKind::Type;
  else if (Lost.Kind == catalog::EntityKind::Function)
    Kind = catalog::SymbolKind::Function;
  return {Lost.Name,
          Lost.Library->Name,
          Kind,
          {{{Release(), catalog::Status::Present},
            {catalog::releases().front(), catalog::Status::Absent}}}};
}

void WatchList::addLibrary(const catalog::LibraryVersion &Target) {
  // Any mention of a library brings its members in reach.
  RootSet Root = rootBit(Target.library().Name);
  LibraryRoots |= Root;
  for (StringRef Namespace : Target.library().Namespaces)
    entry(Namespace).AsNamespace = entry(Namespace).AsStructure = Root;
  if (!Target.library().Namespaces.empty())
    catalog::forEachEntity(
        Target.library().HeaderPrefix, [&](const catalog::Entity &Header) {
          entry(Header.Name.split('.').first).AsStructure = Root;
        });
  StringRef Added;
  catalog::forEachEndedEntity([&](const catalog::Entity &Each) {
    if (Each.Library != &Target.library() || Each.isPython() ||
        Each.Kind == catalog::EntityKind::Library || Each.Name == Added ||
        isUsable(Each.statusIn(Target.measured())))
      return;
    if (Each.Kind == catalog::EntityKind::Header) {
      entry(Each.Name.split('.').first).IsPlain = true;
    } else if (Each.isMember()) {
      StringRef Class = Each.scope().rsplit("::").second;
      for (StringRef Word :
           {Each.word(), Each.isVirtual() ? Class : Each.word()}) {
        entry(Word).MemberOf |= Root;
        entry(Word).IsLibraryMember = true;
      }
    } else if (Target.lossOf("", Each.Name)) {
      Added = Each.Name;
      Entry &Own = entry(Each.word());
      Own.Symbols.push_back(asLostSymbol(Each));
      Own.MemberOf |= Root;
      Own.IsPlain |= Each.scope().empty();
      if (Each.scope().empty() && hasVendorPrefix(Each.Name)) {
        VendorNames.push_back(Each.Name);
        NameStarts.insert(Each.Name);
      }
    }
  });
}

const WatchList::Entry *WatchList::find(StringRef Word) const {
  return mayHave(wordHash(Word)) ? Words.lookup(Word) : nullptr;
}

std::optional<catalog::Symbol> WatchList::invented(StringRef Word) const {
  for (StringRef Prefix : InventedPrefixes)
    if (Word.starts_with(Prefix))
      return neverExisted(Word);
  return std::nullopt;
}

SmallVector<StringRef> WatchList::fieldsOf(StringRef Structure) const {
  SmallVector<StringRef> Names;
  for (StringRef Field : Fields)
    if (Field.consume_front(Structure) && Field.consume_front("::"))
      Names.push_back(Field);
  return Names;
}

bool WatchList::isMemberFragment(StringRef Word) const {
  // The parameters of pasting macros are often single letters.
  return Word.size() > 1 &&
         llvm::any_of(RemovedMembers, [Word](StringRef Member) {
           return Member != Word &&
                  (Member.starts_with(Word) || Member.ends_with(Word));
         });
}

bool WatchList::isFragment(StringRef Word) const {
  if (!hasVendorPrefix(Word) || Word.starts_with("__"))
    return false;
  auto Longer = llvm::upper_bound(VendorNames, Word);
  return Longer != VendorNames.end() && Longer->starts_with(Word);
}

} // namespace cudamigrate::cxx
