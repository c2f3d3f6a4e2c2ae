#include "checks/cxx/SourceUnit.h"
#include "checks/catalog/Stack.h"
#include "checks/cxx/pp/Contexts.h"
#include "checks/cxx/pp/SwitchNames.h"
#include "checks/cxx/sema/MacroUses.h"
#include "checks/cxx/sema/OwnNames.h"
#include "checks/cxx/sema/UseFinder.h"
#include <map>

namespace cudamigrate::cxx {

struct SourceUnit::State {
  SourceIndex &Index;
  const SourceFile &File;
  VendorSwitches Vendors;
  const TokenStream *Tokens = nullptr;
  std::map<Release, Contexts> ByToolkit = {};
  std::map<const TranslationUnit *, OwnNames> Declared = {};
  std::optional<std::vector<Use>> Uses = {};
  std::vector<Use> LibraryUses = {};
  llvm::StringMap<bool> MacroIsUsed = {};
};

SourceUnit::SourceUnit(SourceIndex &Index, const SourceFile &File)
    : SourceUnit(Index, File, VendorSwitches::Off) {}

SourceUnit::SourceUnit(const SourceUnit &Asking, const SourceFile &File)
    : SourceUnit(Asking.index(), File, Asking.contexts().vendorSwitches()) {}

SourceUnit::SourceUnit(SourceIndex &Index, const SourceFile &File,
                       VendorSwitches Vendors)
    : Known(new State{Index, File, Vendors}) {}

SourceUnit::~SourceUnit() = default;

SourceIndex &SourceUnit::index() const { return Known->Index; }
const Options &SourceUnit::options() const { return index().options(); }
const SourceFile &SourceUnit::file() const { return Known->File; }

Contexts &SourceUnit::contextsUnder(Release Toolkit) const {
  return Known->ByToolkit
      .try_emplace(Toolkit, index(), file(), Toolkit, Known->Vendors)
      .first->second;
}

OwnNames &SourceUnit::ownNames(const TranslationUnit &Context) const {
  return Known->Declared.try_emplace(&Context, Context).first->second;
}

const TokenStream &SourceUnit::tokens() const {
  if (!Known->Tokens)
    Known->Tokens = &index().tokens(file());
  return *Known->Tokens;
}

bool SourceUnit::isLive(TokenIndex At) const {
  return isLiveUnder(options().To, At);
}

bool SourceUnit::isLiveUnder(Release Toolkit, TokenIndex At) const {
  return At < tokens().size() &&
         contextsUnder(Toolkit).find(tokens()[At].Range.Begin) != nullptr;
}

bool SourceUnit::seemsLiveUnder(Release Toolkit, unsigned Offset) const {
  return contextsUnder(Toolkit).bare().reach(file(), Offset).Passes != 0;
}

std::vector<unsigned> SourceUnit::liveArchitectures(TokenIndex At) const {
  std::vector<unsigned> Live;
  unsigned Offset = tokens().bytes({At, At + 1}).Begin;
  auto OnDevice = [](const TranslationUnit &, const Reach &Where) {
    return Where.Passes != HostPass;
  };
  if (const TranslationUnit *Unit = contexts().find(Offset, OnDevice)) {
    PassSet Passes = Unit->reach(file(), Offset).Passes;
    for (auto [Number, Architecture] : llvm::enumerate(Unit->architectures()))
      if (Passes >> (Number + 1) & 1)
        Live.push_back(Architecture);
  }
  return Live;
}

std::string SourceUnit::guessedDoubtAbout(TokenIndex At) const {
  unsigned Offset = tokens()[At].Range.Begin;
  const TranslationUnit *Unit = contexts().find(Offset);
  StringRef Macro = Unit ? Unit->reach(file(), Offset).UnknownVersion : "";
  if (Macro.empty())
    return {};
  return "a condition around it may protect it; " +
         describeGuess(Macro, *guessToolkitProbe(Macro));
}

std::string SourceUnit::doubtAbout(TokenIndex At) const {
  if (!isLive(At))
    return {};
  if (std::string Guessed = guessedDoubtAbout(At); !Guessed.empty())
    return Guessed;

  const Directive *Line = tokens().directiveAround(At);
  if (!Line || Line->Kind != DirectiveKind::Define)
    return {};
  StringRef Macro = tokens().text(Line->operands().Begin);
  auto IsLive = [](const SourceUnit &User, TokenIndex Use) {
    return User.isLive(Use);
  };
  auto [Used, IsNew] = Known->MacroIsUsed.try_emplace(Macro);
  if (IsNew)
    Used->second = anyUseOfMacro(*this, Macro, IsLive, IsLive);
  return Used->second
             ? std::string()
             : ("no code compiled here expands the macro '" + Macro + "'")
                   .str();
}

ArrayRef<Use> SourceUnit::uses() const {
  if (!Known->Uses) {
    std::vector<Use> OfToolkit;
    for (Use &Each : findUses(*this))
      (catalog::findStackLibrary(Each.Symbol.Library) ? Known->LibraryUses
                                                      : OfToolkit)
          .push_back(std::move(Each));
    Known->Uses = std::move(OfToolkit);
  }
  return *Known->Uses;
}

ArrayRef<Use> SourceUnit::libraryUses() const {
  std::ignore = uses();
  return Known->LibraryUses;
}

/// The languages of the files that compile \p Unit.
static SmallVector<Language> languagesOf(const SourceUnit &Unit) {
  if (Unit.file().language() != Language::Header)
    return {Unit.contexts().alone().language()};
  SmallVector<Language> Languages;
  for (StringRef Main : Unit.contexts().mainFiles()) {
    Language Lang = isCudaHeader(Main) ? Language::Cuda : languageOf(Main);
    Languages.push_back(isMainFile(Lang) ? Lang : Language::Header);
  }
  return Languages;
}

bool SourceUnit::mayBeC() const {
  SmallVector<Language> Languages = languagesOf(*this);
  if (llvm::is_contained(Languages, Language::C))
    return true;
  // A header that nothing includes is C unless it shows otherwise.
  if (Languages != SmallVector{Language::Header} ||
      !file().path().ends_with_insensitive(".h"))
    return false;
  return tokens().findWord({0, tokens().size()},
                           {"::", "template", "namespace", "class",
                            "__global__", "__device__"}) == NoToken;
}

bool SourceUnit::isAlwaysCuda() const {
  return llvm::all_of(languagesOf(*this),
                      [](Language Lang) { return Lang == Language::Cuda; });
}

catalog::ApiLanguage SourceUnit::apiLanguage() const {
  if (mayBeC())
    return catalog::ApiLanguage::C;
  const TranslationUnit *Unit = contexts().find(0);
  bool HasOnlyCHeader = Unit && Unit->language() != Language::Header &&
                        Unit->predefined().has("cuda_runtime_api.h") &&
                        !Unit->predefined().has("cuda_runtime.h") &&
                        !Unit->predefined().sawForeignHeader();
  return HasOnlyCHeader ? catalog::ApiLanguage::C : catalog::ApiLanguage::Cxx;
}

bool SourceUnit::includes(StringRef Name) const {
  return llvm::any_of(externalIncludes(), [&](const ExternalInclude &Each) {
    return Each.Included.Name == Name ||
           catalog::headerIncludes(Each.Included.Name, Name, options().To);
  });
}

ArrayRef<const SourceFile *> SourceUnit::includedFiles() const {
  return contexts().alone().files();
}

ArrayRef<ExternalInclude> SourceUnit::externalIncludes() const {
  return contexts().alone().externalIncludes();
}

} // namespace cudamigrate::cxx
