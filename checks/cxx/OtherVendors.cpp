#include "checks/cxx/OtherVendors.h"
#include "checks/catalog/Catalog.h"
#include "checks/catalog/Rules.h"
#include "checks/cxx/sema/OwnNames.h"

namespace cudamigrate::cxx {

/// Whether any source defines or declares \p Name, in any branch.
static bool isNameOfProject(SourceIndex &Index, StringRef Name) {
  auto Declares = [&](const SourceFile *File) {
    return !declarationsIn(Index, *File, Name).empty();
  };
  return Index.isMacroOfProject(Name) ||
         Index.remember("declared " + Name, [&] {
           return llvm::any_of(Index.filesMentioning(Name), Declares);
         });
}

ArrayRef<unsigned> OtherVendors::signsIn(const SourceFile &File) {
  return Signs[File.path()].get([&] {
    std::vector<unsigned> Offsets;
    const TokenStream &Tokens = Index.tokens(File);
    for (const Directive &Line : Tokens.directives())
      if (std::optional<IncludedName> Included = Tokens.includedName(Line);
          Included &&
          catalog::ruleLists("other-vendor-header", Included->Name) &&
          !Index.findInclude(File, *Included, {}))
        Offsets.push_back(Included->Range.Begin);
    // A project may write HIP's names and map them to CUDA's.
    for (TokenIndex At = 0; At < Tokens.size(); ++At)
      if (Tokens.isWord(At) && !Tokens[At].InDirective &&
          catalog::ruleLists("other-vendor-name", Tokens.text(At)) &&
          !isNameOfProject(Index, Tokens.text(At)))
        Offsets.push_back(Tokens[At].Range.Begin);
    return Offsets;
  });
}

bool OtherVendors::areNeededAt(const TranslationUnit &Unit,
                               const SourceFile &File, const Reach &Where) {
  return Unit.needsOtherVendor(Where) ||
         llvm::any_of(signsIn(File), [&](unsigned Offset) {
           Reach Sign = Unit.reach(File, Offset);
           return (Where.Passes & ~Sign.Passes) == 0 &&
                  implies(Where.Assumed, Sign.Assumed) == Truth::True;
         });
}

/// Whether \p Assumed tests \p Switch with the outcome \p IsOn.
static bool tests(const Assumption *Assumed, StringRef Switch, bool IsOn) {
  for (; Assumed; Assumed = Assumed->Outer)
    if (Assumed->Holds == IsOn && containsWord(Assumed->Subject, Switch) &&
        !Assumed->Subject.contains('!'))
      return true;
  return false;
}

/// The offsets at which a file includes the toolkit or uses its runtime.
static std::vector<unsigned> signsOfCuda(const TokenStream &Tokens) {
  std::vector<unsigned> Offsets;
  for (const Directive &Line : Tokens.directives())
    if (std::optional<IncludedName> Included = Tokens.includedName(Line))
      if (auto Header = catalog::findHeader(Included->Name);
          Header &&
          !catalog::ruleLists("other-vendor-library", Header->Library))
        Offsets.push_back(Included->Range.Begin);
  // HIP has the names of device code too, but has its own for the runtime.
  for (TokenIndex At = 0; At < Tokens.size(); ++At)
    if (!Tokens[At].InDirective && Tokens.text(At).starts_with("cuda") &&
        catalog::findSymbol(Tokens.text(At)))
      Offsets.push_back(Tokens[At].Range.Begin);
  return Offsets;
}

bool OtherVendors::areChosenBy(StringRef Switch, bool IsOn,
                               ArrayRef<const SourceFile *> Near) {
  auto Shows = [&](const SourceFile *File) {
    if (!containsWord(File->text(), Switch) || signsIn(*File).empty())
      return false;
    TranslationUnit Bare(Index, *File, Index.options().To, nullptr,
                         TranslationUnit::Extent::MainFileOnly,
                         VendorSwitches::Unknown);
    std::vector<unsigned> Cuda = signsOfCuda(Index.tokens(*File));
    return llvm::any_of(signsIn(*File), [&](unsigned Offset) {
      const Assumption *ForOther = Bare.reach(*File, Offset).Assumed;
      return tests(ForOther, Switch, IsOn) &&
             llvm::any_of(Cuda, [&](unsigned Rival) {
               Reach ForCuda = Bare.reach(*File, Rival);
               return ForCuda.Passes && !tests(ForCuda.Assumed, Switch, IsOn) &&
                      implies(ForCuda.Assumed, ForOther) == Truth::False;
             });
    });
  };
  return Index.remember(
      (IsOn ? "vendor with " : "vendor without ") + Switch, [&] {
        return llvm::any_of(Near, Shows) ||
               llvm::any_of(Index.filesMentioning(Switch), Shows);
      });
}

} // namespace cudamigrate::cxx
