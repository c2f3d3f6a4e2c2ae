// A texture or surface reference becomes a host variable of the same name, and
// each launch passes its object to the kernel. A reference too was read at the
// launch, so streams, later settings and several devices behave as before.
//
// The files that share a unit or a reference are converted together, or none.
// Preconditions:
// - Only this project's CUDA builds read the files that change.
// - Each reference is declared plainly, at namespace scope (ReferenceSyntax.h).
// - Each mention of it is one that an object allows (ReferenceUses.h).
// - Every way from a launch to a fetch leads through plain device functions
//   and macros (ObjectPassing.h).
// - Each launch can name the variable that its kernel read
// (ReferenceLinkage.h).

#include "checks/rewrite/device/References.h"
#include "checks/catalog/Rules.h"
#include "checks/rewrite/Conditions.h"
#include "checks/rewrite/Dependents.h"
#include "checks/rewrite/HelperSupply.h"
#include "checks/rewrite/Insertion.h"
#include "checks/rewrite/Languages.h"
#include "checks/rewrite/OtherBuilds.h"
#include "checks/rewrite/Placement.h"
#include "checks/rewrite/Shipping.h"
#include "checks/rewrite/device/ReferenceLinkage.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace cudamigrate::rewrite {

namespace {
class ReferenceConverter {
public:
  ReferenceConverter(cxx::SourceIndex &Index, const build::BuildModel &Model)
      : Index(Index), Names(Index), Reader(Names), Edits(Index),
        Follower(Names, Edits), Passer(Names, Edits),
        Linker(Model, Names, Reader, Passer, Edits) {}

  Outcome convert(const SourceFile &Start);

private:
  Error convertFile(const SourceFile &File);
  void convertType(const TypeSpelling &Spelling);
  Error convertBinding(Spot Callee);
  void convertMentions(const Reference &Used);
  Error requireOwnFiles();

  cxx::SourceIndex &Index;
  Namesakes Names;
  ReferenceReader Reader;
  PatchSet Edits;
  UseFollower Follower;
  ObjectPasser Passer;
  ReferenceLinker Linker;
  ReferenceGroup Group;
};
} // namespace

void ReferenceConverter::convertType(const TypeSpelling &Spelling) {
  const TokenStream &Tokens = *Spelling.Name.Tokens;
  TokenIndex Name = Spelling.Name.At;
  TokenIndex First = Name - (Tokens.text(Name - 1) == "struct");
  if (Group.DeviceParameters.contains(&Spelling))
    return Edits.at(Spelling.Name)
        .replace(TokenRange{First, Spelling.Last + 1}, Spelling.Type.object());

  StringRef Storage;
  if (Spelling.For == TypeSpelling::Purpose::Variables) {
    First = std::min(First, Spelling.Storage);
    if (!Linker.isExternal(Spelling))
      Storage = "static ";
    else if (Tokens.text(First) == "extern")
      Storage = "extern ";
  } else {
    First = Name;
  }
  if (std::optional<Spot> Moved = Linker.newPlaceOf(Spelling)) {
    Patch &There = Edits.at(*Moved);
    TokenRange Rest{Name + 1, Tokens.next(Spelling.Declared.back()) + 1};
    std::string Helper = useHelper(There, Spelling.Type.helper());
    There.insert(Tokens.file().lineAround(Tokens[Moved->At].Range.Begin).Begin,
                 Storage + Helper + Tokens.text(Rest) + "\n");
    return There.removeCode({First, Rest.End});
  }
  if (Spelling.IsThroughAlias &&
      Storage.trim() == Tokens.text(Spelling.Storage))
    return;
  Patch &Here = Edits.at(Spelling.Name);
  Here.replace(TokenRange{First, Name + 1},
               Storage + (Spelling.IsThroughAlias
                              ? Spelling.Name.text().str()
                              : useHelper(Here, Spelling.Type.helper())));
}

