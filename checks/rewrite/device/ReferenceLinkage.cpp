// Without relocatable device code, each unit had its own copy of a reference,
// even of an `extern` one. So a variable is static unless units must share it.

#include "checks/rewrite/device/ReferenceLinkage.h"
#include "checks/rewrite/Conditions.h"
#include "checks/rewrite/Dependents.h"
#include "checks/rewrite/Occurrences.h"
#include "checks/rewrite/OtherBuilds.h"
#include "checks/rewrite/OwnDeclarations.h"
#include "checks/rewrite/Placement.h"
#include "checks/rewrite/device/Precedence.h"

namespace cudamigrate::rewrite {

Expected<bool> ReferenceLinker::isSharedByExtern(const Reference &Used) {
  std::vector<Spot> All = Used.places(/*WithExterns=*/true);
  std::vector<Spot> Definitions = Used.places(/*WithExterns=*/false);
  if (All.size() == Definitions.size())
    return false;
  std::vector<Spot> Bindings;
  for (Spot Each : Used.Uses.Binders)
    llvm::append_range(Bindings, Names.expansionsOf(Each));
  FileSet Binding = Names.unitsOf(Bindings);
  auto IsSeparable = [&](const SourceFile *Main) {
    auto Test = std::mem_fn(&build::Compilation::isSeparable);
    auto Jobs = Model.compilationsOf(Main->path());
    return Jobs.empty() ? llvm::any_of(Model.compilations(), Test)
                        : llvm::any_of(Jobs, Test);
  };
  if (Definitions.empty()) {
    if (All.size() == 1 && !Used.definition().Type.IsBase &&
        (Used.Uses.Readers.empty() || !Binding.empty()) &&
        llvm::none_of(Names.unitsOf(All), IsSeparable))
      return false;
    return byHand("no file defines '" + Used.name() + "'");
  }
  // With one binding unit, the copies of the others could not be read.
  FileSet Defining = Names.unitsOf(Definitions);
  if (Defining.size() == 1 && Used.definition().storage().empty() &&
      (Binding.size() <= 1 || IsSeparable(Defining.front())))
    return true;
  return byHand("the units that declare '" + Used.name() +
                "' may each have a copy of their own");
}

/// Whether what the project declares for that type precedes \p Where.
bool ReferenceLinker::isTypeKnownAt(const TypeSpelling &Spelling, Spot Where) {
  const TokenStream &Tokens = *Spelling.Name.Tokens;
  for (TokenIndex At = Spelling.Name.At + 1; At < Spelling.Last; ++At) {
    std::vector<Spot> Introduced;
    for (const SourceFile *File : Names.compiledWith(Tokens.file()))
      if (Tokens.isWord(At) && Index.hasWord(*File, Tokens.text(At)))
        for (Spot Each : spellingsIn(Index.tokens(*File), Tokens.text(At)))
          if (isIntroduced(*Each.Tokens, Each.At))
            Introduced.push_back(Each);
    if (!Introduced.empty() && !precedes(Names.index(), Introduced, Where))
      return false;
  }
  return !Spelling.IsThroughAlias;
}

/// Whether an `extern` declaration before each of \p Launches means \p Used.
bool ReferenceLinker::canBeExported(const Reference &Used,
                                    ArrayRef<Spot> Launches) {
  const ReferenceVariable &Defined = Used.definition();
  const TokenStream &Tokens = *Defined.Name.Tokens;
  if (Used.places(/*WithExterns=*/false).size() != 1 ||
      Defined.Spelling->Name.Tokens != &Tokens ||
      Tokens[Defined.Spelling->Name.At].InDirective ||
      Tokens.parent(Defined.Name.At) != NoToken ||
      !Conditions::at(Tokens, Defined.Name.At).areNone())
    return false;
  // The variables of one declaration lose their `static` together.
  for (TokenIndex Name : Defined.Spelling->Declared)
    if (anyOccurrence(Index, Tokens.text(Name),
                      [&](const TokenStream &Theirs, TokenIndex At) {
                        auto Other = Reader.variableAt({&Theirs, At});
                        return !(&Theirs == &Tokens && At == Name) &&
                               (Other ? Other->storage() != "extern"
                                      : isAtNamespaceScope(Theirs, At) &&
                                            isIntroduced(Theirs, At));
                      }))
      return false;
  return llvm::all_of(Launches, [&](Spot Each) {
    return isTypeKnownAt(*Defined.Spelling, Each);
  });
}

/// Moves the declaration of \p Used before the conditions around it, if all of
/// \p Launches then see it. Where they fail, the kernels get an unused object.
bool ReferenceLinker::hoist(const Reference &Used, ArrayRef<Spot> Launches) {
  const TypeSpelling &Spelling = *Used.definition().Spelling;
  const TokenStream &Tokens = *Spelling.Name.Tokens;
  if (Used.Declarations.size() != 1 || Tokens[Spelling.Name.At].InDirective ||
      Tokens.text(Spelling.Storage) == "extern" ||
      isReadWithoutCuda(Edits.unitOf(Spelling.Name)))
    return false;
  for (const cxx::Directive &Line : llvm::reverse(Tokens.directives())) {
    Spot Before{&Tokens, Line.Tokens.Begin};
    if (Before.At > Spelling.Name.At || !Line.opensConditional() ||
        llvm::any_of(Launches, [&](Spot Each) {
          return !precedes(Names.index(), Before, Each);
        }))
      continue;
    if (!standsInScope(Tokens, Before.At, Tokens.parent(Spelling.Name.At)) ||
        !isTypeKnownAt(Spelling, Before))
      return false;
    auto Known = Hoisted.try_emplace(&Spelling, Before).first;
    Known->second = std::min(Known->second, Before);
    return true;
  }
  return false;
}

Error ReferenceLinker::route(Reference &Used) {
  std::string Namespaces = namespacesAround(Used.definition().Place);
  for (const ReferenceVariable &Each : Used.Declarations)
    if (namespacesAround(Each.Place) != Namespaces)
      return byHand("several namespaces have a '" + Used.name() + "'");
  Expected<bool> IsShared = isSharedByExtern(Used);
  if (!IsShared)
    return IsShared.takeError();
  std::vector<Spot> Places = Used.places(/*WithExterns=*/true);
  Expected<Route> Way =
      Passer.pass({Used.name(), Used.definition().Type.object(), Namespaces,
                   Places, Used.Uses.Readers});
  if (!Way)
    return Way.takeError();

  if (Way->Crossing && !*IsShared && Names.unitsOf(Places).size() > 1)
    return byHand(placeOf(*Way->Crossing) + " runs code of another unit, " +
                  "which has its own '" + Used.name() + "'");
  if (!Way->Undeclared.empty() && !hoist(Used, Way->Undeclared))
    Used.Importers = std::move(Way->Undeclared);
  bool IsExported = !Used.Importers.empty();
  if (IsExported &&
      (!(*IsShared || Way->Crossing) || Way->HasRivalDefinitions ||
       !canBeExported(Used, Used.Importers)))
    return byHand("'" + Used.name() + "' is not declared at the launch at " +
                  placeOf(Used.Importers.front()));
  if (*IsShared || IsExported)
    for (const ReferenceVariable &Each : Used.Declarations)
      External.insert(Each.Spelling);
  return Error::success();
}

} // namespace cudamigrate::rewrite