Error ReferenceConverter::convertBinding(Spot Callee) {
  const TokenStream &Tokens = *Callee.Tokens;
  std::string Helper = (Callee.text() + "Compat").str();
  std::optional<ArgumentList> Call = cxx::callOf(Tokens, Callee.At);
  if (!Call || Call->Open != Callee.At + 1 ||
      !findHelper(Helper, Index.options().From) ||
      !(Group.HasHandles || Follower.reached(Callee)))
    return byHand("no object can take the place of what '" + Callee.text() +
                  "' gets at " + placeOf(Callee));
  Patch &Here = Edits.at(Callee);
  Here.rename(cxx::qualifiedName(Tokens, Callee.At), useHelper(Here, Helper));
  // The C functions take the reference and the format by address.
  std::string ForPointers = (Callee.text() + "PointerCompat").str();
  if (!findHelper(ForPointers, Index.options().From))
    return Follower.reached(Callee)
               ? Error::success()
               : byHand(placeOf(Callee) + " looks a reference up");

  size_t Format = 0;
  bool Binds = !catalog::ruleValue("format-argument", Callee.text())
                    .getAsInteger(10, Format);
  // The reference and the data come before the format.
  SmallVector<size_t, 2> Numbers{Binds ? Format - 2 : 0};
  if (Binds)
    Numbers.push_back(Format);
  auto IsAddress = [&](size_t Number) {
    return Number < Call->Arguments.size() &&
           Tokens.is(Call->Arguments[Number].Begin, tok::amp);
  };
  if (llvm::all_of(Numbers, IsAddress))
    for (size_t Number : Numbers)
      Here.replace(Tokens[Call->Arguments[Number].Begin].Range, "");
  else if (IsAddress(Numbers.front()) || Group.HasHandles ||
           Tokens[Callee.At].InDirective)
    useHelper(Here, ForPointers);
  return Error::success();
}

/// In the order of the text, so that the first site brings in the helpers.
Error ReferenceConverter::convertFile(const SourceFile &File) {
  std::map<Spot, const TypeSpelling *> Sites;
  for (const TypeSpelling &Each : Reader.spellingsOf(File))
    Sites.emplace(Each.Name, &Each);
  for (Spot Callee : bindingsIn(Index.tokens(File)))
    Sites.emplace(Callee, nullptr);
  for (const auto &[Site, Spelling] : Sites)
    if (Spelling)
      convertType(*Spelling);
    else if (Error Failure = convertBinding(Site))
      return Failure;
  if (!Sites.empty() && isCompiledAsC(Index, File) &&
      llvm::any_of(llvm::make_first_range(Sites), [](Spot Each) {
        return Conditions::at(*Each.Tokens, Each.At).areNone();
      }))
    return byHand("C has no type that can stand for the reference at " +
                  placeOf(Sites.begin()->first));
  return Error::success();
}

void ReferenceConverter::convertMentions(const Reference &Used) {
  // Device code means the parameter.
  for (Spot Each : Used.Uses.Readers)
    if (TokenRange Name = cxx::qualifiedName(*Each.Tokens, Each.At);
        Name.size() > 1)
      Edits.at(Each).addOnce(
          replaceText(Each.file(), Each.Tokens->bytes(Name), Each.text()));
  const ReferenceType &Type = Used.definition().Type;
  for (Spot Launch : Used.Importers) {
    Patch &Here = Edits.at(Launch);
    std::string Helper = useHelper(Here, Type.helper());
    Here.addOnce(insertBefore(*Launch.Tokens, Here.site(),
                              "extern " + Helper + "<" +
                                  llvm::join(Type.Arguments, ", ") + "> " +
                                  Used.name() + ";",
                              Compiled::OnlyWithSite));
  }
}

Error ReferenceConverter::requireOwnFiles() {
  for (const SourceUnit *Unit : Edits.editedUnits()) {
    const SourceFile &File = Unit->file();
    StringRef Name = File.path().rsplit('/').second;
    if (isPorted(*Unit, catalog::ruleNames("format-argument")))
      return byHand("a build for another platform reads '" + Name + "' too");
    if (File.language() == Language::Header && leavesTheTree(Index, File))
      return byHand("other projects may use '" + Name + "'");
  }
  return Error::success();
}

Outcome ReferenceConverter::convert(const SourceFile &Start) {
  if (Error Failure = gatherReferences(Start, Names, Reader, Follower, Edits)
                          .moveInto(Group))
    return std::move(Failure);
  for (Reference &Each : Group.References)
    if (Error Failure = Linker.route(Each))
      return std::move(Failure);
  for (const SourceFile *File : Group.Files)
    if (Error Failure = convertFile(*File))
      return std::move(Failure);
  for (const Reference &Each : Group.References)
    convertMentions(Each);
  Follower.writeFetchTypes();
  Passer.finish();
  if (Error Failure = requireOwnFiles())
    return std::move(Failure);
  size_t Count = Edits.editedUnits().size();
  return Edits.finish(
      "pass objects to the kernels" +
          (Count == 1 ? "" : ", in " + llvm::utostr(Count) + " files"),
      "every 4096th binding of a reference waits for the device");
}

void repairReferences(const SourceUnit &Unit, const build::BuildModel &Model,
                      Findings &Found) {
  if (Found.empty())
    return;
  Finding Settled;
  settle(ReferenceConverter(Unit.index(), Model).convert(Unit.file()), Settled);
  for (Finding &Each : Found)
    if (Settled.Repair)
      Each.Repair = Settled.Repair;
    else
      Each.ByHand = Settled.ByHand + "; create an object where it is bound, "
                                     "and pass that to the kernels";
}

} // namespace cudamigrate::rewrite
